"""A command is declared once. Routing, permission, menus, help and completion follow from that.

The texts in a declaration are marked with `N_` and translated where they are shown. Its names in
other languages are in the vocabularies.
"""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass
from enum import Enum, auto
from functools import cached_property
from typing import Any, Generic, NamedTuple

from bot.chat.permissions import anyone
from bot.chat.reply import Line, Reply
from bot.chat.request import FollowUp, Press, Request, State
from bot.chat.translator import Translator
from bot.locales.languages import Language
from bot.services import Services
from bot.storage.formats import StoredFormat
from bot.workers import LaneName
from grammar.commands import CommandReader, FirstWordReader, TypedCommand
from grammar.dice.prose import rolls_from_prose
from grammar.dots import read_dot_command
from grammar.vocabulary import words_for

MAX_MESSAGE = 1_000

Handler = Callable[[Request, Services], Awaitable[Reply]]
Permission = Callable[[Request, Services], Awaitable[None]]
# Returns whole texts that could stand in place of `Request.text`.
Completer = Callable[[Request, Services], Awaitable[list[str]]]


class Example(NamedTuple):
    text: str  # what follows the command
    meaning: str


class TextNeed(Enum):
    """Whether a menu asks for text after a subcommand. Its function still checks what it gets."""

    NONE = auto()
    OPTIONAL = auto()
    REQUIRED = auto()


class MenuGroup(NamedTuple):
    """Subcommands that share one of the 25 places in Discord's menu. Nobody else types its name."""

    name: str  # a message, like the summary
    summary: str


class Flag(NamedTuple):
    """A word that may stand just before or after a subcommand."""

    name: str
    summary: str
    aliases: tuple[str, ...] = ()
    leads: bool = False  # only before it, since after it the word may begin the text


class HelpTopic(NamedTuple):
    """A page of /help that is not a command's own, such as a game's."""

    names: tuple[str, ...]  # the first is offered in completion
    page: Callable[[Translator], Reply]


@dataclass(frozen=True, slots=True)
class Buttons(Generic[State]):
    """One kind of message with buttons: how its state is stored, and what a press does."""

    format: StoredFormat[State]
    press: Callable[[Press[State], Services], Awaitable[Reply]]
    _: KW_ONLY
    edits_itself: bool = False  # so presses on one message are taken one at a time
    follow_up: Callable[[FollowUp[State], Services], Awaitable[Reply]] | None = None


@dataclass(frozen=True, slots=True)
class Subcommand:
    """Its functions get a request whose text is what follows its name."""

    name: str
    summary: str  # stands alone in a menu, and after the example in /help
    run: Handler
    _: KW_ONLY
    text: TextNeed = TextNeed.OPTIONAL
    argument: str | None = None  # describes that text, where the example is not enough
    example: str = ""  # of the text that follows its name
    uploads: int = 0  # how many files it takes
    group: MenuGroup | None = None
    is_default: bool = False  # the command alone does the same
    aliases: tuple[str, ...] = ()
    permission: Permission = anyone
    lane: LaneName = LaneName.QUICK  # where `run_in_worker` sends its jobs
    complete: Completer | None = None
    max_length: int = MAX_MESSAGE
    names_people: bool = False  # so Discord offers its members after @, and no completions
    in_help: bool = True  # has a line of its own on the command's page
    page: tuple[str, ...] = ()  # further lines of its own help
    holds_turn: bool = True  # if its command is `in_order`. Not for one that is slow and only reads


