"""A what-if: games, runs of results and deductions, and perhaps a question about the outcome.

The clauses of `what_ifs.lark` are taken out of the text, and what is left is read as games.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from core.league.finding import MatchForm, TypedMatch
from core.league.known_teams import KnownTeams
from core.league.mistakes import LeagueMistake
from core.league.statements import Statement, TypedDeduction, TypedName
from core.league.targets import Target
from core.mistakes import Mistake
from grammar.league.clauses import Clause, clauses_in, read_run, target_of
from grammar.league.days import Calendar
from grammar.league.fan_words import (
    fan_words,
    numbers_in,
    of_kind,
    without,
)
from grammar.league.in_play import CARDS, live_remarks
from grammar.league.lexer import Word
from grammar.league.matches import GameReader, TypedGames, parse_games
from grammar.league.negations import refuse_negations
from grammar.league.pronouns import without_pronouns

_OF_DOUBTFUL_WORDS = (LeagueMistake.DOUBTFUL_WORDS, LeagueMistake.NOT_A_FINAL_SCORE)


class Asked(NamedTuple):
    team: TypedName | None  # None for "who"
    target: Target


@dataclass(slots=True)
class TypedWhatIf:
    statements: list[Statement] = field(default_factory=list)  # in the order typed
    asked: list[Asked] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)


def parse_match(text: str, teams: KnownTeams, calendar: Calendar) -> TypedGames:
    """As `parse_games`, and any of them may be in play."""
    words = fan_words(text, teams)
    refuse_negations(text, words)
    remarks = live_remarks(words, teams)
    rest = without(text, remarks.spans)
    with _doubts_explained(teams, was_cut=rest != text):
        games = parse_games(rest if rest.strip() else text, teams, calendar)
    if remarks.clocks:
        _refuse_telling_words(games.unused, teams)
    for unused in games.unused:
        _refuse_cards(unused, teams)
    matches = remarks.added_to(games.matches)
    games.results = [
        result._replace(match=match) for result, match in zip(games.results, matches, strict=True)
    ]
    return games


def parse_what_if(
    text: str, teams: KnownTeams, calendar: Calendar, zones: Iterable[str] = ()
) -> TypedWhatIf:
    words = fan_words(text, teams, zones)
    refuse_negations(text, words)
    clauses = list(clauses_in(text, words, teams))
    rest = without(text, (clause.span for clause in clauses))
    rest = _with_commas(rest, words)
    remarks = live_remarks(fan_words(rest, teams), teams)
    rest = without(rest, remarks.spans)
    with _doubts_explained(teams, was_cut=bool(clauses or remarks.clocks)):
        games = GameReader(teams, calendar).read(rest)
    in_order: list[tuple[int, TypedMatch | Clause]] = [
        *((match.positions.first, match) for match in remarks.added_to(games.matches)),
        *((clause.span[0], clause) for clause in clauses),
    ]
    parts = [one for _, one in sorted(in_order, key=lambda pair: pair[0])]
    what_if = _assembled(text, list(without_pronouns(parts, teams)))
    if not what_if.statements:
        kind = LeagueMistake.UNREADABLE_MATCH if text.strip() else LeagueMistake.NO_MATCH_GIVEN
        raise Mistake(kind, found=text)
    if clauses and games.unused:  # as in "win all but one"
        raise Mistake(LeagueMistake.UNCLEAR_WORDS, found=games.unused[0])
    _refuse_telling_words(games.unused, teams)
    what_if.unused = games.unused
    return what_if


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
        raise


def _refuse_cards(text: str, teams: KnownTeams) -> None:
    """For what is left over. With a minute, they would have been read."""
    if of_kind(fan_words(text, teams), *CARDS):
        raise Mistake(LeagueMistake.NOT_OF_A_LIVE_MATCH, found=text)


def _refuse_telling_words(unused: Iterable[str], teams: KnownTeams) -> None:
    """Beside a result they are chatter. Here they may be one more thing to suppose."""
    for text in unused:
        _refuse_cards(text, teams)
        if of_kind(fan_words(text, teams), "TEAM", "TARGET", "DEDUCT", "ALL", "REST"):
            raise Mistake(LeagueMistake.UNCLEAR_WORDS, found=text)


def _with_commas(text: str, words: Sequence[Word]) -> str:
    """In place of the words that join two games. In 红队如果输给蓝队, 如果 stands within one."""
    joining = of_kind(words, "THEN", "IF")
    text = without(text, ((word.start, word.end) for word in joining))
    within = {
        word
        for before, word, after in zip(words, words[1:], words[2:], strict=False)
        if (before.kind, word.kind, after.kind) == ("TEAM", "IF", "OUTCOME")
    }
    start, end = len(text) - len(text.lstrip()), len(text.rstrip())
    characters = list(text)
    for word in joining:
        if start < word.start < end and word not in within:
            characters[word.start] = ","
    return "".join(characters)


def _assembled(text: str, parts: Sequence[TypedMatch | Clause]) -> TypedWhatIf:
    """A clause that names no team is about the last one spoken of, and a question about them all."""
    what_if = TypedWhatIf()
    subjects: list[TypedName] = []
    spoken_of: dict[str, TypedName] = {}
    questions = []
    for part in parts:
        spoken_of |= {name.text: name for name in subjects}
        if isinstance(part, TypedMatch):
            what_if.statements.append(part)
            is_about_first = part.form is not MatchForm.SCORE
            subjects = [TypedName(part.first, part.positions.first)] if is_about_first else []
            continue
        named = [TypedName(word.text, word.start) for word in of_kind(part.words, "TEAM")]
        if part.rule == "target":
            questions.append((part, named or list(spoken_of.values())))
            subjects = named or subjects
            continue
        subjects = named or subjects
        said = text[slice(*part.span)].strip()
        if not subjects:
            raise Mistake(LeagueMistake.WHOSE_GAMES, found=said)
        for team in subjects:
            if part.rule != "deduction":
                what_if.statements.append(read_run(part.words, team, said, follows_on=not named))
            else:
                (points,) = numbers_in(of_kind(part.words, "COUNT", "NEGATIVE")[0])
                what_if.statements.append(TypedDeduction(team, points))
    for clause, about in questions:
        target = target_of(clause.words[-1])
        if of_kind(clause.asking, "WHO") or not about:
            what_if.asked.append(Asked(None, target))
        else:
            what_if.asked += [Asked(team, target) for team in about]
    return what_if
