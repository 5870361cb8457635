"""Gather tokens into frames, each of which says one thing about some games."""

from __future__ import annotations

from dataclasses import dataclass, field

from core.promotion.event import RoundResult
from grammar.promotion.mistakes import Excerpt
from grammar.promotion.phrase_reader import RESULT_OF_LETTER
from grammar.promotion.sentences.tokens import Token, pattern, unclear

WIN, LOSS, DRAW, BYE = RoundResult.WIN, RoundResult.LOSS, RoundResult.DRAW, RoundResult.BYE

# Each verb's result, and the marks that it carries.
_VERBS = {
    "won": (WIN, {"past"}),
    "win": (WIN, set()),
    "wins": (WIN, {"present"}),
    "start": (WIN, {"past", "definite"}),
    "lost_to": (LOSS, {"past", "definite"}),
    "lost": (LOSS, {"past"}),
    "lose": (LOSS, set()),
    "loses": (LOSS, {"present"}),
    "may_lose": (LOSS, {"allow"}),
    "sweep": (WIN, {"all"}),
    "drew": (DRAW, {"past"}),
    "bye": (BYE, {"past"}),
    "forfeit": (LOSS, {"forfeit"}),
    "unbeaten": (WIN, {"past", "all", "never"}),
    "winless": (LOSS, {"past", "all", "never"}),
    "must_not_lose": (WIN, {"all", "need"}),
    "split": (WIN, {"past", "split"}),
}
_TALLIES = {"WINS": WIN, "LOSSES": LOSS, "DRAWS": DRAW}
_NAMED_RUNS = {"won_lost": (WIN, LOSS), "lost_won": (LOSS, WIN)}
_LONGER_THAN_AN_EVENT = 10
_MAY_END_A_CLAUSE = ("time", "habit", "now", "played")
_ENDS_AN_ASIDE = ("now", "time")


@dataclass(slots=True, eq=False)
class Frame:
    """Such as "won 3 of the first 4", 还剩三盘 and "3-1"."""

    excerpt: Excerpt
    marks: set[str]
    scope: str = ""  # which games it is about: "count", "first", "next", "last" or "nth"
    size: int | None = None  # how many those are
    places: list[int] = field(default_factory=list)  # their numbers, for "nth"
    verb: RoundResult | None = None  # the latest, which may still lack its count
    counts: dict[RoundResult, float] = field(default_factory=dict)
    run: tuple[RoundResult, ...] = ()

    def has(self, *marks: str) -> bool:
        return not self.marks.isdisjoint(marks)

    @property
    def has_result(self) -> bool:
        return bool(self.verb or self.run)

    @property
    def awaits_count(self) -> bool:
        return self.verb is not None and self.verb not in self.counts and not self.has("never")


@dataclass(frozen=True, slots=True)
class Marked:
    """A token that is no part of a frame, such as a rank or a rate, with its clause's marks."""

    token: Token
    marks: set[str]  # shared by the clause, so it has those that come later too
    frame: Frame | None  # that was open when it came


