"""Who "they" are in "will Reds win the league if they lose to Blues?"."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from core.league.finding import TypedMatch
from core.league.known_teams import KnownTeams
from core.league.mistakes import LeagueMistake
from core.mistakes import Mistake
from grammar.league.clauses import Clause
from grammar.league.fan_words import of_kind
from grammar.vocabulary import words_for
from grammar.vocabulary.patterns import normalised

_PRONOUNS = frozenset(words_for("what_ifs.pronouns"))


def without_pronouns(
    parts: Sequence[TypedMatch | Clause], teams: KnownTeams
) -> Iterator[TypedMatch | Clause]:
    """A pronoun is read only where the message is about one team, besides that game's other side."""

    def is_pronoun(name: str) -> bool:
        return normalised(name) in _PRONOUNS and not teams.is_name(name)

    subjects = {
        tuple(teams.called(name)) or (name,): name
        for part in parts
        for name in _subjects_of(part)
        if not is_pronoun(name)
    }

    def named(name: str, opponent: str) -> str:
        if not is_pronoun(name):
            return name
        meant = [one for key, one in subjects.items() if key != tuple(teams.called(opponent))]
        if len(meant) != 1:
            raise Mistake(LeagueMistake.WHOSE_GAMES, found=name)
        return meant[0]

    for part in parts:
        if isinstance(part, TypedMatch):
            first, second = named(part.first, part.second), named(part.second, part.first)
            yield replace(part, first=first, second=second)
        else:
            yield part


def _subjects_of(part: TypedMatch | Clause) -> list[str]:
    if isinstance(part, TypedMatch):
        return [part.first]
    return [word.text for word in of_kind(part.words, "TEAM")]
