"""What a question is about, from the kinds of word in it, which may come in any order.

A topic needs one of its cues, and lists every kind that may stand beside them. Any other word,
such as a "not", a number or an unknown one, may ask something else, and so there is no answer.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from core.league.rules import RELEGATION_ZONES
from grammar.league.lexer import Word


class Topic(Enum):
    TEAM = auto()
    TARGET = auto()
    ODDS = auto()
    TABLE = auto()
    FIXTURES = auto()
    RESULTS = auto()
    FORM = auto()  # who has done best lately
    GAP = auto()  # in points, as things stand
    FIXTURE = auto()  # with the home side first
    MEETING = auto()  # the next, at either ground
    NEXT_GAME = auto()
    UNCLEAR_WIN = auto()  # a game, or the league
    WHAT_IF = auto()
    ROOT = auto()
    KEY_GAMES = auto()
    TREND = auto()
    CHANGE = auto()  # since some day
    RATINGS = auto()
    COMPARISON = auto()
    RUN_IN = auto()
    TOTAL = auto()  # of points, and what it is worth
    BEYOND = auto()  # the bot has no data for it
    OTHER = auto()  # it may yet be a game


class _Rule(NamedTuple):
    topic: Topic
    teams: Sequence[int]  # how many it may name
    cues: str  # alternatives, each of kinds that are joined by +
    beside: str = ""


# Not words, but what some of them imply: that it is a question, and that it is about the future.
_ASKED, _AHEAD = "asked", "ahead"
_ANYWHERE = {"TEAM", "ASK", "WHO", "ODDS", "LIKELIER", "AND", "TO", "FAN", "WE", _ASKED, _AHEAD}
_ONE_AT_MOST = ("TARGET", "PERIOD", "WEEKDAY", "SINCE", "EXTREME", "GROUND", "GOALS", "TOTAL")
_FEARED = (*RELEGATION_ZONES, "safety", "bottom", "bottom_half")
_LONGEST_QUESTION = 24

_COMING = "GAME GAMES FIXTURES PERIOD WEEKDAY NEXT"
_PAIR = "VERSUS AT HOSTS BETWEEN OR"
_OF_A_GAME = f"{_COMING} GROUND WHEN FAVOURITE SCORELINE GOALS BOTH_SCORE RESULT"
_OF_A_RACE = "TARGET FAVOURITE WIN_IT FINISH POINTS TABLE FATE NEED"
_FOR_ROOTING = f"{_COMING} {_PAIR} TARGET OUTCOME RESULT EXTREME NEED BETTER KEY MOST ALL REST"
_FORECAST = "OUTCOME+asked SCORELINE+ahead RESULT+ahead GOALS BOTH_SCORE"
_HOW_HARD = " ".join(
    f"{judged}+{games}"
    for judged in ("EASY", "HARD", "COMPARE", "BETTER", "EXTREME")
    for games in ("FIXTURES", "GAMES", "REST")
)
_NONE, _ONE, _TWO, _UP_TO_ONE, _SEVERAL = (0,), (1,), (2,), (0, 1), range(2, 7)

# The first that fits is taken.
_RULES = (
    _Rule(Topic.ROOT, range(4), "ROOT NEED+RESULT", _FOR_ROOTING),
    _Rule(Topic.ROOT, _ONE, "NEED+PERIOD NEED+WEEKDAY", f"{_COMING} TARGET"),
    _Rule(Topic.ROOT, _ONE, "EXTREME+RESULT+FIXTURES EXTREME+RESULT+PERIOD", "TARGET"),
    _Rule(Topic.KEY_GAMES, _UP_TO_ONE, "IMPACT+GAME IMPACT+GAMES", f"{_COMING} TARGET MOST"),
    _Rule(Topic.KEY_GAMES, (2, 3), "IMPACT", f"{_COMING} {_PAIR} TARGET RESULT"),
    _Rule(Topic.KEY_GAMES, _UP_TO_ONE, "KEY", f"{_COMING} TARGET RESULT MOST"),
    _Rule(Topic.KEY_GAMES, _ONE, "KEY", "GAME GAMES FIXTURES TARGET REST MOST"),
    _Rule(Topic.RESULTS, _ONE, "IN_FORM", "FORM RESULT PAST SINCE SCORELINE GAMES"),
    _Rule(
        Topic.FORM,
        range(7),
        "IN_FORM FORM+SINCE+EXTREME",
        "SINCE EXTREME BETTER COMPARE OR VERSUS BETWEEN TABLE MOST ALL",
    ),
    _Rule(Topic.RESULTS, _UP_TO_ONE, "FORM", "RESULT PAST SINCE SCORELINE GAMES"),
    _Rule(Topic.RESULTS, _UP_TO_ONE, "LATEST", "PAST"),
    _Rule(
        Topic.RESULTS,
        _TWO,
        "PAST+SCORELINE PAST+RESULT PAST+FORM PAST+WHO",
        "SCORELINE RESULT GAME VERSUS AT BETWEEN",
    ),
    _Rule(Topic.GAP, _ONE, "GAP", "TARGET TABLE POINTS NEED ABOVE BELOW BETWEEN"),
    _Rule(Topic.GAP, _TWO, "GAP", "TABLE POINTS NEED ABOVE BELOW BETWEEN VERSUS"),
    _Rule(
        Topic.CHANGE,
        _UP_TO_ONE,
        "SINCE+TREND SINCE+ODDS SINCE+TARGET SINCE+FAVOURITE SINCE+IMPACT TREND+PERIOD",
        "TREND TARGET FAVOURITE PAST COMPARE BETTER OR MOST IMPACT",
    ),
    _Rule(Topic.TREND, _UP_TO_ONE, "TREND", "TARGET FAVOURITE PAST OR MOST"),
    _Rule(Topic.RUN_IN, _ONE, "HARD+GAME EASY+GAME", "REST"),
    _Rule(Topic.RUN_IN, range(7), _HOW_HARD, "FIXTURES GAMES REST TARGET OR VERSUS BETWEEN ALL"),
    _Rule(
        Topic.TOTAL, _UP_TO_ONE, "TOTAL+ENOUGH TOTAL+asked", "TARGET NEED ENOUGH REACH FINISH FATE"
    ),
    _Rule(Topic.TOTAL, _ONE, "FURTHER+ENOUGH FURTHER+asked", "TARGET ENOUGH REACH FINISH FATE"),
    _Rule(Topic.TARGET, range(4), "TARGET+ALONG+WHO"),
    _Rule(
        Topic.TOTAL,
        _NONE,
        "NEED+TARGET POINTS+TARGET NEED+WIN_IT POINTS+WIN_IT",
        "NEED POINTS ENOUGH FINISH FATE WIN_IT",
    ),
    _Rule(
        Topic.COMPARISON,
        _SEVERAL,
        "TARGET",
        f"{_OF_A_RACE} OR VERSUS BETWEEN COMPARE ABOVE BETTER",
    ),
    _Rule(Topic.COMPARISON, _TWO, "WIN_IT+OR WIN_IT+AND", "OR BETWEEN FAVOURITE"),
    _Rule(
        Topic.COMPARISON,
        _TWO,
        "ABOVE BELOW COMPARE FINISH POINTS TABLE",
        "ABOVE BELOW COMPARE FINISH POINTS TABLE OR VERSUS BETWEEN NEED BETTER",
    ),
    _Rule(
        Topic.COMPARISON,
        _SEVERAL,
        "BETTER RATING EXTREME COMPARE",
        "BETTER RATING EXTREME COMPARE OR VERSUS BETWEEN",
    ),
    _Rule(Topic.RATINGS, _UP_TO_ONE, "RATING", "EXTREME TABLE ALL"),
    _Rule(Topic.RATINGS, _NONE, "EXTREME", "TABLE"),
    _Rule(Topic.MEETING, _TWO, f"{_FORECAST} WIN_IT", f"{_OF_A_GAME} {_PAIR} OUTCOME WIN_IT"),
    _Rule(Topic.MEETING, _TWO, "TEAM", f"{_COMING} {_PAIR} GROUND WHEN FAVOURITE"),
    _Rule(
        Topic.NEXT_GAME,
        _ONE,
        "OUTCOME+asked+NEXT OUTCOME+asked+PERIOD OUTCOME+asked+WEEKDAY OUTCOME+asked+GAME "
        "OUTCOME+asked+FIXTURES SCORELINE+ODDS SCORELINE+ahead+NEXT SCORELINE+ahead+PERIOD "
        "SCORELINE+ahead+GAME GOALS BOTH_SCORE ODDS+GAME",
        "GAME FIXTURES PERIOD WEEKDAY NEXT GROUND OUTCOME SCORELINE GOALS BOTH_SCORE OR",
    ),
    _Rule(Topic.UNCLEAR_WIN, _UP_TO_ONE, "OUTCOME+asked", "NEED"),
    _Rule(
        Topic.FIXTURES, _UP_TO_ONE, f"{_COMING} REST", f"{_COMING} REST WHEN GROUND VERSUS ALL OR"
    ),
    _Rule(Topic.FIXTURES, _UP_TO_ONE, "NEXT+COUNT", f"{_COMING} WHEN GROUND"),
    _Rule(Topic.FIXTURES, _NONE, "OUTCOME+asked FAVOURITE+PERIOD", _COMING),
    _Rule(
        Topic.RESULTS,
        _UP_TO_ONE,
        "RESULT PAST+TEAM SINCE+TEAM PAST+SINCE SCORELINE+SINCE",
        "RESULT PAST SINCE SCORELINE OUTCOME ALL",
    ),
    _Rule(Topic.TARGET, _UP_TO_ONE, "TARGET FAVOURITE WIN_IT", f"{_OF_A_RACE} OR MOST ENOUGH"),
    _Rule(Topic.TARGET, _UP_TO_ONE, "TARGET+MISS", "FINISH FATE"),
    _Rule(Topic.TARGET, _NONE, "TARGET+ABOVE"),
    _Rule(Topic.TEAM, _ONE, "TEAM", "FINISH POINTS TABLE FATE NEED"),
    _Rule(
        Topic.ODDS, _NONE, "ODDS FINISH FATE TABLE+ahead POINTS+ahead", "FINISH TABLE POINTS ALL"
    ),
    _Rule(Topic.TABLE, range(3), "COLUMN", "TABLE BETTER EXTREME COMPARE OR VERSUS MOST"),
    _Rule(Topic.TABLE, _NONE, "TABLE POINTS", "TABLE POINTS ALL MOST"),
)
_HINTS = {
    Topic.ROOT: "ROOT IMPACT",
    Topic.RUN_IN: "EASY HARD",
    Topic.TREND: "TREND SINCE",
    Topic.COMPARISON: "ABOVE BELOW COMPARE BETTER OR",
    Topic.FORM: "IN_FORM",
    Topic.RATINGS: "RATING EXTREME",
    Topic.TARGET: "TARGET",
    Topic.RESULTS: "PAST FORM IN_FORM LATEST RESULT",
    Topic.MEETING: "VERSUS AT HOSTS OUTCOME SCORELINE GOALS",
    Topic.FIXTURES: f"{_COMING} REST WHEN OUTCOME",
    Topic.TABLE: "TABLE GAP",
}


def topic_of(words: Sequence[Word]) -> Topic:
    kinds = _kinds_in(words)
    if "SCORE" in kinds or len(words) > _LONGEST_QUESTION:
        return Topic.OTHER
    if "BEYOND" in kinds or ("WHEN" in kinds and kinds & {"TARGET", "FATE", "WIN_IT"}):
        return Topic.BEYOND
    if _says_two_things(words):
        return Topic.OTHER
    teams = sum(word.kind == "TEAM" for word in words)
    for rule in _RULES:
        allowed = _ANYWHERE.union(rule.beside.split())
        cues = [set(cue.split("+")) for cue in rule.cues.split()]
        if teams in rule.teams and any(cue <= kinds <= cue | allowed for cue in cues):
            return _narrowed(rule.topic, words, kinds)
    return Topic.OTHER


def hinted_topics(words: Sequence[Word]) -> list[Topic]:
    """What a question that has no answer may be near to, from the likeliest."""
    kinds = _kinds_in(words)
    return [topic for topic, cues in _HINTS.items() if kinds.intersection(cues.split())]


def _kinds_in(words: Sequence[Word]) -> set[str]:
    kinds = {word.kind for word in words}
    if kinds & {"ODDS", "LIKELIER"} or any(word.meaning == _AHEAD for word in words):
        kinds.add(_AHEAD)
    if kinds & {"ASK", "WHO", "FAVOURITE", _AHEAD}:
        kinds.add(_ASKED)
    return kinds


def _says_two_things(words: Sequence[Word]) -> bool:
    """Staying up and going down are one question, and so are two words for the title."""
    said = {(word.kind, _gist(word)) for word in words if word.kind in _ONE_AT_MOST}
    return any(count > 1 for count in Counter(kind for kind, _ in said).values())


def _gist(word: Word) -> str:
    if word.meaning in ("", "top", "bottom", "place"):
        return word.text
    return "safety" if word.meaning == "relegation" else word.meaning


def _narrowed(topic: Topic, words: Sequence[Word], kinds: set[str]) -> Topic:
    """For the few whose meaning depends on more than which words there are."""
    match topic:
        case Topic.MEETING:
            return _of_two_teams(words, kinds)
        case Topic.RATINGS if "RATING" not in kinds and _AHEAD in kinds:
            return Topic.OTHER  # "who will be best?"
        case Topic.CHANGE | Topic.TREND if any(word.meaning == _AHEAD for word in words):
            return Topic.OTHER  # "how will the odds change?"
        case Topic.CHANGE if not kinds & {"TREND", "PAST"} and any(map(_is_a_month, words)):
            return Topic.OTHER  # "the title odds in April" may be still to come
        case Topic.COMPARISON if {"TARGET", "FINISH", "ABOVE", "AND"} <= kinds:
            return Topic.OTHER  # "will Reds finish above Blues and go up?"
        case Topic.RESULTS if _AHEAD in kinds or ("OUTCOME" in kinds and "PAST" not in kinds):
            return Topic.OTHER
        case Topic.RESULTS if {"ALL", "PAST"} <= kinds and "RESULT" not in kinds:
            return Topic.OTHER  # "have Reds won them all?"
        case Topic.FORM | Topic.GAP if any(word.meaning == _AHEAD for word in words):
            return Topic.OTHER  # "how far behind will Reds be?"
        case Topic.FORM if any(word.kind == "SINCE" and word.meaning != "lately" for word in words):
            return Topic.OTHER  # form is of the last few games, whatever their days
        case Topic.FIXTURES if _asks_if_it_lasts(words, kinds):
            return Topic.BEYOND
        case Topic.TARGET if "MISS" in kinds and any(word.meaning in _FEARED for word in words):
            return Topic.OTHER  # nobody misses out on going down
        case Topic.TABLE if "COLUMN" in kinds:
            return Topic.OTHER if _AHEAD in kinds else topic
        case Topic.TABLE if "WE" in kinds:
            return Topic.TEAM
        case Topic.TOTAL if "WE" in kinds and not kinds & {"TEAM", "TOTAL"}:
            return Topic.TEAM  # which has to be asked for
    return topic


def _asks_if_it_lasts(words: Sequence[Word], kinds: set[str]) -> bool:
    """As "will it take until the last day?" does, which has no word for games."""
    meanings = {word.meaning for word in words}
    of_games = {"GAME", "GAMES", "FIXTURES", "VERSUS", "WHO", "WHEN", "OUTCOME", "GROUND"}
    return {"last_day", _AHEAD} <= meanings and not kinds & of_games


def _is_a_month(word: Word) -> bool:
    return word.kind == "SINCE" and word.meaning == "month"


def _of_two_teams(words: Sequence[Word], kinds: set[str]) -> Topic:
    outcomes = [word for word in words if word.kind == "OUTCOME"]
    is_a_game = bool(kinds & {"VERSUS", "AT", "HOSTS", "BETWEEN", "GAME", "WHEN", "SCORELINE"})
    if len(outcomes) > 1 and not is_a_game and "OR" not in kinds:
        return Topic.OTHER  # "will Reds win and Blues lose?"
    if "AT" in kinds or "HOSTS" in kinds or "GROUND" in kinds:
        return Topic.FIXTURE
    if "VERSUS" in kinds:
        return Topic.MEETING if kinds & {"WHEN", "NEXT", "PERIOD", "WEEKDAY"} else Topic.FIXTURE
    if is_a_game or not kinds & {"AND", "OR"} or any(one.meaning == "draw" for one in outcomes):
        return Topic.MEETING
    if outcomes:  # "will Reds and Blues win?" is about two games
        return Topic.UNCLEAR_WIN if kinds & {"WHO", "OR"} else Topic.OTHER
    return Topic.OTHER if kinds.intersection(_COMING.split()) else Topic.COMPARISON
