"""The minute and the red cards beside a score. The score itself is read as any other is."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from core.league.finding import MatchForm, TypedMatch
from core.league.in_play import LiveScore
from core.league.known_teams import KnownTeams
from core.league.mistakes import LeagueMistake
from core.mistakes import Mistake
from grammar.league.clocks import clocks_in, opens_bracket, read_clock
from grammar.league.fan_words import lines_of, of_kind
from grammar.league.lexer import Word
from grammar.league.red_cards import card_phrases, count_of_cards
from grammar.league.shared_clocks import ClockSharing


@dataclass(slots=True)
class LiveRemarks:
    """What a message says of matches in play."""

    text: str
    words: Sequence[Word]
    teams: KnownTeams
    clocks: list[Word]
    cards: list[list[Word]] = field(default_factory=list)  # each phrase
    taken: set[Word] = field(default_factory=set)  # all of it, but for the games' own names

    def added_to(self, matches: Sequence[TypedMatch]) -> list[TypedMatch]:
        clocks = ClockSharing(self.text, self.words, matches).by_game(self.clocks)
        for phrase in self.cards:
            concerned = sum(
                any(self._is_about(phrase, name) for name in matches[index].sides)
                for index in clocks
            )
            if not concerned or (concerned > 1 and not of_kind(phrase, "TEAM")):
                raise Mistake(LeagueMistake.NOT_OF_A_LIVE_MATCH, found=_text_of(phrase))
        return [
            self._live(match, clocks[index]) if index in clocks else match
            for index, match in enumerate(matches)
        ]

    def _is_about(self, cards: Sequence[Word], name: str) -> bool:
        """Those that name no team are about each."""
        meant = set(self.teams.called(name) if name else ())
        named = of_kind(cards, "TEAM")
        return all(meant.intersection(self.teams.called(team.text)) for team in named)

    def _live(self, match: TypedMatch, clock: Word) -> TypedMatch:
        """Chinese verbs have no tense, so there a win may be a lead."""
        is_over = match.form not in (MatchForm.SCORE, MatchForm.DRAW) and clock.text.isascii()
        if is_over or not match.goals:
            raise Mistake(LeagueMistake.MINUTE_WITHOUT_SCORE, found=clock.text)
        own = [
            [phrase for phrase in self.cards if self._is_about(phrase, name)]
            for name in (match.first, match.second)
        ]
        if shared := [phrase for phrase in own[0] if phrase in own[1] and of_kind(phrase, "TEAM")]:
            raise Mistake(LeagueMistake.WHOSE_RED_CARD, found=_text_of(shared[0]))
        first, second = map(count_of_cards, own)
        live = LiveScore(match.goals, read_clock(clock), (first, second))
        return replace(match, form=MatchForm.SCORE, live=live)


def all_clocks(words: Sequence[Word]) -> list[Word]:
    return [clock for line in lines_of(words) for clock in clocks_in(line)]


def live_remarks(text: str, words: Sequence[Word], teams: KnownTeams) -> LiveRemarks:
    """Without a minute there are none."""
    remarks = LiveRemarks(text, words, teams, all_clocks(words))
    if not remarks.clocks:
        return remarks
    for line in lines_of(words):
        phrases, gone = card_phrases(text, line, teams)
        remarks.cards += phrases
        gone.update(word for word in line if word in remarks.clocks)
        remarks.taken |= _with_surroundings(line, gone)
    return remarks


def _with_surroundings(line: Sequence[Word], gone: set[Word]) -> set[Word]:
    """The small words beside them, as in "both at 60'", and brackets that would be left empty."""
    gone = set(gone)
    for in_order, small in (
        (line, ("FILLER", "BOTH")),
        (line[::-1], ("FILLER", "BOTH", "ALL", "EACH", "AT", "VERSUS", "GAMES")),
    ):
        for before, word in pairwise(in_order):
            if (
                before in gone
                and word.kind in small
                and (word.kind != "VERSUS" or before.kind != "MEN")
            ):
                gone.add(word)
    kept = [word for word in line if word not in gone and word.kind != "COMMA"]
    for opening, closing in pairwise(kept):
        if opens_bracket(opening) and closing.kind == "BRACKET":
            gone.update(word for word in line if opening.start <= word.start <= closing.start)
    return gone


def _text_of(words: Sequence[Word]) -> str:
    return " ".join(word.text for word in words)
