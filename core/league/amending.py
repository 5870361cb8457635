"""Bring a season into line with an edited list of its games."""

from __future__ import annotations

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from core.league.data import EnteredResult, League, Match, Source
from core.league.fixtures import Sides
from core.league.round_robin import Pair
from core.league.view import LeagueView

_SOURCE_NAME = "edited games"

_NOT_IN_THE_LIST = ("xg", "shots", "on_target", "implied", "market", "after_split")


class Amendment(NamedTuple):
    old: Match | None  # None if the game was added
    new: Match | None  # None if it was deleted


class Amended(NamedTuple):
    league: League
    amendments: list[Amendment]


def amended(
    view: LeagueView, shown: Sequence[Match], edited: Sequence[Match], today: dt.date
) -> Amended:
    """`shown` is how the view's fixtures read, one for one, before anyone edited them.

    A new result is entered as if it were typed, so that a complete fixture list stays one.
    """
    games, before, after = map(_by_sides, (view.fixtures.matches, shown, edited))
    of_files = _by_sides(view.season.matches)
    amendments = []
    changed: dict[Sides, list[Amendment]] = {}
    for sides in before | after:
        paired = _paired(before[sides], after[sides])
        amendments += [pair for pair in paired if pair.old != pair.new]
        changed[sides] = paired
    to_relist = {frozenset(_game(found).sides) for found in amendments if not _is_result(found)}

    listed: list[Match] = []
    entered: list[EnteredResult] = []
    for sides, paired in changed.items():
        if frozenset(sides) in to_relist:
            relisted = _relisted(paired, games[sides], of_files[sides])
            for meeting, (game, is_entered) in enumerate(relisted):
                listed.append(_as_fixture(game) if is_entered else game)
                entered += [_entry(game, meeting, today)] if is_entered else []
        else:
            entered += [
                _entry(new, meeting, today)
                for meeting, (old, new) in enumerate(paired)
                if new and new != old
            ]
    league = _with_entries(view, entered, to_relist) if amendments else view.league
    return Amended(_with_listed(view, league, listed, to_relist), amendments)


def results_lost(old: LeagueView, new: LeagueView, amendments: Iterable[Amendment]) -> int:
    """How many results the list never had, such as those entered since it was made."""
    known: Counter[tuple[object, ...]] = Counter(
        (match.sides, match.goals) for match in new.fixtures.matches
    )
    known.update((match.sides, match.goals) for match, _ in amendments if match)
    had: Counter[tuple[object, ...]] = Counter(
        (tuple(map(new.directory.name, match.sides)), match.goals)
        for match in old.fixtures.matches
        if match.goals
    )
    return (had - known).total()


def _by_sides(matches: Iterable[Match]) -> defaultdict[Sides, list[Match]]:
    found = defaultdict(list)
    for match in matches:
        found[match.sides].append(match)
    return found


def _game(amendment: Amendment) -> Match:
    game = amendment.new or amendment.old
    assert game
    return game


def _paired(before: Sequence[Match], after: Sequence[Match]) -> list[Amendment]:
    """The meetings at one ground in their old order, whatever order the list is in, then any new."""
    spare = list(after)
    partners: dict[int, Match] = {}
    likenesses: tuple[Callable[[Match], object], ...] = (
        lambda match: match,
        lambda match: match.date,
        lambda match: match.goals,
        lambda match: None,
    )
    for likeness in likenesses:
        for index, old in enumerate(before):
            alike = (new for new in spare if likeness(new) == likeness(old))
            if index not in partners and (new := next(alike, None)):
                partners[index] = new
                spare.remove(new)
    # A result that is added below the list is that of a game still to play, if there is one.
    for index, old in enumerate(before):
        result = next((new for new in spare if new.is_settled), None)
        if result and not old.is_settled and partners.get(index) == old:
            partners[index] = replace(result, date=result.date or old.date)
            spare.remove(result)
    kept = [Amendment(old, partners.get(index)) for index, old in enumerate(before)]
    return kept + [Amendment(None, new) for new in spare]


def _can_be_entered(match: Match) -> bool:
    return match.awarded == bool(match.forfeited_by)


def _is_result(amendment: Amendment) -> bool:
    old, new = amendment
    if not old or not new or old.date != new.date:
        return False
    is_back_on = old.postponed and not new.is_settled
    return _can_be_entered(new) and not is_back_on


def _relisted(
    paired: Sequence[Amendment], games: Sequence[Match], of_files: Sequence[Match]
) -> Iterable[tuple[Match, bool]]:
    """Each game that stays, and whether its result stands apart from a file's fixture."""
    for index, (old, new) in enumerate(paired):
        if not new:
            continue
        game = games[index] if old else new
        if old and new != old:
            game = replace(new, **{name: getattr(game, name) for name in _NOT_IN_THE_LIST})
        was_fixture = index < len(of_files) and not of_files[index].is_settled
        yield game, was_fixture and game.is_settled and _can_be_entered(game)


def _as_fixture(match: Match) -> Match:
    return replace(match, goals=None, awarded=False, forfeited_by=None, void=False)


def _entry(match: Match, meeting: int, today: dt.date) -> EnteredResult:
    return EnteredResult(
        *match.sides,
        meeting,
        match.goals,
        match.date or today,
        match.forfeited_by,
        match.void,
        is_dated=bool(match.date),
    )


def _with_entries(view: LeagueView, entered: list[EnteredResult], relisted: set[Pair]) -> League:
    name = view.directory.name
    entries = {
        (name(old.home), name(old.away), old.meeting): old
        for old in view.edits.results
        if frozenset((name(old.home), name(old.away))) not in relisted
    }
    # A correction keeps its turn, which tells a game before a split from one after it.
    entries |= {(new.home, new.away, new.meeting): new for new in entered}
    moves = tuple(
        move
        for move in view.edits.moves
        if frozenset((name(move.home), name(move.away))) not in relisted
    )
    return view.with_edits(replace(view.edits, results=tuple(entries.values()), moves=moves))


def _with_listed(view: LeagueView, league: League, listed: list[Match], pairs: set[Pair]) -> League:
    """Those pairs' games leave the season's files, and are listed anew in the largest of them."""
    if not pairs:
        return league
    name = view.directory.name
    of_season = {id(source) for source in view.season.sources}
    files = [source for source in view.season.sources if not source.is_team_list]
    largest = max(files, key=lambda source: (not source.xg_only, len(source.matches)), default=None)
    sources = []
    for source in league.sources:
        matches = list(source.matches)
        if id(source) in of_season:
            matches = [match for match in matches if frozenset(map(name, match.sides)) not in pairs]
        if source is largest:
            matches += listed
        sources.append(replace(source, matches=tuple(matches)))
    if not largest:
        sources.append(Source(_SOURCE_NAME, matches=tuple(listed)))
    return replace(league, sources=tuple(sources))