class FrameBuilder:
    def __init__(self, tokens: list[Token]) -> None:
        self.frames: list[Frame] = []
        self.others: list[Marked] = []
        self._open: Frame | None = None
        self._last: Token | None = None  # that went into the open frame
        self._pending: set[str] = set()  # marks for the next frame
        self._clause: set[str] = set()
        self._aside = ""
        self._clauses_of_aside = 0
        takers = {
            "DOUBTFUL": self._doubtful,
            "BREAK": self._break,
            "ASIDE": self._aside_begins,
            "BEFORE": self._mark_before,
            "AFTER": self._mark_after,
            "VERB": self._verb,
            "POINTS": self._points,
            "SCORE": self._score,
            "RUN": self._run,
            "OF": self._of,
            "GAMES": self._games,
            "NUMBER": self._number,
            **dict.fromkeys(_TALLIES, self._tally),
        }
        for index, token in enumerate(tokens):
            self._before = tokens[index - 1] if index else None
            self._next = tokens[index + 1] if index + 1 < len(tokens) else None
            takers.get(token.kind, self._other)(token)

    def _start(self, token: Token) -> Frame:
        if self._open and self._open.counts and token.kind == "GAMES":
            self._clause -= {"habit", "recent"}  # they were said of the games before
        lasting = self._clause & {"if", "habit", "recent"}
        self._open = Frame(token.excerpt, lasting | ({self._aside} - {""}))
        self.frames.append(self._open)
        return self._extend(token)

    def _extend(self, token: Token) -> Frame:
        frame = self._open
        assert frame
        frame.excerpt = frame.excerpt.through(token.excerpt)
        frame.marks |= self._pending | (self._clause & {"if", "habit"})
        frame.marks |= {name for name in ("more", "streak") if name in token.slots}
        frame.marks.discard("asked")
        if pattern("asking").match(token.after):
            frame.marks.add("asked")
        self._pending = set()
        self._last = token
        return frame

    def _touches(self, token: Token) -> bool:
        """Whether it goes straight on from the open frame."""
        return self._open is not None and self._before is self._last and token.is_adjacent

    def _other(self, token: Token) -> None:
        self.others.append(Marked(token, self._clause, self._open))
        if self._aside and token.kind in ("RATE", "RANK", "TRIES"):
            self._clause.add(self._aside)
        if token.kind == "RATE" and self._open and self._open.awaits_count:
            self._take_rate(self._open, token)
        if token.kind != "TOWARDS":
            self._open = None
            self._pending &= {"now", "time", "then"}

    def _take_rate(self, frame: Frame, token: Token) -> None:
        """In "wins 60%" the verb reports no game, but in "lost the first, 60%" it does."""
        if not frame.has("past"):
            frame.marks.add("rate")
        elif frame.verb in (WIN, LOSS) and self._touches(token) and frame.scope != "nth":
            if frame.scope:  # as in 四盘只赢了一半
                raise unclear(frame.excerpt.through(token.excerpt))
            frame.marks.add("rate")

    def _doubtful(self, token: Token) -> None:
        raise unclear(token.excerpt)

    def _break(self, token: Token) -> None:
        self._open = None
        self._pending &= (
            {"now", "time", "then", "need"} if token.excerpt.text in ":：" else {"now", "time"}
        )
        self._clause = set()
        self._clauses_of_aside += 1
        # Last time's story may run on for a clause, but nobody else's does.
        if (
            self._aside == "other"
            or self._clauses_of_aside > 1
            or token.excerpt.text in ".。!！?？"
            or (
                self._aside
                and any(frame.has("earlier") and len(frame.counts) > 1 for frame in self.frames)
            )
        ):
            self._aside = ""

    def _aside_begins(self, token: Token) -> None:
        if token.meaning == "if":
            self._clause = {"if"}
        else:
            self._aside = "" if token.meaning == "own" else token.meaning
            self._clauses_of_aside = 0
        if token.meaning == "other" and self._open and not self._open.has_result:
            self._open.marks.add("upcoming")
        if (
            token.meaning == "earlier"
            and self._open
            and self._open.has("past")
            and token.is_adjacent
        ):
            self._open.marks.add("earlier")  # as in "won 2 last time"
            self._aside = ""
        if token.meaning != "own" or (self._open and self._open.has_result):
            self._open = None

    def _mark_before(self, token: Token) -> None:
        mark, frame = token.meaning, self._open
        self._clause.add(mark)
        if mark in _ENDS_AN_ASIDE and self._aside == "earlier":
            self._aside = ""
        ends_clause = not self._next or self._next.kind == "BREAK"
        looks_back = mark == "upcoming" or (ends_clause and mark in _MAY_END_A_CLAUSE)
        if frame and looks_back:
            frame.marks.add(mark)
        elif (
            frame
            and frame.awaits_count
            and mark in ("all", "only", "need", "allow")
            and self._touches(token)
            and (mark in ("need", "allow") or not frame.scope)
        ):
            self._extend(token).marks.add(mark)
        else:
            if frame and frame.counts and mark in ("time", "then", "now", "left", "or"):
                self._open = None
            self._pending.add(mark)

    def _mark_after(self, token: Token) -> None:
        mark, frame = token.meaning, self._open
        if mark == "if":
            self._clause.add(mark)
        if not frame:
            if mark in ("now", "streak", "left", "played"):
                self._pending.add(mark)
        elif mark in ("goal", "out", "more", "streak", "played") and not self._touches(token):
            if (
                mark == "goal"
                and token.gap.isascii()
                and frame.has_result
                and not frame.has("past", "if")
            ):
                frame.marks.add(mark)
        else:
            self._extend(token).marks.add(mark)
            if mark in ("goal", "out"):
                self._open = None

    def _verb(self, token: Token) -> None:
        result, marks = _VERBS[token.meaning]
        frame = self._open
        if frame and frame.verb is result and frame.awaits_count and frame.scope == "nth":
            self._extend(token).marks |= marks  # said twice, as in 第三盘超时负输掉了
            return
        # "Won 3 lost 1" is one tally, but "won, then lost" is a story.
        continues_tally = (
            frame and frame.counts and not frame.awaits_count and result not in frame.counts
        )
        is_counted = (
            self._next and self._next.kind in ("NUMBER", "GAMES") and self._next.is_adjacent
        )
        is_counted = is_counted and self._next and self._next.meaning in ("plain", "count")
        if (frame and not frame.has_result and not frame.counts) or (
            continues_tally
            and is_counted
            and not self._pending
            and frame
            and not frame.has("goal", "need", "streak")
            and not _may_be_a_rule(frame, token)
        ):
            frame = self._extend(token)
        else:
            frame = self._start(token)
        frame.verb = result
        frame.marks |= marks

    def _tally(self, token: Token) -> None:
        result, frame = _TALLIES[token.kind], self._open
        if frame and frame.scope == "count" and not frame.marks and "now" in self._pending:
            frame = None  # as in 7轮 现在4胜1负
        is_free = frame and not frame.run and not frame.awaits_count and result not in frame.counts
        if (
            is_free
            and frame
            and not (frame.counts and (self._pending or _may_be_a_rule(frame, token)))
        ):
            frame = self._extend(token)
        elif frame and frame.awaits_count and frame.verb is result and self._touches(token):
            frame = self._extend(token)  # as in 拿下5胜
        else:
            frame = self._start(token)
        frame.verb = result
        frame.counts[result] = token.number()

    def _points(self, token: Token) -> None:
        if token.meaning == "scale":
            self._other(token)
            return
        frame = self._extend(token) if self._open and not self._open.counts else self._start(token)
        frame.verb = WIN
        frame.counts[WIN] = token.number()
        frame.marks.add("points")

    def _score(self, token: Token) -> None:
        frame = (
            self._extend(token) if self._open and not self._open.has_result else self._start(token)
        )
        own, other = token.count(), token.count("m")
        if token.meaning == "of":
            other -= own
        elif frame.has("down"):
            own, other = sorted((own, other))
        if other < 0:
            raise unclear(token.excerpt)
        frame.verb = LOSS
        frame.counts = {WIN: own, LOSS: other}

    def _run(self, token: Token) -> None:
        letters = pattern("bye").sub("b", token.slots.get("run", ""))
        found = (RESULT_OF_LETTER[letter] for letter in letters if letter in RESULT_OF_LETTER)
        run = _NAMED_RUNS.get(token.meaning) or tuple(found)
        frame = self._open
        is_theirs = frame and not frame.has_result and frame.size in (None, len(run))
        frame = self._extend(token) if is_theirs else self._start(token)
        frame.run = run

    def _of(self, token: Token) -> None:
        if self._open and self._open.has_result and not self._open.scope:
            self._extend(token)

    def _games(self, token: Token) -> None:
        frame, scope = self._open, token.meaning
        follows_of = self._before is self._last and self._last and self._last.kind == "OF"
        follows_verb = frame and frame.awaits_count and self._touches(token)
        if frame and scope == "count" and follows_verb and not follows_of:
            self._take_count(self._extend(token), token)
            return
        if frame and scope == "nth" and follows_verb and frame.scope and frame.has("only"):
            self._extend(token).counts[frame.verb or WIN] = len(
                token.listed
            )  # as in 前四盘只输了第一盘
            return
        if (
            frame
            and scope == "nth"
            and follows_verb
            and frame.scope
            and not self._verb_comes(token)
        ):
            raise unclear(frame.excerpt.through(token.excerpt))  # as in 三轮下来赢了第一轮
        is_after = (
            "played" in self._pending and token.excerpt.text.isascii()
        )  # as in "3-1 after 4 games"
        if (
            frame
            and not frame.scope
            and (follows_of or is_after or (follows_verb and not self._verb_comes(token)))
        ):
            frame = self._extend(token)
        elif scope == "count" and self._is_needed(token):
            self._take_count(self._needing(token), token)
            return
        else:
            frame = self._start(token)
        frame.scope = scope
        frame.places = token.listed if scope == "nth" else []
        frame.size = len(frame.places) or token.count()
        if scope == "last" and frame.size >= _LONGER_THAN_AN_EVENT:
            frame.marks.add("recent")

    def _verb_comes(self, token: Token) -> bool:
        """In Chinese the games come before their verb, and in English after it."""
        following = self._next
        if token.excerpt.text.isascii() or not following or following.gap.strip() != following.gap:
            return False
        return following.kind == "VERB" or (
            following.kind == "BEFORE" and following.meaning in ("all", "then", "only")
        )

    def _is_needed(self, token: Token) -> bool:
        """As the wins are in 7盘要5盘 and "needs 2 more"."""
        following = self._next
        plays_them = (
            following
            and following.is_adjacent
            and (
                following.kind in ("VERB", "WINS", "POINTS")
                or following.meaning in ("all", "only", "need")
            )
        )
        says_need = not self._pending.isdisjoint(("need", "more")) and token.is_adjacent
        return says_need and not plays_them and self._pending.isdisjoint(("left", "total"))

    def _needing(self, token: Token) -> Frame:
        frame = (
            self._extend(token) if self._open and not self._open.has_result else self._start(token)
        )
        frame.verb = WIN
        frame.marks.add("need")
        return frame

    def _take_count(self, frame: Frame, token: Token) -> None:
        assert frame.verb
        frame.counts[frame.verb] = 2 if token.meaning == "both" else token.number()
        if token.meaning == "both":
            frame.marks.add("all")

    def _number(self, token: Token) -> None:
        frame, following = self._open, self._next
        comes_next = (
            (following.kind, following.meaning) if following and following.is_adjacent else None
        )
        if frame and self._before is self._last and self._last and self._last.kind == "OF":
            self._extend(token).scope = "count"
            frame.size = token.count()
        elif frame and frame.awaits_count and self._touches(token):
            self._take_count(self._extend(token), token)
        elif comes_next == ("OF", "of") or comes_next == ("AFTER", "streak"):
            frame = self._needing(token) if "need" in self._pending else self._start(token)
            frame.verb = WIN
            frame.marks.add("verbless")
            self._take_count(frame, token)
        elif self._is_needed(token) or comes_next == ("AFTER", "goal"):
            frame = self._needing(token)
            frame.marks.add("bare")
            self._take_count(frame, token)
        elif comes_next in (("AFTER", "more"), ("AFTER", "left")) or (
            "played" in self._pending and token.is_adjacent
        ):
            frame = self._start(token)
            frame.scope, frame.size = "count", token.count()
        elif token.meaning != "both":
            self._other(token)


def _may_be_a_rule(frame: Frame, token: Token) -> bool:
    """Then what stands apart from it is the record, as in 7局5胜 1负."""
    return (
        frame.scope == "count"
        and not frame.has("past", "played", "time", "now")
        and bool(token.gap)
    )
