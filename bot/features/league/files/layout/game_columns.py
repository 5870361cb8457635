"""Complete the header of a list of games from what its columns hold."""

from __future__ import annotations

from collections.abc import Sequence

from bot.features.league.files.layout import (
    disguised_columns,
    game_scores,
    score_columns,
    team_columns,
)
from bot.features.league.files.layout.roles import GOALS, SIDES, assign, free_columns, missing
from bot.features.league.files.layout.sample import Column
from bot.features.league.files.reading import Layout, Reading
from grammar.league.cell_kinds import CellKind, game_in, kind_of
from grammar.league.cells import venue_side
from grammar.league.columns import FIGURES_IN_TABLES, Header
from grammar.league.headings import is_beside_the_point, is_venue, side_in

_SHOWN = ("date", "match", *SIDES, "venue", "score", *GOALS, "status")
_LONGEST_CODE = 3  # such as PA for a state, which is no "postponed"


def complete(known: Header, columns: Sequence[Column], reading: Reading) -> Header:
    """Raises a `Mistake` that names the column which is not to be found."""
    header = dict(known)
    if not all(side in header for side in SIDES):
        _find_teams(header, columns)
        if not known.keys() & SIDES and _is_left_taken_for_home(header, columns):
            reading.layouts.add(Layout.LEFT_AT_HOME)
    _find_tournaments(header, columns)
    if "date" not in header:
        _find_dates(header, columns)
    game_scores.complete(header, columns, reading)
    if "status" not in header and "remark" not in header:
        _find_notes(header, columns)
    for role in ("team", *FIGURES_IN_TABLES):
        header.pop(role, None)
    _show_what_was_found(header, known, columns, reading)
    game_scores.settle_whose_goals_come_first(header, reading)
    return header


def _is_left_taken_for_home(header: Header, columns: Sequence[Column]) -> bool:
    sides = [columns[header[side]] for side in SIDES if side in header]
    is_told = "venue" in header or any(side_in(column.heading) for column in sides)
    return bool(sides) and sides[0].index < sides[1].index and not is_told


def _find_tournaments(header: Header, columns: Sequence[Column]) -> None:
    halves = next(filter(disguised_columns.holds_tournaments, free_columns(header, columns)), None)
    spare_roles = [role for role in ("stage", "round") if role not in header]
    if halves and spare_roles:
        assign(header, spare_roles[0], halves)


def _show_what_was_found(
    header: Header, known: Header, columns: Sequence[Column], reading: Reading
) -> None:
    shown = {role: header[role] for role in _SHOWN if role in header}
    if any(known.get(role) != index for role, index in shown.items()) or "match" in shown:
        in_order = sorted(shown, key=shown.__getitem__)
        reading.columns.append({role: columns[shown[role]].label for role in in_order})


def _find_teams(header: Header, columns: Sequence[Column]) -> None:
    if "score" in header and columns[header["score"]].holds(CellKind.GAME):
        assign(header, "match", columns[header["score"]])
    free = [
        column
        for column in free_columns(header, columns)
        if not is_beside_the_point(column.heading)
    ]
    side = next((side for side in SIDES if side in header), None)
    known = columns[header[side]] if side else None
    games = [column for column in free if _holds_games(column, header)]
    names = [column for column in free if team_columns.holds_names(column) and column not in games]
    names = [column for column in names if not _holds_venues(column)]
    if len(games) == 1 and not known:
        assign(header, "match", games[0])
        return
    header.pop("match", None)
    pair = team_columns.find_teams(names, known, columns)
    if not pair:
        raise missing("home" if side == "away" or not (side or names) else "away")
    if side and known:
        other = pair[1] if pair[0] is known else pair[0]
        assign(header, "away" if side == "home" else "home", other)
        return
    for role, column in zip(SIDES, team_columns.home_first(pair, columns), strict=True):
        assign(header, role, column)
    if venues := next(filter(_holds_venues, columns), None):
        assign(header, "venue", venues)


def _holds_games(column: Column, header: Header) -> bool:
    if header.get("match") == column.index:
        return 2 * sum(bool(game_in(cell)) for cell in column.cells) >= len(column.cells)
    return 2 * column.kinds[CellKind.GAME] > len(column.cells)


def _holds_venues(column: Column) -> bool:
    """As a club's own list of games has, with Team and Opponent in the place of Home and Away."""
    are_words = all(len(name) > 1 for name in column.names)  # or else H and A may be results
    return (are_words or is_venue(column.heading)) and all(map(venue_side, column.names))


def _find_dates(header: Header, columns: Sequence[Column]) -> None:
    for column in free_columns(header, columns):
        if column.holds(CellKind.DATE, CellKind.MARK) and not score_columns.holds_scores(column):
            assign(header, "date", column)
            return
    for column in free_columns(header, columns):
        if not is_beside_the_point(column.heading) and disguised_columns.holds_serial_days(column):
            assign(header, "date", column)
            return


def _find_notes(header: Header, columns: Sequence[Column]) -> None:
    for column in free_columns(header, columns):
        words = (cell for cell in column.cells if len(cell) > _LONGEST_CODE and cell[0].isalpha())
        if any(kind_of(cell) is CellKind.MARK for cell in words):
            assign(header, "status", column)
            return
