"""Which games make up a season, and whether that is known or only assumed."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from core.league.data import Match, RuleChoices, Split, Standing
from core.league.round_robin import even_meetings, meetings_in, pairs_within

USUAL_MEETINGS = 2
MAX_MEETINGS = 10
_STRAY_PAIRS = 2  # a decider or a replayed game does not overturn what is known


class Basis(Enum):
    PRESET = auto()
    RULES = auto()  # that someone set
    FIXTURE_LIST = auto()
    ASSUMED = auto()


@dataclass(frozen=True, slots=True)
class Format:
    basis: Basis
    meetings: int | None  # of each pair, before any split. None if the listed games are all
    most_met: int = 0  # by any pair, in the listed games
    split_is_assumed: bool = False
    groups_are_assumed: bool = False
    opponents_are_guessed: bool = False  # a table does not say who has played whom

    @property
    def is_assumed(self) -> bool:
        return (
            self.basis is Basis.ASSUMED
            or self.split_is_assumed
            or self.groups_are_assumed
            or self.opponents_are_guessed
        )


@dataclass(frozen=True, slots=True)
class Batch:
    """The matches that came in one go."""

    matches: Sequence[Match]
    added_later: bool
    teams: Collection[str]  # that the league had by then


@dataclass(frozen=True, slots=True, kw_only=True)
class KnownGames:
    """What a season's format is told from."""

    tables: Sequence[Sequence[str]]  # the teams of each group, or all of them
    listed: Sequence[Match]  # without those after a split
    batches: Callable[[], Iterable[Batch]]  # not needed where the format is stated
    start: Sequence[Standing]
    has_split: bool  # games after a split are listed


def format_of(known: KnownGames, choices: RuleChoices, of_preset: int | None) -> Format:
    """`of_preset` is how often the teams of a known competition meet."""
    met = _meetings_of_each_pair(known)
    found = Format(Basis.RULES, None, most_met=max(met, default=0))
    if choices.listed_only:
        return found
    stated = choices.meetings or of_preset
    if stated and sum(count > stated for count in met) <= min(_STRAY_PAIRS, len(met) // 10):
        return replace(
            found, basis=Basis.RULES if choices.meetings else Basis.PRESET, meetings=stated
        )
    if (complete := _of_complete_list(known)) >= found.most_met and complete:
        return replace(found, basis=Basis.FIXTURE_LIST, meetings=complete)
    most = min(max(found.most_met, USUAL_MEETINGS), MAX_MEETINGS)
    return replace(found, basis=Basis.ASSUMED, meetings=most)


def games_of_each(start: Sequence[Standing], listed: Sequence[Match]) -> Counter[str]:
    """Those in a loaded table, and those listed beside it."""
    games = Counter({standing.team: standing.played for standing in start})
    games.update(team for match in listed for team in match.sides)
    return games


def _meetings_of_each_pair(known: KnownGames) -> list[int]:
    """A table only says how often each team has met its rivals at the least."""
    if known.start:
        games = games_of_each(known.start, known.listed)
        return [
            -(-games[team] // max(len(teams) - 1, 1)) for teams in known.tables for team in teams
        ]
    met = meetings_in(known.listed)
    return [met[pair] for pair in pairs_within(known.tables)]


def _of_complete_list(known: KnownGames) -> int:
    """How often every pair meets in a complete fixture list, or 0 if there is none."""
    if known.has_split:  # so all that comes before it has been listed
        return even_meetings(meetings_in(known.listed), known.tables)
    complete = [0]
    for batch in known.batches():
        if any(map(_is_to_come, batch.matches)):
            meetings = _even_meetings(_without_late_teams(known, batch), batch)
            if meetings >= USUAL_MEETINGS or not batch.added_later:
                complete.append(meetings)
    return max(complete)


def _without_late_teams(known: KnownGames, batch: Batch) -> KnownGames:
    """A few do not change how often teams meet. Many show that the list was only a beginning."""
    tables = [[team for team in teams if team in batch.teams] for teams in known.tables]
    early, everyone = sum(map(len, tables)), sum(map(len, known.tables))
    return replace(known, tables=tables) if 2 * (everyone - early) < early else known


def _is_to_come(match: Match) -> bool:
    return not (match.is_settled or match.postponed)


def _even_meetings(known: KnownGames, batch: Batch) -> int:
    if not known.start:
        return even_meetings(meetings_in(batch.matches), known.tables)
    games = games_of_each(known.start, [match for match in batch.matches if not match.goals])
    rounds = {
        divmod(games[team], max(len(teams) - 1, 1)) for teams in known.tables for team in teams
    }
    meetings, over = rounds.pop()
    return 0 if rounds or over else meetings


def alternatives(assumed: Format, split: Split | None) -> list[RuleChoices]:
    """What the format is likely to be, starting with what was assumed."""
    meetings = assumed.meetings or USUAL_MEETINGS
    if assumed.split_is_assumed and split:
        return [RuleChoices(meetings=meetings, split=each) for each in split.with_each_halving()]
    if assumed.basis is not Basis.ASSUMED:
        return [RuleChoices(listed_only=True)] if assumed.opponents_are_guessed else []
    likely = [meetings, *([1] if assumed.most_met <= 1 else []), min(meetings + 1, MAX_MEETINGS)]
    return [
        *(RuleChoices(meetings=count) for count in dict.fromkeys(likely)),
        *([RuleChoices(listed_only=True)] if assumed.most_met else []),
    ]
