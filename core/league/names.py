"""Which names mean the same team. Similarity only ever suggests."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from difflib import get_close_matches
from functools import cache, lru_cache
from itertools import pairwise

from core.league.clubs import CLUBS, CLUBS_IN, NAMES_FOR_ASKING, UNMISTAKABLE_WORDS, Country

MAX_NAME = 60
LOOSELY_ALIKE = 0.6

_AFFIXES = re.compile(
    r"fc|afc|cf|cfc|acf|ac|as|aj|ss|ssc|us|sc|sco|bc|ca|cd|sd|ud|rc|rcd|ogc|osc|hsc|sv|fsv|tsg|vfb|vfl"
    r"|calcio|club|de|the|18[5-9][0-9]|19[0-9][0-9]"
)
_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "ı": "i", "&": " and "})
_UNSPACED = re.compile("[\u2e80-\U0003ffff]")
_UNSPACED_AFFIXES = re.compile("^a?fc|(?:足球)?(?:俱[乐樂]部|[队隊])$|a?fc$")
SHORTEST_UNSPACED_PART = 2
_SHORT_ENOUGH = 13
_LONGEST_CHAIN = 3  # of aliases of aliases, which may go round in a circle
_A_SLIP_IN_ONE_WORD = 0.85
_MOST_SUGGESTIONS = 3
_SHORTEST_PREFIX = 3
_MEANT_BY_FANS = {"city": "Man City", "united": "Man United"}
_MANY_CLUBS = 8  # too many to share their names with well-known ones by chance


@lru_cache(maxsize=4096)
def spelling(name: str) -> str:
    """Without case, accents or punctuation."""
    plain = unicodedata.normalize("NFKD", name.casefold().translate(_LETTERS))
    plain = re.sub(r"[\u0300-\u036f.'’]", "", plain)
    return " ".join(re.findall(r"\w+", plain)) or name


@lru_cache(maxsize=4096)
def _bare(name: str) -> str:
    """Its spelling without "FC" and the like."""
    words = re.sub(r"^1 (?=f)", "", spelling(name)).split()
    kept = ["united" if word == "utd" else word for word in words if not _AFFIXES.fullmatch(word)]
    return " ".join(kept or words)


@lru_cache(maxsize=4096)
def unspaced(name: str) -> str:
    """A Chinese name without spaces, "FC" or 队. It is empty for a name in another script."""
    if not _UNSPACED.search(name):
        return ""
    whole = spelling(name).replace(" ", "")
    return _UNSPACED_AFFIXES.sub("", whole) or whole


def in_full(word: str) -> str:
    return "reserves" if word in ("res", "reserve") else word


def _words_of(name: str) -> set[str]:
    return set(map(in_full, _bare(name).split()))


_CLUB_OF = {_bare(name): club for club in CLUBS for name in club}
_CLUB_ASKED_FOR = _CLUB_OF | {
    _bare(name): _CLUB_OF[_bare(names[0])] for names in NAMES_FOR_ASKING for name in names
}
_COUNTRY_OF = {_bare(club[0]): country for country, clubs in CLUBS_IN.items() for club in clubs}
_UNMISTAKABLE = {bare for bare in _CLUB_ASKED_FOR if " " in bare or not bare.isascii()}
_UNMISTAKABLE.update(map(_bare, UNMISTAKABLE_WORDS))


def usual_spelling(name: str) -> str:
    """One for all the names of a well-known club. It is right only if the team is that club."""
    bare = _bare(name)
    return _bare(_CLUB_OF[bare][0]) if bare in _CLUB_OF else bare


def is_well_known(name: str) -> bool:
    return _bare(name) in _CLUB_OF


def is_nickname(name: str) -> bool:
    """One by which a well-known club is asked for, though no file would call it that."""
    return _bare(name) in _CLUB_ASKED_FOR and not is_well_known(name)


def country_of_clubs(names: Iterable[str]) -> Country | None:
    """If most of these teams are named as its well-known clubs are."""
    teams = set(map(usual_spelling, names))
    countries = Counter(_COUNTRY_OF[team] for team in teams if team in _COUNTRY_OF)
    return next((country for country, count in countries.items() if 2 * count > len(teams)), None)


def _are_well_known(names: Sequence[str]) -> bool:
    """Whether these are the famous clubs, and not amateurs called Forest, Villa and Rangers."""
    teams = set(map(usual_spelling, names))
    known = teams & _COUNTRY_OF.keys()
    if len(known) >= _MANY_CLUBS:
        return 3 * len(known) >= len(teams)
    sure = known & {usual_spelling(name) for name in names if _bare(name) in _UNMISTAKABLE}
    return 2 * len(known) > len(teams) and 2 * len(sure) > len(known)


def short_name(name: str) -> str:
    if len(name) <= _SHORT_ENOUGH:
        return name
    if _bare(name) in _UNMISTAKABLE and (club := _CLUB_OF.get(_bare(name))):
        return club[0]
    return " ".join(word for word in name.split() if not _AFFIXES.fullmatch(spelling(word))) or name


def _of_same_club(typed: str, teams: Iterable[str]) -> list[str]:
    club = _CLUB_ASKED_FOR.get(_bare(typed))
    return [team for team in teams if club and _CLUB_ASKED_FOR.get(_bare(team)) == club]


def _repeated(keys: Iterable[str]) -> list[str]:
    return [key for key, following in pairwise(sorted(keys)) if key == following]


class Directory:
    """Gives every spelling in a league's files an identity, and every identity a name."""

    def __init__(
        self,
        names: Iterable[str],
        rivals: Iterable[tuple[str, ...]],
        aliases: Mapping[str, str],
        in_known_competition: bool = False,
        renamed: Mapping[str, str] | None = None,
    ) -> None:
        """A team is named by its first spelling in `names` that is not an alias, unless renamed.

        `rivals` are the sides of each match, and the teams of each table.
        """
        names = list(names)
        self._of_famous_clubs = in_known_competition or _are_well_known(names)
        self._usual_teams: dict[str, str] = {}
        self._first_names = {spelling(new): first for new, first in (renamed or {}).items()}
        self._aliases = {spelling(alias): name for alias, name in aliases.items()}
        cached_key = cache(self._key)
        # Two teams that play each other are two teams, however alike their names.
        self._shared_keys = {
            key for teams in set(rivals) for key in _repeated(map(cached_key, teams))
        }
        self._names: dict[str, str] = {}
        self._spellings: dict[str, set[str]] = defaultdict(set)
        for name in sorted(names, key=lambda name: spelling(name) in self._aliases):
            self._names.setdefault(self.identity(name), name)
            self._spellings[self.identity(name)].add(name)
        for name in renamed or ():
            self._names[self.identity(name)] = name
            self._spellings[self.identity(name)].add(name)

    def for_question(self, text: str, teams: Sequence[str]) -> Directory:
        """One that takes a bare "City" as fans mean it, unless the question speaks of another
        City. Nothing is stored on such a guess."""
        directory, words = copy(self), set(spelling(text).split())
        directory._usual_teams = {}
        for word, usual in _MEANT_BY_FANS.items() if self._of_famous_clubs else ():
            others = [team for team in self.find(word, teams) if team != self.name(usual)]
            beside = (typed for typed in words if _bare(typed) != word)
            is_of_another = any(self.with_a_word_like(typed, others) for typed in beside)
            if self.name(usual) in teams and not is_of_another:
                directory._usual_teams[word] = self.name(usual)
        return directory

    def identity(self, name: str) -> str:
        name = self._first_names.get(spelling(name), name)
        key = self._key(name)
        return f"={spelling(name)}" if key in self._shared_keys else key

    def name(self, spelled: str) -> str:
        return self._names.get(self.identity(spelled), spelled)

    def find(self, typed: str, teams: Iterable[str]) -> list[str]:
        """The team of that name, or else all whose names hold those words."""
        teams = list(teams)
        if (name := self.name(typed)) in teams:
            return [name]
        if self._usual_teams and (usual := self._usual_teams.get(_bare(typed), "")) in teams:
            return [usual]
        words = _words_of(typed)
        holding = [
            team for team in teams if any(words <= _words_of(name) for name in self._known_as(team))
        ]
        return (
            holding
            or _of_same_club(typed, filter(self._is_famous, teams))
            or self._holding_unspaced(typed, teams)
        )

    def suggest(self, typed: str, teams: Iterable[str], cutoff: float = LOOSELY_ALIKE) -> list[str]:
        teams = list(teams)
        team_by_name = {_bare(name): team for team in teams for name in self._known_as(team)}
        near = get_close_matches(_bare(typed), team_by_name, _MOST_SUGGESTIONS, cutoff)
        if len(typed) >= _SHORTEST_PREFIX:
            near += [name for name in team_by_name if name.startswith(_bare(typed))]
        suggestions = [*_of_same_club(typed, teams), *(team_by_name[name] for name in near)]
        return list(dict.fromkeys(suggestions))[:_MOST_SUGGESTIONS]

    def with_a_word_like(self, typed: str, teams: Iterable[str]) -> list[str]:
        """As "wheatly" is like a word of Wheatley Old Boys."""
        return [
            team
            for team in teams
            if get_close_matches(_bare(typed), spelling(team).split(), cutoff=_A_SLIP_IN_ONE_WORD)
        ][:_MOST_SUGGESTIONS]

    def _holding_unspaced(self, typed: str, teams: Sequence[str]) -> list[str]:
        """Chinese marks no words, so any two characters or more of a name may stand for it."""
        part = unspaced(typed)
        is_another_club = self._of_famous_clubs and _bare(typed) in _CLUB_ASKED_FOR
        if not part or is_another_club:
            return []
        names = {team: {team, *self._spellings.get(self.identity(team), ())} for team in teams}
        whole = [team for team in teams if part in map(unspaced, names[team])]
        if whole or len(part) < SHORTEST_UNSPACED_PART:
            return whole
        return [team for team in teams if any(part in unspaced(name) for name in names[team])]

    def _key(self, name: str) -> str:
        for _ in range(_LONGEST_CHAIN):
            name = self._first_names.get(spelling(name), name)
            name = self._aliases.get(spelling(name), name)
        return usual_spelling(name) if self._of_famous_clubs else _bare(name)

    def _is_famous(self, team: str) -> bool:
        return self._of_famous_clubs or _bare(team) in _UNMISTAKABLE

    def _known_as(self, team: str) -> set[str]:
        club = _CLUB_OF.get(_bare(team), ()) if self._of_famous_clubs else ()
        return {team, *self._spellings.get(self.identity(team), ()), *club}
