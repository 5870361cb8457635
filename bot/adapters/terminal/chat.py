"""`oddsbot chat` and `oddsbot ask`."""

from __future__ import annotations

import asyncio
import io
import sys
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from bot.adapters.terminal.conversation import Conversation
from bot.adapters.terminal.json_lines import print_json
from bot.chat.dispatch import Dispatcher
from bot.chat.reply import Reply
from bot.chat.translator import Translator
from bot.chat.wording.general import greeting
from bot.features.registry import COMMANDS
from bot.locales.languages import ENGLISH, Language
from bot.services import Services
from bot.settings import Settings, data_folder
from bot.storage.private_files import PRIVATE_FILE, PRIVATE_FOLDER


@dataclass(frozen=True, slots=True)
class TerminalOptions:
    as_json: bool
    language: Language | None
    seed: int | None
    folder: Path | None


class Terminal:
    def __init__(self, runner: asyncio.Runner, conversation: Conversation, as_json: bool) -> None:
        self._runner = runner
        self.conversation = conversation
        self._as_json = as_json

    def answer(self, text: str) -> bool:
        return self.show(self._runner.run(self.conversation.say(text)))

    def show(self, reply: Reply) -> bool:
        paths = []
        try:
            paths = [self.conversation.save(file) for file in reply.files]
        except OSError as error:
            reply.blocks.append(
                self.conversation.t.line(
                    "I could not save the file: {reason}.", reason=error.strerror
                )
            )
        if self._as_json:
            print_json(reply, paths)
        else:
            from bot.adapters.terminal.pretty import print_pretty  # Rich is slow to load

            print_pretty(reply, paths)
        return reply.ok


@contextmanager
def _opened(settings: Settings, options: TerminalOptions) -> Iterator[Terminal]:
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    with asyncio.Runner() as runner, closing(Services.open(settings, options.seed)) as services:
        dispatcher = Dispatcher(services, COMMANDS, throttled=False, language=options.language)
        t = Translator(options.language or ENGLISH)
        yield Terminal(runner, Conversation(dispatcher, t, options.folder), options.as_json)
        runner.run(dispatcher.tidy())


def ask(settings: Settings, options: TerminalOptions, message: str, files: Sequence[Path]) -> bool:
    with _opened(settings, options) as terminal:
        for path in files:
            if not (attached := terminal.conversation.attach(path)).ok:
                return terminal.show(attached)
        return terminal.answer(message)


def chat(settings: Settings, options: TerminalOptions) -> None:
    with _opened(settings, options) as terminal:
        interactive = sys.stdin.isatty() and sys.stdout.isatty() and not options.as_json
        lines = _prompted(terminal) if interactive else sys.stdin
        for text in lines:
            if text.strip() or options.as_json:
                terminal.answer(text)


def _prompted(terminal: Terminal) -> Iterator[str]:
    from prompt_toolkit import PromptSession
    from prompt_toolkit.auto_suggest import AutoSuggestFromHistory
    from prompt_toolkit.completion import WordCompleter
    from prompt_toolkit.history import FileHistory, History, InMemoryHistory

    conversation = terminal.conversation
    history: History = InMemoryHistory()
    with suppress(OSError):
        data_folder().mkdir(PRIVATE_FOLDER, parents=True, exist_ok=True)
        (data_folder() / "history").touch(PRIVATE_FILE)
        history = FileHistory(data_folder() / "history")

    def offers() -> list[str]:
        commands = COMMANDS.listed_on("terminal")
        names = [f"{slash}{command.name}" for command in commands for slash in ("/", "")]
        presses = [f":press {button.label}" for button in conversation.buttons]
        return [*names, ":as", ":attach", *presses]

    welcome = greeting(conversation.t)
    welcome.blocks.append(
        conversation.t.line("`:press Again` presses a button. Tab completes, and Ctrl-D leaves.")
    )
    terminal.show(welcome)
    prompt: PromptSession[str] = PromptSession(
        history=history,
        auto_suggest=AutoSuggestFromHistory(),
        completer=WordCompleter(offers, ignore_case=True, sentence=True),
        complete_while_typing=False,
    )
    while True:
        try:
            text = prompt.prompt(
                [("bold ansiblue", f"\n{conversation.speaker} › ")], in_thread=True
            )
        except KeyboardInterrupt:
            continue
        except EOFError:
            return
        if text.strip().lstrip(":/") in ("quit", "exit", "q"):
            return
        yield text
