"""`oddsbot doctor`. It does not migrate the database or touch a running bot's connections."""

from __future__ import annotations

import os
from pathlib import Path

from sqlalchemy.exc import SQLAlchemyError

from bot import charts
from bot.adapters.platform import Finding, Health
from bot.settings import Settings, env_file_in_use
from bot.storage.database import reason_for
from bot.storage.engine import begin, describe, open_engine
from bot.storage.migrate import REVISIONS, NewerSchema, revision_of


def _database(url: str) -> Finding:
    mend = "Check ODDSBOT_DATABASE_URL, the server and the permissions."
    if url.startswith("sqlite") and not (path := Path(describe(url))).exists():
        folder = next(each for each in path.parents if each.exists())
        if folder.is_dir() and os.access(folder, os.W_OK):
            return Finding(Health.GOOD, "The database will be created on first use.")
        return Finding(Health.BROKEN, f"The database cannot be created in {folder}. {mend}")
    engine = open_engine(url)
    try:
        with engine.connect() as connection:
            begin(connection, writing=True)
            revision = revision_of(connection)
    except (SQLAlchemyError, OSError) as error:
        return Finding(Health.BROKEN, f"The database cannot be used: {reason_for(error)}. {mend}")
    finally:
        engine.dispose()
    if revision and revision not in REVISIONS:
        return Finding(Health.BROKEN, f"The database cannot be used: {NewerSchema(revision)}")
    return Finding(
        Health.GOOD,
        "The database is up to date."
        if revision == REVISIONS[-1]
        else "The database will be migrated on first use.",
    )


def _fonts() -> list[Finding]:
    found = []
    for language, font in charts.warm_up().items():
        if not font:
            mend = "On Debian: apt install fonts-noto-cjk"
            problem = f"No font can write {language.name}, so its charts are labelled in English."
            found.append(Finding(Health.DOUBTFUL, f"{problem} {mend}"))
        elif language.font_sample:
            found.append(Finding(Health.GOOD, f"Charts write {language.name} in {font}."))
    return found


async def examine(settings: Settings) -> bool:
    """Print what was found. False if the bot could not run as it is set up."""
    print(f"Settings file: {env_file_in_use()}\nDatabase: {describe(settings.database_url)}")
    found = [Finding(Health.GOOD, f"The settings are valid, with {settings.workers} workers.")]
    missing = (
        Health.DOUBTFUL if settings.discord_token or settings.telegram_token else Health.BROKEN
    )
    if settings.discord_token:
        from bot.adapters.discord import client as discord

        found += await discord.examine(settings.discord_token.get_secret_value(), settings)
    else:
        found.append(
            Finding(
                missing,
                "DISCORD_TOKEN is not set. For Discord, copy it from the Developer Portal's Bot page.",
            )
        )
    if settings.telegram_token:
        from bot.adapters.telegram import client as telegram

        found += await telegram.examine(settings.telegram_token.get_secret_value(), settings)
    else:
        found.append(
            Finding(missing, "TELEGRAM_TOKEN is not set. For Telegram, send /newbot to @BotFather.")
        )
    if settings.shards is not None and settings.database_url.startswith("sqlite"):
        found.append(
            Finding(
                Health.DOUBTFUL,
                "Processes on different machines cannot share SQLite. Use a postgresql:// database.",
            )
        )
    if not settings.rate_limits:
        found.append(
            Finding(
                Health.DOUBTFUL,
                "Rate limits are off. Unset ODDSBOT_RATE_LIMITS unless this is a benchmark.",
            )
        )
    found += [_database(settings.database_url), *_fonts()]
    for each in found:
        print(f"{each.health:<5} {each.text}")
    return all(each.health is not Health.BROKEN for each in found)
