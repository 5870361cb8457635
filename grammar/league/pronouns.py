"""Whom each clause is about, such as "they" in "will Reds go up if they lose to Blues?"."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from core.league.data import Side
from core.league.finding import MatchForm, TypedMatch
from core.league.known_teams import KnownTeams
from core.league.mistakes import LeagueMistake
from core.league.statements import Denied, Extent, Statement, TypedName, TypedRun
from core.mistakes import Mistake
from grammar.league.fan_words import of_kind
from grammar.league.lexer import Word
from grammar.league.sayings import Clause


class Subjects:
    """A pronoun is read only where it can mean one team, besides that game's other side."""

    def __init__(
        self,
        clauses: Sequence[Clause],
        beside: Sequence[Word],
        words: Sequence[Word],
        teams: KnownTeams,
    ) -> None:
        """`beside` are the teams that are named outside the clauses. Only they can be "we"."""
        self._clauses = clauses
        self._teams = teams
        self._beside = beside
        self._named = [
            *beside,
            *(word for one in clauses for word in of_kind(one.subjects, "TEAM")),
        ]
        self._pronouns = {(word.start, word.text): word for word in of_kind(words, "PRONOUN", "WE")}
        self.spoken_of: dict[str, TypedName] = {}  # as more than the first name of a score

    def statements(self) -> Iterator[Statement]:
        """A clause that names no team is about the last one spoken of."""
        latest: list[TypedName] = []
        for index, clause in enumerate(self._clauses):
            statement = clause.statement
            if isinstance(statement, Mistake):
                raise statement
            match = statement.match if isinstance(statement, Denied) else statement
            other = match.second if isinstance(match, TypedMatch) else ""
            own = [self._meant(word, other) for word in clause.subjects]
            follows_on = bool(latest) and (
                not own
                or own == latest
                or (clause.saying.mark == "THEN" and self._are_same(own[0].text, latest[0].text))
            )
            hosts = of_kind(clause.saying.words, "VENUE")
            is_level = isinstance(match, TypedMatch) and match.goals and len(set(match.goals)) == 1
            if hosts and is_level and not (own or latest or other):  # 1-1 at Anfield
                own = [TypedName(hosts[0].meaning, hosts[0].start)]
            if not own and not latest:
                own = [self._only(self._beside if not index else [], other, clause.saying.text)]
            latest = own or latest
            for team in latest:
                yield self._about(team, statement, clause, follows_on)
            if isinstance(match, TypedMatch) and match.form is MatchForm.SCORE and match.second:
                latest = []
            self.spoken_of |= {name.text: name for name in latest}

    def _about(
        self, team: TypedName, statement: Statement, clause: Clause, follows_on: bool
    ) -> Statement:
        if isinstance(statement, Denied):
            return Denied(self._game_of(team, statement.match, clause))
        if isinstance(statement, TypedMatch):
            return self._game_of(team, statement, clause)
        if not isinstance(statement, TypedRun):
            return statement._replace(team=team)
        is_the_rest = follows_on and statement.extent is Extent.ALL  # "lose to Blues then win out"
        extent = Extent.REST if is_the_rest and not statement.count else statement.extent
        return replace(statement, team=team, extent=extent, follows_on=follows_on)

    def _game_of(self, team: TypedName, match: TypedMatch, clause: Clause) -> TypedMatch:
        second = TypedName(match.second, match.positions.second)
        if pronoun := self._pronouns.get((second.position, second.text)):
            second = self._meant(pronoun, team.text)
        ground = match.ground
        for venue in of_kind(clause.saying.words, "VENUE"):
            ground = Side.HOME if self._is_host(venue, team.text) else Side.AWAY
            if ground is Side.AWAY and second.text and not self._is_host(venue, second.text):
                raise Mistake(LeagueMistake.UNCLEAR_WORDS, found=venue.text)
            if ground is Side.AWAY:
                second = TypedName(venue.meaning, venue.start)
        positions = match.positions._replace(first=team.position, second=second.position)
        return replace(
            match, first=team.text, second=second.text, ground=ground, positions=positions
        )

    def _is_host(self, venue: Word, name: str) -> bool:
        return self._teams.called(venue.meaning)[0] in self._teams.called(name)

    def _are_same(self, one: str, other: str) -> bool:
        return bool(one and other) and self._key(one) == self._key(other)

    def _key(self, name: str) -> tuple[str, ...]:
        return tuple(self._teams.called(name)) or (name,)

    def _meant(self, word: Word, opponent: str) -> TypedName:
        if word.kind == "TEAM":
            return TypedName(word.text, word.start)
        return self._only(self._beside if word.kind == "WE" else self._named, opponent, word.text)

    def _only(self, names: Iterable[Word], opponent: str, said: str) -> TypedName:
        meant = {
            self._key(one.text): one for one in names if not self._are_same(one.text, opponent)
        }
        if len(meant) != 1:
            raise Mistake(LeagueMistake.WHOSE_GAMES, found=said)
        (name,) = meant.values()
        return TypedName(name.text, name.start)
