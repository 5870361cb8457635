"""The games of a what-if that its own clauses do not cover, read as results are."""

from __future__ import annotations

import datetime as dt
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from core.league.finding import TypedMatch
from core.league.known_teams import KnownTeams
from core.league.mistakes import LeagueMistake
from core.mistakes import Mistake
from grammar.league.days import Calendar
from grammar.league.fan_words import fan_words, of_kind, without
from grammar.league.in_play import LiveRemarks
from grammar.league.lexer import Word
from grammar.league.matches import GameReader, parse_games
from grammar.league.negations import refuse_negations
from grammar.league.red_cards import CARDS
from grammar.league.sayings import Clause, Saying
from grammar.league.supposed_words import MARKS, phrases_of, supposed_words

_OF_DOUBTFUL_WORDS = (LeagueMistake.DOUBTFUL_WORDS, LeagueMistake.NOT_A_FINAL_SCORE)
_TELLING = ("TEAM", "TARGET", "DEDUCT", "ALL", "REST", "BACK", "OUTCOME")
_NEVER_OF_A_NAME = (*_TELLING[1:], "NEXT", "LAST", "POINTS", "GAMES", "HEDGE", "MORE", "ANY")


def plain_match(
    text: str, words: Sequence[Word], teams: KnownTeams, calendar: Calendar
) -> tuple[list[TypedMatch], list[str]]:
    """Of a message with no minute."""
    refuse_negations(text, fan_words(text, teams))
    _refuse_a_standing(words, LeagueMistake.NOT_OF_A_LIVE_MATCH)
    with _doubts_explained(teams, was_cut=False):
        games = parse_games(text, teams, calendar)
    for unused in games.unused:
        _refuse_cards(unused, teams)
    return games.matches, games.unused


def is_a_result(text: str, teams: KnownTeams, today: dt.date) -> bool:
    """Whether `/league result` would read it, as it would not "Reds lose 1-0 at Anfield"."""
    try:
        matches = parse_games(text, teams, Calendar(today)).matches
    except Mistake:
        return False
    return all(teams.called(name) for match in matches for name in match.sides)


def plain_games(
    text: str,
    all_words: Sequence[Word],
    words: Sequence[Word],
    remarks: LiveRemarks,
    calendar: Calendar,
    is_beside_more: bool,
) -> tuple[list[Clause], list[str]]:
    """Of those `words` alone. Also what was not used."""
    teams = remarks.teams
    rest = _text_of(text, all_words, words, remarks.taken)
    refuse_negations(text, fan_words(rest, teams))
    is_live = bool(remarks.clocks)
    _refuse_a_standing(
        words, LeagueMistake.UNCLEAR_WORDS if is_live else LeagueMistake.NOT_OF_A_LIVE_MATCH
    )
    with _doubts_explained(teams, was_cut=is_beside_more or is_live):
        try:
            games = GameReader(teams, calendar).read(rest)
        except Mistake as mistake:
            if mistake.kind is not LeagueMistake.UNREADABLE_MATCH:
                raise
            found = str(mistake.values["found"]).strip(" ,，?？")
            raise Mistake(LeagueMistake.CANNOT_SUPPOSE, found=found) from mistake
    if is_beside_more and games.unused:  # as in "win all, bar the derby"
        raise Mistake(LeagueMistake.UNCLEAR_WORDS, found=games.unused[0])
    if games.matches:
        _refuse_telling_words(games.unused, teams)
    return [_as_clause(text, match, words, teams) for match in games.matches], games.unused


def _text_of(text: str, all_words: Sequence[Word], words: Sequence[Word], taken: set[Word]) -> str:
    """With spaces in place of the others, and commas in place of the words that join two games."""
    own = set(words)
    spans = []
    for phrase in phrases_of(all_words, "AND"):
        is_needed = any(word in own for word in phrase if word.kind not in (*MARKS, "AND"))
        for word in phrase:
            is_filler = word.kind == "FILLER" and not word.meaning and word not in taken
            is_kept = word.kind not in ("IF", "THEN") and (word in own or (is_filler and is_needed))
            if not is_kept:
                spans.append((word.start, word.end))
    rest = without(text, spans)
    start, end = len(rest) - len(rest.lstrip()), len(rest.rstrip())
    characters = list(rest)
    for word in of_kind(words, "IF", "THEN"):
        if start < word.start < end:
            characters[word.start] = ","
    return "".join(characters)


def _as_clause(text: str, match: TypedMatch, words: Sequence[Word], teams: KnownTeams) -> Clause:
    start, end = match.positions.first, match.positions.first + len(match.first)
    for name, position in zip((match.first, match.second), match.positions[1:], strict=True):
        inside = [
            word for word in words if position < word.end and word.start < position + len(name)
        ]
        is_telling = any(word.kind in _NEVER_OF_A_NAME for word in inside)
        has_figure = any(map(str.isdecimal, name)) and not of_kind(inside, "TEAM")
        if (is_telling or has_figure) and not teams.called(name):
            raise Mistake(LeagueMistake.CANNOT_SUPPOSE, found=match.line)  # and no misspelt team
    pronouns = [word for word in of_kind(words, "PRONOUN", "WE") if word[1:3] == (start, end)]
    subjects = pronouns or [Word("TEAM", start, end, match.first)]
    return Clause(Saying(text, subjects, "BREAK"), subjects, match, is_game=True)


def _refuse_a_standing(words: Sequence[Word], kind: LeagueMistake) -> None:
    """ "Reds 1-0 down to Blues" is no final score."""
    for phrase in phrases_of(words):
        for word in of_kind(phrase, "STANDING") if of_kind(phrase, "SCORE") else []:
            unknown = of_kind(phrase, "WORDS") if kind is LeagueMistake.UNCLEAR_WORDS else []
            raise Mistake(kind, found=(unknown or [word])[0].text)


@contextmanager
def _doubts_explained(teams: KnownTeams, was_cut: bool) -> Iterator[None]:
    """Without offering the bare game, which would lose the minute and all else that was cut."""
    try:
        yield
    except Mistake as mistake:
        if mistake.kind not in _OF_DOUBTFUL_WORDS:
            raise
        found = str(mistake.values["found"])
        if was_cut:
            raise Mistake(LeagueMistake.UNCLEAR_WORDS, found=found) from mistake
        if found.isdecimal():
            raise Mistake(LeagueMistake.BAD_MINUTE, found=found) from mistake
        _refuse_cards(found, teams)
        if of_kind(supposed_words(found, teams), *_TELLING, "HEDGE", "COUNT"):
            raise Mistake(LeagueMistake.UNCLEAR_WORDS, found=found) from mistake
        raise


def _refuse_cards(text: str, teams: KnownTeams) -> None:
    """For what is left over. With a minute, they would have been read."""
    if of_kind(supposed_words(text, teams), *CARDS):
        raise Mistake(LeagueMistake.NOT_OF_A_LIVE_MATCH, found=text)


def _refuse_telling_words(unused: Iterable[str], teams: KnownTeams) -> None:
    """Beside a result they are chatter. Here they may be one more thing to suppose."""
    for text in unused:
        _refuse_cards(text, teams)
        if of_kind(supposed_words(text, teams), *_TELLING):
            raise Mistake(LeagueMistake.UNCLEAR_WORDS, found=text)
