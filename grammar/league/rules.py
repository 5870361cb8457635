"""A league's rules, as people type them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from lark import Token, Transformer, UnexpectedInput, v_args
from lark.exceptions import VisitError

from core.league.data import Halving, Places, RuleChoices, Split
from core.league.mistakes import LeagueMistake
from core.league.names import spelling
from core.mistakes import Mistake
from grammar.league.rule_words import COMPETITION_OF, ZONE_OF, number_of, rules_parser, tiebreaks_in
from grammar.league.words import split_lines
from grammar.text import fold
from grammar.vocabulary import words_for

_PLAIN_PRESET = "custom"
_LONGEST_WITHOUT_TEAMS = 200  # of a line, up to any list of teams


def parse_rules(text: str, choices: RuleChoices, tiebreaks: Sequence[str] = ()) -> RuleChoices:
    """The choices after such rules as "meetings 1; relegation 8-9".

    `tiebreaks` are those in force, which follow one that is put first.
    """
    for line in split_lines(text):
        if len(fold(line).partition(":")[0]) > _LONGEST_WITHOUT_TEAMS:
            raise Mistake(LeagueMistake.UNKNOWN_RULE, found=line)
        try:
            choices = _Rules(line, choices, tiebreaks).transform(rules_parser().parse(fold(line)))
        except UnexpectedInput:
            raise Mistake(LeagueMistake.UNKNOWN_RULE, found=line) from None
        except VisitError as error:
            raise error.orig_exc from None
    return choices


def format_as_typed(choices: RuleChoices) -> str:
    """Its meetings and its split, in the words that set them."""
    text = f"meetings {'listed' if choices.listed_only else choices.meetings}"
    if split := choices.split:
        text += f"; split {'/'.join(map(str, split.sections))}"
        text += " twice" if split.meetings > 1 else ""
        text += f" halved {split.halving}" if split.halving else ""
    return text


def _is(word: str | None, entry: str) -> bool:
    return word in words_for(f"league_rules.words.{entry}")


@v_args(inline=True)
class _Rules(Transformer[Token, RuleChoices]):
    """Each rule changes the choices in turn."""

    def __init__(self, line: str, choices: RuleChoices, tiebreaks: Sequence[str]) -> None:
        super().__init__()
        self._line = line
        self._choices = choices
        self._tiebreaks = tiebreaks

    def start(self, *_: None) -> RuleChoices:
        return self._choices

    def _set(self, **rules: Any) -> None:
        self._choices = replace(self._choices, **rules)

    def _as_typed(self, token: Token) -> str:
        return self._line[token.start_pos :][: len(token)].strip()

    def preset(self, name: Token) -> None:
        self._choices = RuleChoices(preset=COMPETITION_OF[name])

    def custom(self) -> None:
        self._choices = RuleChoices(preset=_PLAIN_PRESET)

    def reset(self) -> None:
        self._choices = RuleChoices()

    def win(self, points: Token) -> None:
        self._set(win=int(points))

    def draw(self, points: Token) -> None:
        self._set(draw=int(points))

    def loss(self, points: Token) -> None:
        self._set(loss=int(points))

    def forfeit(self, points: Token) -> None:
        self._set(forfeit=int(points))

    def walkover(self, *goals: Token) -> None:
        self._set(walkover_score=tuple(sorted(map(int, goals), reverse=True)))

    def meetings(self, count: Token) -> None:
        self._set(meetings=number_of(count), listed_only=False)

    def round_robin(self, times: Token, home_and_away: Token | None) -> None:
        if home_and_away and not _is(times, "twice"):
            raise Mistake(LeagueMistake.UNKNOWN_RULE, found=self._line)
        self._set(meetings=2 if _is(times, "twice") else 1, listed_only=False)

    def listed(self) -> None:
        self._set(meetings=None, listed_only=True)

    def split(self, *parts: Any) -> None:
        *sizes, times, halving = parts
        meetings = 2 if _is(times, "twice") else 1
        self._set(split=Split(tuple(map(int, sizes)), meetings, *halving or ()))

    def halving(self, rounding: Token | None, last_keeps: Token | None) -> tuple[Halving, bool]:
        return Halving.UP if _is(rounding, "rounded_up") else Halving.DOWN, bool(last_keeps)

    def no_split(self) -> None:
        self._set(split=Split(()))

    def group(self, name: Token, teams: Token) -> None:
        named = filter(None, map(str.strip, re.split("[,，、]", self._as_typed(teams))))
        joining = dict.fromkeys(named, self._as_typed(name))
        self._set(groups=(self._choices.groups or {}) | joining)

    def no_groups(self) -> None:
        self._set(groups={})

    def play_off_winner(self, promoted: Token | None = None) -> None:
        self._set(play_off_promotes=bool(promoted))

    def zone(self, name: Token, places: Places | None) -> None:
        self._set(zones=self._choices.zones | {ZONE_OF[name]: places})

    def places_then_zone(self, places: Places, name: Token) -> None:
        self.zone(name, places)

    def named_zone(self, name: Token, places: Places | None) -> None:
        if name in ZONE_OF:
            self.zone(name, places)
            return
        typed = self._as_typed(name)
        zones = self._choices.zones
        others = {zone: zones[zone] for zone in zones if spelling(zone) != spelling(typed)}
        if not places and others == zones:
            raise Mistake(LeagueMistake.UNKNOWN_RULE, found=self._line)
        self._set(zones=others | ({typed: places} if places else {}))

    def no_places(self) -> None:
        return None

    def places(self, *ends: Token) -> Places:
        return Places(min(map(number_of, ends)), max(map(number_of, ends)))

    def top(self, count: Token) -> Places:
        return Places(1, number_of(count))

    def bottom(self, count: Token) -> Places:
        return Places(-number_of(count), -1)

    def first_place(self) -> Places:
        return Places(1, 1)

    def last_place(self) -> Places:
        return Places(-1, -1)

    def tiebreaks(self, listed: Token) -> None:
        if not (order := tiebreaks_in(listed)):
            raise Mistake(LeagueMistake.UNKNOWN_RULE, found=self._line)
        self._set(tiebreaks=order)

    def first_tiebreak(self, name: Token) -> None:
        others = self._choices.tiebreaks or self._tiebreaks
        self._set(tiebreaks=tuple(dict.fromkeys((*tiebreaks_in(name), *others))))