@dataclass(frozen=True)
class Command:
    name: str
    summary: str
    run: Handler  # with subcommands, it gets the messages that name none
    _: KW_ONLY
    argument: str | None = None  # describes its text, if it takes any and has no subcommands
    examples: tuple[Example, ...] = ()
    # Further lines of its help: a message, or a function where the message has values to fill in.
    page: tuple[str | Callable[[Translator], Line], ...] = ()
    topics: tuple[HelpTopic, ...] = ()
    aliases: tuple[str, ...] = ()
    # Whether a message that names no command is this one's text, where nobody else is listening.
    recognises: Callable[[str], bool] | None = None
    subcommands: tuple[Subcommand, ...] = ()
    flags: tuple[Flag, ...] = ()
    permission: Permission = anyone  # for `run`
    buttons: tuple[Buttons[Any], ...] = ()
    complete: Completer | None = None
    redraw: Handler | None = None  # its live message and buttons, after a reply that outdates it
    live_across_topics: bool = False  # a chat has one live message, rather than each topic
    platforms: tuple[str, ...] = ("discord", "telegram", "terminal")  # where it is listed
    in_order: bool = False  # it is quick, and later messages in the chat must see what it changed
    # It stores nothing but its reply's rolls and buttons, so it can be run before the message is
    # known to be new. That saves a trip to the database, and wastes the work on a repeat.
    only_reads: bool = False
    secret: bool = False  # even the command is hidden from the chat, where the platform can
    may_be_secret: bool = False  # so Discord's placeholder, which shows what was typed, is private

    @property
    def max_length(self) -> int:
        return max([MAX_MESSAGE, *(subcommand.max_length for subcommand in self.subcommands)])

    @property
    def uploads(self) -> int:
        return max((subcommand.uploads for subcommand in self.subcommands), default=0)

    @property
    def all_names(self) -> tuple[str, ...]:
        return self.name, *self.aliases, *words_for(f"commands.names.{self.name}")

    def holds_turn(self, text: str) -> bool:
        """Whether the chat's later messages wait for this one."""
        if not self.in_order:
            return False
        subcommand, _, _ = self.split(text)
        return not subcommand or subcommand.holds_turn

    def name_in(self, language: Language) -> str | None:
        """None if that language uses the English name."""
        return language.vocabulary.text(f"commands.names.{self.name}")

    def examples_in(self, t: Translator) -> list[Example]:
        """Those of the subcommands, then its own."""
        of_subcommands = [
            Example(
                f"{subcommand.name} {t.example(subcommand.example)}".strip(), t(subcommand.summary)
            )
            for subcommand in self.subcommands
            if subcommand.in_help
        ]
        own = [Example(t.example(text), t(meaning)) for text, meaning in self.examples]
        return of_subcommands + own

    def split(self, text: str) -> tuple[Subcommand | None, tuple[str, ...], str]:
        """The subcommand that the text names, its flags, and the rest."""
        if not self.subcommands:
            return None, (), text
        flag_before, text = self._flag_reader.split(text)
        name, text = self._subcommand_reader.split(text)
        flag_after, text = self._later_flag_reader.split(text) if name else (None, text)
        subcommand = next((found for found in self.subcommands if found.name == name), None)
        flags = tuple(flag.name for flag in self.flags if flag.name in (flag_before, flag_after))
        return subcommand, flags, text

    @cached_property
    def _subcommand_reader(self) -> FirstWordReader:
        aliases = {subcommand.name: subcommand.aliases for subcommand in self.subcommands}
        return _reader_of(aliases, f"commands.subcommands.{self.name}")

    @cached_property
    def _flag_reader(self) -> FirstWordReader:
        aliases = {flag.name: flag.aliases for flag in self.flags}
        return _reader_of(aliases, f"commands.flags.{self.name}")

    @cached_property
    def _later_flag_reader(self) -> FirstWordReader:
        aliases = {flag.name: flag.aliases for flag in self.flags if not flag.leads}
        return _reader_of(aliases, f"commands.flags.{self.name}")


def _reader_of(aliases: Mapping[str, tuple[str, ...]], vocabulary_key: str) -> FirstWordReader:
    """Where two claim a word, its own spelling wins over one for its name, and that over an alias."""
    own = {
        name: (*english, *words_for(f"{vocabulary_key}.{name}"))
        for name, english in aliases.items()
    }
    by_name = {name: words_for(f"commands.actions.{name}") for name in aliases}
    by_alias = {
        name: tuple(word for alias in english for word in words_for(f"commands.actions.{alias}"))
        for name, english in aliases.items()
    }
    owners = {
        word: name
        for claims in (by_alias, by_name, own)
        for name, words in claims.items()
        for word in words
    }
    return FirstWordReader(
        {name: [word for word, owner in owners.items() if owner == name] for name in aliases}
    )


class Commands:
    """All of a bot's commands, in the order in which they are listed."""

    def __init__(self, commands: Iterable[Command]) -> None:
        self._commands = tuple(commands)
        self._by_name = {name: command for command in self._commands for name in command.all_names}
        self._reader = CommandReader(self._by_name)

    def __iter__(self) -> Iterator[Command]:
        return iter(self._commands)

    def find(self, name: str) -> Command | None:
        return self._by_name.get(name)

    def listed_on(self, platform: str) -> list[Command]:
        return [command for command in self._commands if platform in command.platforms]

    def split(self, message: str) -> TypedCommand:
        return read_dot_command(message) or self._reader.split(message)

    def overheard(self, message: str, has_spoiler: bool = False) -> TypedCommand | None:
        """What an ordinary message asks for, if anything. An answer repeats no spoiler."""
        if typed := read_dot_command(message):
            return typed
        rolls = rolls_from_prose(message, MAX_MESSAGE, keeps_words=not has_spoiler)
        return TypedCommand("roll", rolls, slash=False, bot=None) if rolls else None

    def split_in_private(self, message: str) -> TypedCommand:
        """There a command's name may be left out, if its text is unmistakable."""
        typed = self.split(message)
        if typed.slash or self.find(typed.name):
            return typed
        if overheard := self.overheard(message):
            return overheard
        for command in self._commands:
            if command.recognises and command.recognises(message[:MAX_MESSAGE]):
                return TypedCommand(command.name, message, slash=False, bot=None)
        return typed
