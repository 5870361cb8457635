"""How far the gathering of tokens into frames has come."""

from __future__ import annotations

from dataclasses import dataclass, field

from grammar.promotion.sentences.frames import Frame, Marked
from grammar.promotion.sentences.tokens import Token, pattern


@dataclass(slots=True)
class Gathering:
    frames: list[Frame] = field(default_factory=list)
    others: list[Marked] = field(default_factory=list)
    open: Frame | None = None
    last: Token | None = None  # that went into the open frame
    before: Token | None = None  # the neighbours of the token in hand
    next: Token | None = None
    pending: set[str] = field(default_factory=set)  # marks for the next frame
    clause: set[str] = field(default_factory=set)
    aside: str = ""
    clauses_of_aside: int = 0

    def start(self, token: Token) -> Frame:
        if self.open and self.open.counts and token.kind == "GAMES":
            self.clause -= {"habit", "recent"}  # they were said of the games before
        lasting = self.clause & {"if", "habit", "recent"}
        self.open = Frame(token.excerpt, lasting | ({self.aside} - {""}))
        self.frames.append(self.open)
        return self.extend(token)

    def extend(self, token: Token) -> Frame:
        frame = self.open
        assert frame
        frame.excerpt = frame.excerpt.through(token.excerpt)
        frame.marks |= self.pending | (self.clause & {"if", "habit"})
        frame.marks |= {name for name in ("more", "streak") if name in token.slots}
        frame.marks.discard("asked")
        if pattern("asking").match(token.after):
            frame.marks.add("asked")
        self.pending = set()
        self.last = token
        return frame

    def frame_for_result(self, token: Token) -> Frame:
        lacks_one = self.open and not self.open.has_result
        return self.extend(token) if lacks_one else self.start(token)

    def follows_of(self) -> bool:
        return self.last is not None and self.before is self.last and self.last.kind == "OF"

    def touches(self, token: Token) -> bool:
        """Whether it goes straight on from the open frame."""
        return self.open is not None and self.before is self.last and token.is_adjacent

    def comes_next(self) -> tuple[str, str]:
        """The kind and meaning of the token that goes straight on from this one."""
        following = self.next
        if not following or not following.is_adjacent:
            return "", ""
        return following.kind, following.meaning
