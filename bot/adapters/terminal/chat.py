"""`oddsbot chat` and `oddsbot ask`."""

from __future__ import annotations

import asyncio
import io
import sys
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from bot.adapters.terminal.output import print_json, print_pretty
from bot.adapters.terminal.session import Session
from bot.chat.dispatch import Dispatcher
from bot.chat.reply import Reply
from bot.chat.translator import Translator
from bot.chat.wording.general import greeting
from bot.features.registry import COMMANDS
from bot.locales.languages import ENGLISH, Language
from bot.services import Services
from bot.settings import Settings, data_folder


@dataclass(frozen=True, slots=True)
class Options:
    as_json: bool
    language: Language | None
    seed: int | None
    folder: Path | None


class Terminal:
    def __init__(self, runner: asyncio.Runner, session: Session, as_json: bool) -> None:
        self._runner, self.session = runner, session
        self._print = print_json if as_json else print_pretty

    def answer(self, text: str) -> bool:
        return self.show(self._runner.run(self.session.say(text)))

    def show(self, reply: Reply) -> bool:
        paths = []
        try:
            paths = [self.session.save(file) for file in reply.files]
        except OSError as error:
            reply.blocks.append(
                self.session.t.line("I could not save the file: {reason}.", reason=error.strerror)
            )
        self._print(reply, paths)
        return reply.ok


@contextmanager
def _opened(settings: Settings, options: Options) -> Iterator[Terminal]:
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(
                encoding="utf-8-sig" if stream is sys.stdin else "utf-8", errors="replace"
            )
    with asyncio.Runner() as runner, closing(Services.open(settings, options.seed)) as services:
        dispatcher = Dispatcher(services, COMMANDS, throttled=False, language=options.language)
        t = Translator(options.language or ENGLISH)
        yield Terminal(runner, Session(dispatcher, t, options.folder), options.as_json)
        runner.run(dispatcher.tidy())


def ask(settings: Settings, options: Options, message: str, files: Sequence[Path]) -> bool:
    with _opened(settings, options) as terminal:
        for path in files:
            if not (attached := terminal.session.attach(path)).ok:
                return terminal.show(attached)
        return terminal.answer(message)


def chat(settings: Settings, options: Options) -> None:
    with _opened(settings, options) as terminal:
        interactive = sys.stdin.isatty() and sys.stdout.isatty() and not options.as_json
        for text in _prompted(terminal) if interactive else sys.stdin:
            if text.strip() or options.as_json:
                terminal.answer(text)


def _prompted(terminal: Terminal) -> Iterator[str]:
    from prompt_toolkit import PromptSession
    from prompt_toolkit.auto_suggest import AutoSuggestFromHistory
    from prompt_toolkit.completion import WordCompleter
    from prompt_toolkit.history import FileHistory, History, InMemoryHistory

    session = terminal.session
    kept: History = InMemoryHistory()
    with suppress(OSError):
        data_folder().mkdir(parents=True, exist_ok=True)
        (data_folder() / "history").touch()
        kept = FileHistory(data_folder() / "history")

    def offers() -> list[str]:
        commands = COMMANDS.listed_on("terminal")
        names = [f"{slash}{each.name}" for each in commands for slash in ("/", "")]
        return [*names, ":as", ":attach", *(f":press {each.label}" for each in session.buttons)]

    welcome = greeting(session.t)
    welcome.blocks.append(
        session.t.line("`:press Again` presses a button. Tab completes, and Ctrl-D leaves.")
    )
    terminal.show(welcome)
    prompt: PromptSession[str] = PromptSession(
        history=kept,
        auto_suggest=AutoSuggestFromHistory(),
        completer=WordCompleter(offers, ignore_case=True, sentence=True),
        complete_while_typing=False,
    )
    while True:
        try:
            text = prompt.prompt([("bold ansiblue", f"\n{session.speaker} › ")], in_thread=True)
        except KeyboardInterrupt:
            continue
        except EOFError:
            return
        if text.strip().lstrip(":/") in ("quit", "exit", "q"):
            return
        yield text
