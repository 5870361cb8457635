"""`oddsbot doctor`. It does not migrate the database or touch a running bot's connections."""

from __future__ import annotations

import os
import ssl
from pathlib import Path

from sqlalchemy.exc import SQLAlchemyError

from bot import charts
from bot.adapters.findings import Finding, Health
from bot.connections import proxies_in_use
from bot.features.league import feed_client
from bot.memory import container_limit, memory_needed
from bot.settings import Settings, env_file_in_use
from bot.storage.database import reason_for
from bot.storage.engine import begin, describe, encoding_of, is_sqlite, open_engine
from bot.storage.migrate import REVISIONS, NewerSchema, revision_of

_NO_DISCORD_TOKEN = (
    "DISCORD_TOKEN is not set. For Discord, copy it from the Developer Portal's Bot page."
)
_NO_TELEGRAM_TOKEN = "TELEGRAM_TOKEN is not set. For Telegram, send /newbot to @BotFather."
_SHARDS_ON_SQLITE = (
    "Processes on different machines cannot share SQLite. Use a postgresql:// database."
)
_NOT_UTF8 = (
    "The database's encoding is {encoding}, and names in every script need UTF8. Make one with "
    "`createdb --encoding=UTF8 --template=template0`, and move any data with backup and restore."
)
_NO_RATE_LIMITS = "Rate limits are off. Unset ODDSBOT_RATE_LIMITS unless this is a benchmark."
_NO_CERTIFICATES = "SSL_CERT_FILE cannot be read. It should name a file of PEM certificates."
_MEGABYTE = 2**20
_ANY_FEED_FILE = "2024-25/en.1.json"


async def examine(settings: Settings) -> bool:
    """Print what was found. False if the bot could not run as it is set up."""
    print(f"Settings file: {env_file_in_use()}\nDatabase: {describe(settings.database_url)}")
    print(f"Proxy: {proxies_in_use(settings)}")
    findings = [
        Finding(Health.GOOD, f"The settings are valid, with {settings.workers} workers."),
        *await _examine_platforms(settings),
        await _examine_feed(settings),
        *_doubtful_settings(settings),
        _examine_database(settings.database_url),
        *_examine_fonts(),
    ]
    for finding in findings:
        print(f"{finding.health:<5} {finding.text}")
    return all(finding.health is not Health.BROKEN for finding in findings)


async def _examine_platforms(settings: Settings) -> list[Finding]:
    has_any_token = settings.discord_token or settings.telegram_token
    without_token = Health.DOUBTFUL if has_any_token else Health.BROKEN
    findings = []
    if settings.discord_token:
        from bot.adapters.discord import doctor as discord

        findings += await discord.examine(settings.discord_token.get_secret_value(), settings)
    else:
        findings.append(Finding(without_token, _NO_DISCORD_TOKEN))
    if settings.telegram_token:
        from bot.adapters.telegram import doctor as telegram

        findings += await telegram.examine(settings.telegram_token.get_secret_value(), settings)
    else:
        findings.append(Finding(without_token, _NO_TELEGRAM_TOKEN))
    return findings


async def _examine_feed(settings: Settings) -> Finding:
    try:
        await feed_client.download(settings, _ANY_FEED_FILE)
    except feed_client.FeedFailed as error:
        return Finding(Health.DOUBTFUL, f"The league feed cannot be used. {error}")
    return Finding(Health.GOOD, "The league feed answers.")


def _holds_certificates(file: Path) -> bool:
    try:
        ssl.create_default_context(cafile=file)
    except OSError:
        return False
    return True


def _doubtful_settings(settings: Settings) -> list[Finding]:
    findings = []
    if settings.shards is not None and is_sqlite(settings.database_url):
        findings.append(Finding(Health.DOUBTFUL, _SHARDS_ON_SQLITE))
    if not settings.rate_limits:
        findings.append(Finding(Health.DOUBTFUL, _NO_RATE_LIMITS))
    if settings.certificates_file and not _holds_certificates(settings.certificates_file):
        findings.append(Finding(Health.DOUBTFUL, _NO_CERTIFICATES))
    limit = container_limit()
    needed = memory_needed(settings.workers)
    if limit and limit < needed:
        problem = f"Memory is limited to {limit // _MEGABYTE:,} MB, and the bot can need {needed // _MEGABYTE:,} MB."
        findings.append(Finding(Health.DOUBTFUL, f"{problem} Raise it, or lower ODDSBOT_WORKERS."))
    return findings


def _examine_database(url: str) -> Finding:
    mend = "Check ODDSBOT_DATABASE_URL, the server and the permissions."
    if is_sqlite(url) and not (path := Path(describe(url))).exists():
        folder = next(parent for parent in path.parents if parent.exists())
        if folder.is_dir() and os.access(folder, os.W_OK):
            return Finding(Health.GOOD, "The database will be created on first use.")
        return Finding(Health.BROKEN, f"The database cannot be created in {folder}. {mend}")
    engine = open_engine(url)
    try:
        with engine.connect() as connection:
            begin(connection, writing=True)
            revision = revision_of(connection)
            encoding = encoding_of(connection)
    except (SQLAlchemyError, OSError) as error:
        return Finding(Health.BROKEN, f"The database cannot be used: {reason_for(error)}. {mend}")
    finally:
        engine.dispose()
    if encoding != "UTF8":
        return Finding(Health.BROKEN, _NOT_UTF8.format(encoding=encoding))
    if revision and revision not in REVISIONS:
        return Finding(Health.BROKEN, f"The database cannot be used: {NewerSchema(revision)}")
    if revision == REVISIONS[-1]:
        return Finding(Health.GOOD, "The database is up to date.")
    return Finding(Health.GOOD, "The database will be migrated on first use.")


def _examine_fonts() -> list[Finding]:
    findings = []
    for language, font in charts.warm_up().items():
        if not font:
            mend = "On Debian: apt install fonts-noto-cjk"
            problem = f"No font can write {language.name}, so its charts are labelled in English."
            findings.append(Finding(Health.DOUBTFUL, f"{problem} {mend}"))
        elif language.font_sample:
            findings.append(Finding(Health.GOOD, f"Charts write {language.name} in {font}."))
    return findings
