"""What a question says beside its topic: the teams, the part of the table, the days and so on."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from core.league.data import Places, Side
from core.league.periods import Period
from core.league.since import Since
from core.league.statements import TypedName
from core.league.strengths import Extreme, Quality
from core.league.targets import Target
from grammar.league.clauses import target_of
from grammar.league.days import month_in, weekday_in
from grammar.league.fan_words import numbers_in, of_kind
from grammar.league.lexer import Word
from grammar.league.question_words import FANS_OWN
from grammar.league.topics import Topic
from grammar.vocabulary.patterns import normalised

_DAYS_IN = {"days": 1, "weeks": 7, "fortnight": 14, "months": 30, "lately": 30}
_SINCE = {
    "round": Since(),
    "this_month": Since(day=1),
    "christmas": Since(month=12, day=25),
    "new_year": Since(month=1, day=1),
}
_PARTING_TWO_SIDES = ("VERSUS", "AT", "HOSTS", "BETWEEN", "OR", "AND", "OUTCOME")
_USUAL_GOAL_LINE = 2


class Total(NamedTuple):
    points: int
    is_further: bool  # on top of those that the team has
    asks_if_enough: bool


@dataclass(frozen=True, slots=True)
class Question:
    topic: Topic
    teams: list[TypedName] = field(default_factory=list)  # some may be no team's
    target: Target | None = None
    unknown: list[TypedName] = field(default_factory=list)
    has_score: bool = False
    period: Period | None = None
    extreme: Extreme | None = None  # as in "the best defence"
    weekday: int | None = None
    since: Since | None = None
    qualities: tuple[Quality, ...] = ()  # those of a team's strength that it names
    next_games: int | None = None  # how many
    ground: Side | None = None  # the first team's, if it is said
    game: list[TypedName] = field(default_factory=list)  # one side or both, beside a fan's own team
    total: Total | None = None
    goal_line: int | None = None  # 2 for "over 2.5 goals"
    both_score: bool = False
    is_missed: bool = False  # it asks for the chance of missing the target
    hardest_first: bool = False  # or the worst
    last_games: int | None = None  # how many results
    is_of_a_lead: bool = False  # it asks how far ahead, rather than how far behind
    asks_if_settled: bool = False
    beyond: str = ""  # a key of `questions.words.beyond`, or "dates"
    is_asked: bool = False  # it is worded as a question
    hints: list[Topic] = field(default_factory=list)


def question_of(topic: Topic, words: Sequence[Word]) -> Question:
    def has(*kinds: str) -> bool:
        return bool(of_kind(words, *kinds))

    def first(kind: str) -> Word | None:
        return next(iter(of_kind(words, kind)), None)

    teams, game = _teams(topic, words), list[Word]()
    if topic in (Topic.ROOT, Topic.KEY_GAMES) and len(teams) > 1:
        teams, game = _own_and_game(words)
        if not teams and (topic is Topic.ROOT or len(game) != 2):
            topic, teams, game = Topic.OTHER, game, []
    is_of_strength = has("RATING", "BETTER", "EXTREME") and (
        topic is Topic.RATINGS or not has("TABLE", "FINISH", "POINTS")
    )
    period, weekday, goals = map(first, ("PERIOD", "WEEKDAY", "GOALS"))
    return Question(
        topic=topic,
        teams=names_of(teams),
        target=_target(topic, words),
        unknown=names_of(of_kind(words, "WORDS", "NOT")),
        has_score=has("SCORE"),
        period=Period(period.meaning) if period else None,
        extreme=_extreme(words),
        weekday=weekday_in(normalised(weekday.text)) if weekday else None,
        since=_since(first("SINCE"), period) if topic is Topic.CHANGE else None,
        qualities=_qualities(words) if is_of_strength else (),
        next_games=_next_games(words),
        ground=_ground(topic, words),
        game=names_of(game),
        total=_total(words),
        goal_line=next(iter(numbers_in(goals)), _USUAL_GOAL_LINE) if goals else None,
        is_missed=has("MISS"),
        both_score=has("BOTH_SCORE"),
        hardest_first=has("HARD") or any(word.meaning == "worst" for word in words),
        last_games=next((numbers_in(word)[0] for word in of_kind(words, "LATEST")), None),
        is_of_a_lead=has("ABOVE") or any(one.meaning == "lead" for one in of_kind(words, "GAP")),
        beyond=next((word.meaning for word in of_kind(words, "BEYOND")), "dates"),
        is_asked=has("ASK", "WHO", "ODDS", "WHEN", "FAVOURITE", "SCORELINE", "GOALS", "BOTH_SCORE"),
    )


def names_of(words: Iterable[Word]) -> list[TypedName]:
    return [TypedName(word.text, word.start) for word in words]


def _teams(topic: Topic, words: Sequence[Word]) -> list[Word]:
    """The home side first, or the one that is to finish higher."""
    teams = of_kind(words, "TEAM")
    if of_kind(words, "ALONG"):  # "who goes down with Reds?" is about the others
        return []
    if topic is Topic.COMPARISON and of_kind(words, "BELOW"):
        return teams[::-1]
    if topic is not Topic.FIXTURE:
        return teams
    for word in of_kind(words, "AT", "HOSTS", "GROUND"):
        if word.kind == "AT":  # the ground's team follows
            at_home = next(team for team in teams if team.start > word.start)
            return sorted(teams, key=lambda team: team != at_home)
        is_of_second = word.start > teams[1].start and not of_kind(words, "OUTCOME", "VERSUS")
        is_at_home = word.meaning != Side.AWAY.value
        return teams if is_at_home != is_of_second else teams[::-1]
    return teams


def _ground(topic: Topic, words: Sequence[Word]) -> Side | None:
    if topic is Topic.FIXTURE:
        return Side.HOME if of_kind(words, "AT", "HOSTS", "GROUND") else None
    return next((Side(word.meaning) for word in of_kind(words, "GROUND")), None)


def _own_and_game(words: Sequence[Word]) -> tuple[list[Word], list[Word]]:
    """Of "Reds fan, do I want Blues or Greens to win?". The first is empty if it is not clear."""
    teams = of_kind(words, "TEAM")
    pairs = [
        [first, second]
        for first, between, second in zip(words, words[1:], words[2:], strict=False)
        if first.kind == second.kind == "TEAM" and between.kind in _PARTING_TWO_SIDES
    ]
    own = [team for team in teams if team.meaning == FANS_OWN]
    if not own and len(teams) == 3 and len(pairs) == 1:
        own = [team for team in teams if team not in pairs[0]]
    if not own:
        beside = (_gains(before, after) for before, after in pairwise(words))
        own = [team for team in beside if team and (len(teams) == 3 or not pairs)]
    own = own if len(own) == 1 else []
    return own, [team for team in teams if team not in own]


def _gains(before: Word, after: Word) -> Word | None:
    """The Reds, in "good for Reds" and in "do Reds want"."""
    if before.meaning == "benefit" and after.kind == "TEAM":
        return after
    return before if before.kind == "TEAM" and after.meaning == "cheer" else None


def _target(topic: Topic, words: Sequence[Word]) -> Target | None:
    for word in of_kind(words, "TARGET"):
        if word.meaning.replace("-", "").isdecimal() and word.meaning != word.text:
            first, _, last = word.meaning.partition("-")
            return Places(int(first), int(last or first))
        return target_of(word)
    races = Topic.TARGET, Topic.TOTAL, Topic.COMPARISON, Topic.CHANGE, Topic.TREND
    is_of_a_race = topic in races
    return "title" if is_of_a_race and of_kind(words, "WIN_IT", "FAVOURITE") else None


def _qualities(words: Sequence[Word]) -> tuple[Quality, ...]:
    named = {word.meaning for word in of_kind(words, "RATING")}
    found = tuple(one for one in (Quality.ATTACK, Quality.DEFENCE) if one.value in named)
    return found or (Quality.OVERALL,)


def _extreme(words: Sequence[Word]) -> Extreme | None:
    for word in of_kind(words, "EXTREME"):
        return Extreme(_qualities(words), is_best=word.meaning == "best")
    return None


def _since(word: Word | None, period: Word | None) -> Since:
    """Without such a word it is "what changed this week?"."""
    if not word:
        days = {Period.TODAY.value: 0, Period.WEEK.value: _DAYS_IN["weeks"]}
        return Since(days.get(period.meaning) if period else None)
    count = sum(numbers_in(word))  # 十二 is ten and two
    if word.meaning in _DAYS_IN:
        return Since(_DAYS_IN[word.meaning] * (count or 1))
    if word.meaning == "month":
        return Since(month=count or (month_in(normalised(word.text)) or 0) + 1, day=1)
    return _SINCE[word.meaning]


def _next_games(words: Sequence[Word]) -> int | None:
    for word in of_kind(words, "COUNT"):
        return numbers_in(word)[0]
    is_one = of_kind(words, "NEXT", "WHEN") and not of_kind(words, "GAMES", "REST")
    return 1 if is_one else None


def _total(words: Sequence[Word]) -> Total | None:
    for word in of_kind(words, "TOTAL", "FURTHER"):
        is_of_a_goal = bool(of_kind(words, "ENOUGH", "TARGET", "FATE"))
        asks_if_enough = is_of_a_goal or not of_kind(words, "REACH")
        return Total(numbers_in(word)[0], word.kind == "FURTHER", asks_if_enough)
    return None
