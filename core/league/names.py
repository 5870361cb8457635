"""Which names mean the same team. Similarity only ever suggests."""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from functools import lru_cache

from core.league.clubs import CLUBS

_AFFIXES = re.compile(
    r"fc|afc|cf|cfc|acf|ac|as|aj|ss|ssc|us|sc|sco|bc|ca|cd|sd|ud|rc|rcd|ogc|osc|hsc|sv|fsv|tsg|vfb|vfl"
    r"|calcio|club|de|the|18[5-9][0-9]|19[0-9][0-9]"
)
_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "ı": "i", "&": " and "})


@lru_cache(maxsize=4096)
def spelling(name: str) -> str:
    """Without case, accents or punctuation."""
    plain = unicodedata.normalize("NFKD", name.casefold().translate(_LETTERS))
    plain = re.sub(r"[\u0300-\u036f.'’]", "", plain)
    return " ".join(re.findall(r"\w+", plain)) or name


@lru_cache(maxsize=4096)
def _bare(name: str) -> str:
    words = re.sub(r"^1 (?=f)", "", spelling(name)).split()
    kept = ["united" if word == "utd" else word for word in words if not _AFFIXES.fullmatch(word)]
    return " ".join(kept or words)


_CLUB_OF = {_bare(name): club for club in CLUBS for name in club}


def short_name(name: str) -> str:
    if len(name) <= 13:
        return name
    if club := _CLUB_OF.get(_bare(name)):
        return club[0]
    return " ".join(word for word in name.split() if not _AFFIXES.fullmatch(spelling(word))) or name


class Directory:
    """Gives every spelling in a league's files an identity, and every identity a name."""

    def __init__(
        self, names: Iterable[str], meetings: Iterable[tuple[str, str]], aliases: Mapping[str, str]
    ) -> None:
        """A team is named by its first spelling in `names` that is not an alias."""
        self._aliases = {spelling(alias): name for alias, name in aliases.items()}
        self._split: set[str] = set()
        self._split = {
            same for a, b in set(meetings) if (same := self.identity(a)) == self.identity(b)
        }
        self._names: dict[str, str] = {}
        self._spellings: dict[str, set[str]] = defaultdict(set)
        for name in sorted(names, key=lambda name: spelling(name) in self._aliases):
            self._names.setdefault(self.identity(name), name)
            self._spellings[self.identity(name)].add(name)

    def identity(self, name: str) -> str:
        target = name
        for _ in range(3):
            target = self._aliases.get(spelling(target), target)
        bare = _bare(target)
        same = _bare(_CLUB_OF[bare][0]) if bare in _CLUB_OF else bare
        # Two teams that play each other are two teams, however alike their names.
        return f"={spelling(name)}" if same in self._split else same

    def name(self, spelled: str) -> str:
        return self._names.get(self.identity(spelled), spelled)

    def find(self, typed: str, teams: Iterable[str]) -> list[str]:
        """The team of that name, or else all whose names hold those words."""
        teams = list(teams)
        if (name := self.name(typed)) in teams:
            return [name]
        words = set(_bare(typed).split())
        return [
            team
            for team in teams
            if any(words <= set(_bare(each).split()) for each in self._known_as(team))
        ]

    def suggest(self, typed: str, teams: Iterable[str], cutoff: float = 0.6) -> list[str]:
        known = {_bare(each): team for team in teams for each in self._known_as(team)}
        near = get_close_matches(_bare(typed), known, 3, cutoff)
        near += [each for each in known if len(typed) > 2 and each.startswith(_bare(typed))]
        return list(dict.fromkeys(known[each] for each in near))[:3]

    def _known_as(self, team: str) -> set[str]:
        return {team, *self._spellings.get(self.identity(team), ()), *_CLUB_OF.get(_bare(team), ())}
