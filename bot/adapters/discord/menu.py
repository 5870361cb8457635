"""Turn a pick from Discord's menu into a line as Telegram has it, and such a line into a pick."""

from __future__ import annotations

from typing import NamedTuple

from bot.adapters.discord.entries import Entry, entries_of
from bot.chat.command import Command, Commands, TextNeed
from bot.chat.reply import Json

TEXT_OPTION = "text"


class Suggestion(NamedTuple):
    text: str  # to paste
    command_id: str | None = None  # if it has no options to fill in, and so can be a link


class Menu:
    def __init__(self, commands: Commands) -> None:
        self._commands = commands
        self._by_command = {
            name: entries_of(command, name)
            for command in commands.listed_on("discord")
            for name in (command.name, *command.aliases)
        }
        self.entries = [entry for entries in self._by_command.values() for entry in entries]
        self._words = {entry.path: entry.words for entry in self.entries}
        self._ids: dict[str, str] = {}

    def link_to(self, registered: list[Json]) -> None:
        self._ids = {command["name"]: command["id"] for command in registered}

    def words_of(self, path: tuple[str, ...]) -> str:
        """What stands between the command and the text. The path may be from an older menu."""
        return self._words.get(path, " ".join(path[1:]))

    def suggestion(self, line: str) -> Suggestion:
        """Discord drops pasted text that does not name its option, and knows only English names."""
        typed = self._commands.split(line)
        command = self._commands.find(typed.name)
        if not command or command.name not in self._by_command:
            return Suggestion(line)
        name = typed.name if typed.name in command.aliases else command.name
        entry, text = _entry_for(command, self._by_command[name], typed.text)
        picked = f"/{' '.join(entry.path)}"
        if text and entry.text is not TextNeed.NONE:
            return Suggestion(f"{picked} {TEXT_OPTION}:{text}")
        return Suggestion(picked, self._ids.get(name))


def _entry_for(command: Command, entries: list[Entry], typed: str) -> tuple[Entry, str]:
    """With the text for its option."""
    subcommand, flags, text = command.split(typed)
    if not subcommand and not text:
        subcommand = next((found for found in command.subcommands if found.is_default), None)
    if subcommand and not (text and subcommand.text is TextNeed.NONE):
        words = " ".join([*flags, subcommand.name])
        if fitting := [entry for entry in entries if entry.words == words]:
            # Of two, the second takes a file, which is what a suggestion without text is about.
            return (fitting[0] if text else fitting[-1]), text
    takes_any_line = next(entry for entry in entries if not entry.words)
    return takes_any_line, typed
