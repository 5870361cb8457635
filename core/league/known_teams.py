"""What a reader of typed lines needs to know of a league: which words name its teams."""

from __future__ import annotations

from functools import cache
from itertools import combinations

from core.league.data import Places, teams_in
from core.league.names import SHORTEST_UNSPACED_PART, in_full, is_nickname, spelling, unspaced
from core.league.rules import fitted_places
from core.league.table import league_table
from core.league.view import LeagueView

_CLOSELY_ALIKE = 0.72


class KnownTeams:
    """It remembers its answers, since a paste names the same teams again and again."""

    def __init__(self, view: LeagueView) -> None:
        self._directory = view.directory
        self._state = view.state
        self._teams = view.state.teams
        in_files = (team for source in view.season.sources for team in teams_in(source.matches))
        self.names = {*self._teams, *in_files, *view.league.aliases, *view.league.renamed}
        self._parts = {part for name in self.names for part in _parts_of(name)}
        self._ends = {end for name in self.names for end in _ends_of(unspaced(name))}
        self.is_name = cache(self._is_name)
        self.called = cache(self._called)

    def _is_name(self, text: str) -> bool:
        """A whole name, in any spelling."""
        return self._directory.name(text) in self._teams

    def _called(self, text: str) -> list[str]:
        """The teams that these words may mean."""
        return self._directory.find(text, self._teams)

    def in_places(self, places: Places) -> list[str]:
        """As things stand. None are where there are groups, or where a tie crosses the line."""
        fitted = fitted_places(places, len(self._teams))
        if not fitted or self._state.groups:
            return []
        rows = league_table(self._state)
        cuts = [cut for cut in (fitted.first - 1, fitted.last) if 0 < cut < len(rows)]
        pairs = [rows[cut - 1 : cut + 1] for cut in cuts]
        if any(
            above.level and below.level and above.points == below.points for above, below in pairs
        ):
            return []
        return [row.team for row in rows[fitted.first - 1 : fitted.last]]

    def resembles(self, text: str) -> bool:
        """Whether it may be a slip for a team's name."""
        return bool(self._directory.suggest(text, self._teams, _CLOSELY_ALIKE))

    def is_part(self, text: str) -> bool:
        """Words that stand together in a name, as "Clear Lake" does in "Clear Lake Rovers".
        A nickname counts as such a part, and so does either end of a Chinese name."""
        is_of_a_name = " ".join(_words_of(text)) in self._parts or unspaced(text) in self._ends
        may_be = is_of_a_name or is_nickname(text)
        return may_be and bool(self.called(text))


def _words_of(name: str) -> list[str]:
    return [in_full(word) for word in spelling(name).split()]


def _ends_of(name: str) -> list[str]:
    lengths = range(SHORTEST_UNSPACED_PART, len(name) + 1)
    return [end for length in lengths for end in (name[:length], name[-length:])]


def _parts_of(name: str) -> list[str]:
    words = _words_of(name)
    return [" ".join(words[start:end]) for start, end in combinations(range(len(words) + 1), 2)]
