"""A message as it was typed, for recovering labels and for building corrected versions of it."""

from __future__ import annotations

from dataclasses import dataclass

from lark import Token

from grammar.dice.mistakes import Note, Remark


@dataclass(slots=True)
class TypedText:
    typed: str
    folded: str
    lexed: str  # folded, with macros painted over
    notes: list[Note]

    def edited(self, start: int, stop: int, replacement: str) -> str:
        return (self.typed[:start] + replacement + self.typed[stop:]).strip()

    def note(self, remark: Remark, written: str = "", other: str = "") -> None:
        if all(note.remark is not remark for note in self.notes):
            self.notes.append(Note(remark, written, other))


def start_of(token: Token) -> int:
    return token.start_pos or 0


def end_of(token: Token) -> int:
    return start_of(token) + len(token)
