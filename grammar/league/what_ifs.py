"""A what-if: games, runs of results and deductions, and perhaps a question about the outcome.

The question, the minutes and the cards are taken out, and the rest is covered with clauses. Where
that leaves words over, the games are read as results are, which allows for dates and pasted chat.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import NamedTuple

from core.league.finding import TypedMatch
from core.league.known_teams import KnownTeams
from core.league.mistakes import LeagueMistake
from core.league.statements import Statement, TypedName
from core.league.targets import Target
from core.mistakes import Mistake
from grammar.league.clauses import cover
from grammar.league.days import Calendar
from grammar.league.doubts import raises_doubt
from grammar.league.fan_words import ASKING, of_kind
from grammar.league.follow_ups import FollowUp, follow_ups
from grammar.league.in_play import LiveRemarks, all_clocks, live_remarks
from grammar.league.lexer import Word
from grammar.league.plain_games import plain_games, plain_match
from grammar.league.pronouns import Subjects
from grammar.league.sayings import Clause
from grammar.league.supposed_words import MARKS, is_conditional, supposed_words
from grammar.league.teams_by_place import with_teams_by_place


class Asked(NamedTuple):
    team: TypedName | None  # None for "who"
    target: Target | None  # None for whatever that team is playing for


@dataclass(slots=True)
class TypedWhatIf:
    statements: list[Statement] = field(default_factory=list)  # in the order typed
    asked: list[Asked] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)
    unanswered: list[str] = field(default_factory=list)  # questions
    is_plainly_supposed: bool = False  # it has an "if", or asks what follows for the table
    may_ask_whether: bool = False  # as 红队全胜的概率 does
    has_only_a_lead: bool = False  # as in "a goal down", for which a score stands in

    @property
    def matches(self) -> list[TypedMatch]:
        return [one for one in self.statements if isinstance(one, TypedMatch)]


def parse_match(text: str, teams: KnownTeams, calendar: Calendar) -> TypedWhatIf:
    """It holds only games, of which any may be in play."""
    words = supposed_words(text, teams)
    if not all_clocks(words):
        matches, unused = plain_match(text, words, teams, calendar)
        return TypedWhatIf(list(matches), unused=unused)
    typed = parse_what_if(text, teams, calendar)
    if len(typed.matches) < len(typed.statements):
        raise Mistake(LeagueMistake.ONE_MATCH_ONLY)
    return typed


def has_a_condition(text: str, teams: KnownTeams) -> bool:
    words = supposed_words(text, teams)
    is_told = of_kind(words, "OUTCOME", "SCORE", "DEDUCT", "BACK")
    return bool(is_told) and is_conditional(word for word in words if word.kind != "WHAT_THEN")


def parse_what_if(
    text: str, teams: KnownTeams, calendar: Calendar, zones: Iterable[str] = ()
) -> TypedWhatIf:
    if not text.strip():
        raise Mistake(LeagueMistake.NO_MATCH_GIVEN)
    all_words = with_teams_by_place(text, supposed_words(text, teams, zones), teams)
    questions = list(follow_ups(all_words, is_live=bool(all_clocks(all_words))))
    asking = {word for question in questions for word in question.words}
    fans = list(_fans(all_words))
    aside = asking | {word for phrase in fans for word in phrase}
    words = [word for word in all_words if word not in aside]
    remarks = live_remarks(text, words, teams)
    told = [word for word in words if word not in remarks.taken and word.kind != "FILLER"]
    clauses, speakers, unused = _clauses(text, all_words, told, remarks, calendar)
    if not clauses:
        raise Mistake(LeagueMistake.CANNOT_SUPPOSE, found=text)

    beside = [*of_kind(sorted(aside, key=lambda word: word.start), "TEAM"), *speakers]
    subjects = Subjects(clauses, beside, all_words, teams)
    statements = list(subjects.statements())
    timed = iter(remarks.added_to([one for one in statements if isinstance(one, TypedMatch)]))
    own_teams = [_name(word) for phrase in fans for word in of_kind(phrase, "TEAM")]
    own_teams += map(_name, speakers)
    asked = [one for question in questions for one in _asked(question, own_teams, subjects)]
    of_prospects = [one for one in questions if _is_of_prospects(one, all_words)]
    asked += [
        Asked(team, None)
        for question in of_prospects
        if question.is_answered and not question.targets and not of_kind(question.words, "TEAM")
        for team in _about(question, own_teams, subjects)
    ]
    return TypedWhatIf(
        statements=[next(timed) if isinstance(one, TypedMatch) else one for one in statements],
        asked=list(dict.fromkeys(asked or (Asked(team, None) for team in own_teams))),
        unused=unused,
        unanswered=[_quoted(text, one, all_words) for one in questions if not one.is_answered],
        is_plainly_supposed=(
            is_conditional(all_words) or any(one.target for one in asked) or bool(of_prospects)
        ),
        has_only_a_lead=any(word.meaning.strip("0") for word in of_kind(all_words, "SCORE")),
        may_ask_whether=bool(questions or of_kind(all_words, "QUERY")),
    )


def _is_of_prospects(question: FollowUp, words: Sequence[Word]) -> bool:
    """Such as "is it over?", which beside a match in play is about that match."""
    if all_clocks(words):
        return False
    if of_kind(words, "ALL", "REST") and (question.has("feasible") or question.has("prospects")):
        return True
    before = [word for word in words[: words.index(question.words[0])] if word.kind != "FILLER"]
    stands_apart = is_conditional(words) or bool(of_kind(before[-1:], *MARKS))
    return question.has("prospects") and stands_apart and bool(of_kind(question.words, *ASKING))


def _quoted(text: str, question: FollowUp, words: Sequence[Word]) -> str:
    """With the fillers that end it, which may be part of its last word, as in 降级区."""
    last = question.words[-1]
    fillers = takewhile(lambda word: word.kind == "FILLER", words[words.index(last) + 1 :])
    return text[question.words[0].start : [last, *fillers][-1].end]


def _name(word: Word) -> TypedName:
    return TypedName(word.text, word.start)


def _fans(words: Sequence[Word]) -> Iterator[list[Word]]:
    """As in "Reds fan here"."""
    seen = [word for word in words if word.kind != "FILLER"]
    for place, word in enumerate(seen):
        if word.kind == "FAN":
            names = of_kind(seen[place - 1 : place], "TEAM") or of_kind(
                seen[place + 1 :][:1], "TEAM"
            )
            yield [word, *names]


def _clauses(
    text: str,
    all_words: Sequence[Word],
    told: Sequence[Word],
    remarks: LiveRemarks,
    calendar: Calendar,
) -> tuple[list[Clause], list[Word], list[str]]:
    """Also the teams that are named only to say who "we" are, and what was not used."""
    clauses, left_over = cover(text, told, is_live=bool(remarks.clocks))
    remarking = list(_remarking(clauses, told, remarks.teams))
    needs_a_name = of_kind(told, "WE") or (clauses and not clauses[0].subjects)
    speakers = left_over if needs_a_name and [word.kind for word in left_over] == ["TEAM"] else []
    chatter = _chatter(left_over) if remarks.clocks and clauses else None
    if not remarking and (left_over == speakers or chatter):
        return clauses, speakers, chatter or []
    kept = [clause for clause in clauses if not clause.is_game and clause not in remarking]
    own = {word for clause in kept for word in clause.saying.words}
    rest = [word for word in told if word not in own]
    games, unused = plain_games(text, all_words, rest, remarks, calendar, is_beside_more=bool(kept))
    return sorted([*kept, *games], key=lambda clause: clause.saying.words[0].start), [], unused


def _remarking(
    clauses: Sequence[Clause], told: Sequence[Word], teams: KnownTeams
) -> Iterator[Clause]:
    """Those that may only say more of a game before them, as in "Reds v Blues, Reds win"."""
    first_named: dict[str, int] = {}
    for word in of_kind(told, "TEAM"):
        for team in teams.called(word.text):
            first_named.setdefault(team, word.start)
    for clause in clauses:
        saying, names = clause.saying, of_kind(clause.subjects, "TEAM")
        if not clause.is_bare or saying.mark in ("THEN", "IF"):
            continue
        start = saying.words[0].start
        meant = [team for name in names for team in teams.called(name.text)]
        follows_nothing = not clause.subjects and saying.mark != "AND" and clause is not clauses[0]
        if follows_nothing or any(first_named.get(team, start) < start for team in meant):
            yield clause


def _chatter(left_over: Sequence[Word]) -> list[str] | None:
    """Unknown words between marks, beside a match in play."""
    is_harmless = all(word.kind == "WORDS" and not raises_doubt(word.text) for word in left_over)
    return [word.text for word in left_over] if is_harmless else None


def _about(
    question: FollowUp, own_teams: Sequence[TypedName], subjects: Subjects
) -> list[TypedName]:
    """One that names no team is about all that were spoken of, and "we" are the asker's own."""
    about = list(map(_name, of_kind(question.words, "TEAM")))
    if not about and not question.asks_who:
        is_of_us = of_kind(question.words, "WE")
        about = list(own_teams if is_of_us else subjects.spoken_of.values()) or list(own_teams)
    return about


def _asked(
    question: FollowUp, own_teams: Sequence[TypedName], subjects: Subjects
) -> Iterator[Asked]:
    about = _about(question, own_teams, subjects)
    for target in question.targets:
        yield from [Asked(team, target) for team in about] or [Asked(None, target)]
    if not question.targets and question.is_answered:
        yield from (Asked(_name(word), None) for word in of_kind(question.words, "TEAM"))
