"""The `oddsbot` command. Each subcommand imports what it needs, so that all start quickly."""

import asyncio
import logging
import re
import sys
from collections.abc import Callable
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.locales.languages import LANGUAGES, language_by_code
from bot.server import logs
from bot.workers import use_one_blas_thread

if TYPE_CHECKING:
    from bot.server.systemd import Unit
    from bot.settings import Settings

app = typer.Typer(
    help="Roll real dice and answer: what are the chances?",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # a traceback with local variables could show a token
)


# Typer takes the choices of an option from an enumeration.
LanguageCode = StrEnum("LanguageCode", {language.code: language.code for language in LANGUAGES})  # type: ignore[misc]

AsJson = Annotated[bool, typer.Option("--json", help="Print one line of JSON for each message.")]
Lang = Annotated[LanguageCode | None, typer.Option(help="Answer in this language.")]
Seed = Annotated[int | None, typer.Option(help="Make dice and simulations repeatable.")]
Out = Annotated[Path | None, typer.Option(help="Where charts go. A temporary folder by default.")]


def _start_up(level: int = logging.WARNING, unit: "Unit | None" = None) -> "Settings":
    """Load the settings, and set up logging by them."""
    from bot.settings import BadSettings, load_settings

    try:
        settings = unit.settings() if unit else load_settings()
    except BadSettings as error:
        typer.echo(error, err=True)
        raise typer.Exit(2) from None
    if settings.log_format == "auto":
        as_json = level <= logging.INFO and not sys.stderr.isatty()  # a server's log, collected
    else:
        as_json = settings.log_format == "json"
    logs.configure(settings.secrets, level, as_json)
    return settings


def _unit_to_follow() -> "Unit | None":
    """The systemd unit, unless this shell names a database of its own."""
    from bot.server import systemd

    if _start_up().names_a_database:
        return None
    if unit := systemd.find_unit():
        typer.echo(f"Using the settings of {systemd.UNIT}.", err=True)
    return unit


@app.command()
def chat(as_json: AsJson = False, lang: Lang = None, seed: Seed = None, out: Out = None) -> None:
    """Talk to the bot in the terminal, with no account."""
    from bot.adapters.terminal import chat

    options = chat.TerminalOptions(
        as_json=as_json, language=language_by_code(lang), seed=seed, folder=out
    )
    chat.chat(_start_up(), options)


@app.command(context_settings={"ignore_unknown_options": True})  # as in: ask roll -1d6
def ask(
    message: Annotated[list[str], typer.Argument(help='Such as "roll 2d20kh1".')],
    as_json: AsJson = False,
    file: Annotated[list[Path] | None, typer.Option(help="Attach a file.")] = None,
    lang: Lang = None,
    seed: Seed = None,
    out: Out = None,
) -> None:
    """Send one message. Exits with 0 if it was answered and 1 if it was refused."""
    from bot.adapters.terminal import chat

    if unknown := [word for word in message if re.fullmatch("--[a-z][a-z-]+(=.*)?", word)]:
        raise typer.BadParameter(f"there is no option {unknown[0]}")
    options = chat.TerminalOptions(
        as_json=as_json, language=language_by_code(lang), seed=seed, folder=out
    )
    answered = chat.ask(_start_up(), options, " ".join(message), file or [])
    raise typer.Exit(0 if answered else 1)


@app.command()
def serve() -> None:
    """Run the bot on every platform that has a token."""
    from bot.server import serve

    settings = _start_up(logging.INFO)
    if not settings.discord_token and not settings.telegram_token:
        typer.echo(serve.NO_TOKEN, err=True)
        raise typer.Exit(1)
    was_asked_to_stop = asyncio.run(serve.serve(settings))
    raise typer.Exit(0 if was_asked_to_stop else 1)


@app.command()
def backtest(
    files: Annotated[
        list[Path],
        typer.Argument(exists=True, dir_okay=False, help="Past seasons, of one league or several."),
    ],
    model: Annotated[
        list[str] | None,
        typer.Option(help="A model to score. By default goals, default and simple."),
    ] = None,
    first: Annotated[
        int | None,
        typer.Option(
            help="Score only seasons that began in or after this year. Earlier ones still inform the ratings."
        ),
    ] = None,
    last: Annotated[
        int | None, typer.Option(help="Score only seasons that began in or before this year.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the scores as JSON.")] = False,
) -> None:
    """Score the league models on past seasons, using only what was known at the time."""
    from bot.features.league import backtest
    from core.league.models import MODELS

    if unknown := set(model or ()) - set(MODELS):
        raise typer.BadParameter(f"{unknown.pop()} is not one of {', '.join(MODELS)}")
    try:
        backtest.run(files, model or ["goals", "default", "simple"], first, last, as_json)
    except backtest.UnusableFiles as error:
        typer.echo(error, err=True)
        raise typer.Exit(1) from None


@app.command()
def doctor() -> None:
    """Check the settings, connections, tokens, database and fonts, and say how to mend each."""
    from bot.server import doctor

    can_run = asyncio.run(doctor.examine(_start_up(logging.CRITICAL, _unit_to_follow())))
    raise typer.Exit(0 if can_run else 1)


@app.command()
def health() -> None:
    """Exit with 1 if the running bot does not answer on its monitor port."""
    from bot.server.health import answers

    settings = _start_up()
    if not settings.monitor_port:
        typer.echo("ODDSBOT_MONITOR_PORT is not set, so there is nothing to ask.")
    elif not answers(settings.monitor_host, settings.monitor_port):
        typer.echo(f"The bot does not answer on port {settings.monitor_port}.", err=True)
        raise typer.Exit(1)


@app.command()
def backup(file: Annotated[Path, typer.Argument(help="A new file to write.")]) -> None:
    """Write a consistent copy of the data. The bot can keep running."""
    from bot.storage import transfer

    _transfer(lambda url: f"Wrote {transfer.backup(url, file):,} rows to {file}")


@app.command()
def restore(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="A backup.")],
    replace: Annotated[
        bool, typer.Option("--replace", help="Discard what the database holds now.")
    ] = False,
) -> None:
    """Load a backup into the database, SQLite or PostgreSQL. Stop the bot first."""
    from bot.storage import transfer

    _transfer(lambda url: f"Loaded {transfer.restore(file, url, replace):,} rows from {file}")


def _transfer(work: Callable[[str], str]) -> None:
    from bot.server.systemd import hand_back
    from bot.storage.engine import describe
    from bot.storage.transfer import TransferError

    unit = _unit_to_follow()
    settings = _start_up(unit=unit)
    url = settings.database_url
    if unit or not settings.names_a_database:
        typer.echo(f"Database: {describe(url)}", err=True)
    try:
        typer.echo(work(url))
    except TransferError as error:
        typer.echo(error, err=True)
        raise typer.Exit(1) from None
    finally:
        if unit:
            hand_back(url)


def main() -> None:
    use_one_blas_thread()  # so nothing that this module imports at its top may load NumPy
    app()
