"""Settings, from the environment or a `.env` file in the working directory."""

from __future__ import annotations

import os
from pathlib import Path

from platformdirs import user_data_path
from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

ENV_FILE = Path(".env")
_GIGABYTE = 2**30


class BadSettings(Exception):
    """One line for each setting that is wrong. It never holds a value, which may be a secret."""


def _affordable_workers() -> int:
    try:
        memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    except (AttributeError, ValueError):
        memory = 2 * _GIGABYTE
    return max(2, min(os.cpu_count() or 2, memory // _GIGABYTE, 8))


def data_folder() -> Path:
    return user_data_path("oddsbot", appauthor=False)


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="ODDSBOT_",
        env_file=ENV_FILE,
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        str_strip_whitespace=True,
    )

    discord_token: SecretStr | None = Field(default=None, validation_alias="DISCORD_TOKEN")
    telegram_token: SecretStr | None = Field(default=None, validation_alias="TELEGRAM_TOKEN")
    discord_api_url: str | None = Field(default=None, validation_alias="DISCORD_API_URL")
    telegram_api_url: str = Field(
        default="https://api.telegram.org", validation_alias="TELEGRAM_API_URL"
    )
    database_url: str = Field(default_factory=lambda: f"sqlite:///{data_folder() / 'oddsbot.db'}")
    workers: int = Field(default_factory=_affordable_workers, ge=1, le=256)
    rate_limits: bool = True
    feed_url: str = "https://raw.githubusercontent.com/openfootball/football.json/master"

    @field_validator("discord_api_url", "telegram_api_url", "feed_url")
    @classmethod
    def _web_address(cls, url: str | None) -> str | None:
        if url is not None and not url.startswith(("http://", "https://")):
            raise ValueError("must start with http:// or https://")
        return url and url.rstrip("/")

    @field_validator("database_url")
    @classmethod
    def _known_database(cls, url: str) -> str:
        if not url.startswith(("sqlite:///", "postgresql://", "postgres://")):
            raise ValueError("must start with sqlite:/// or postgresql://")
        return url

    @property
    def secrets(self) -> list[str]:
        tokens = (self.discord_token, self.telegram_token)
        return [token.get_secret_value() for token in tokens if token]


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        lines = []
        for each in error.errors():
            name = str(each["loc"][0]) if each["loc"] else "settings"
            variable = name if name.isupper() else f"ODDSBOT_{name.upper()}"
            lines.append(f"{variable}: {each['msg'].removeprefix('Value error, ')}")
        raise BadSettings("\n".join(lines)) from None
    except (OSError, UnicodeError) as error:
        raise BadSettings(f"Cannot read {ENV_FILE.resolve()} as UTF-8 text.") from error
