"""What follows /league when it names no subcommand, such as "will Arsenal win the league?"."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import replace

from core.league.known_teams import KnownTeams
from core.league.names import MAX_NAME, spelling
from core.league.statements import TypedName
from grammar.league.fan_words import fan_words, of_kind
from grammar.league.question_parts import Question, names_of, question_of
from grammar.league.question_words import question_words
from grammar.league.topics import Topic, hinted_topics, topic_of
from grammar.text import fold
from grammar.vocabulary.patterns import normalised, patterns_for

__all__ = ["Question", "Topic", "is_of_a_team", "parse_question"]

_LONGEST_OPENING = 2 * MAX_NAME
_SETTLED = re.compile("|".join(patterns_for("questions.settled")))
_NAMES_A_LIST = re.compile(r":(?![0-9])|\n")


def parse_question(
    text: str, teams: KnownTeams, zones: Iterable[str] = (), under: Topic | None = None
) -> Question:
    """`under` is the topic of the subcommand that the text follows."""
    if under and text and teams.called(text):
        return Question(under, [TypedName(text, 0)])
    zones = list(zones)
    supposing = fan_words(text, teams, zones)
    if of_kind(supposing, "IF"):
        return Question(Topic.WHAT_IF, names_of(of_kind(supposing, "TEAM")))
    words = question_words(text, teams, zones, under)
    topic = topic_of(words)
    if topic is Topic.OTHER and under and not of_kind(words, "TEAM"):
        # After a subcommand, a strange word is taken for a team, so that others can be offered.
        as_names = [word._replace(kind="TEAM") if word.kind == "WORDS" else word for word in words]
        if topic_of(as_names) is under:
            return question_of(under, as_names)
    question = question_of(topic, words)
    # A word of what-ifs, such as "deducted", is not unknown.
    strange = of_kind(supposing, "WORDS", "NOT")
    unknown = [
        name
        for name in question.unknown
        if any(
            one.start < name.position + len(name.text) and name.position < one.end
            for one in strange
        )
    ]
    return replace(
        question,
        unknown=unknown,
        hints=hinted_topics(words),
        asks_if_settled=bool(_SETTLED.search(normalised(text))),
    )


def is_of_a_team(whole: str, rest: str, teams: Iterable[str], takes_teams: bool) -> bool:
    """Whether the subcommand that opens `whole` is only the start of a name, as in "New Town".
    `rest` is what follows it. A subcommand that `takes_teams` keeps a rest that names one."""
    subcommand = spelling(whole.removesuffix(rest))
    whole, rest = whole[:_LONGEST_OPENING], rest[:_LONGEST_OPENING]
    names = list(map(spelling, teams))
    starts = [
        " ".join(words[:count])
        for words in map(str.split, names)
        for count in range(1, len(words) + 1)
    ]
    beyond = _opening(whole, starts) - len(subcommand) - 1
    if beyond < 0 or _is_a_list(whole):
        return False
    named_in_rest = _opening(rest, names)
    return (
        named_in_rest < beyond or not named_in_rest or (named_in_rest == beyond and not takes_teams)
    )


def _opening(text: str, names: Iterable[str]) -> int:
    """The length of the longest that it opens with."""
    typed = spelling(text)
    names = filter(typed.startswith, names)
    found = (
        name for name in names if re.match(rf"{re.escape(name)}s?(?:(?<![a-z])|(?![a-z]))", typed)
    )
    return max(map(len, found), default=0)


def _is_a_list(text: str) -> bool:
    """As in "new Town League: Ashby, Brill" and "new Town, Ashby, Brill"."""
    folded = fold(text)
    if "?" in folded:
        return False
    return bool(_NAMES_A_LIST.search(folded)) or ("," in folded and not text[0].isupper())
