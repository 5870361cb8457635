"""Settle where a list of games has its scores, or that it has none to lose."""

from __future__ import annotations

from collections.abc import Sequence

from bot.features.league.files.layout import disguised_columns, score_columns
from bot.features.league.files.layout.roles import GOALS, SIDES, assign, free_columns, missing
from bot.features.league.files.layout.sample import Column
from bot.features.league.files.reading import Layout, Reading
from grammar.league.cell_kinds import CellKind, game_in, tells_a_score
from grammar.league.columns import Header
from grammar.league.headings import is_beside_the_point, is_half_time


def complete(header: Header, columns: Sequence[Column], reading: Reading) -> None:
    """Its teams are known already."""
    if not _has_scores(header, columns):
        _find_scores(header, columns, reading)
    elif not all(role in header for role in GOALS):
        _keep_to_one_score_column(header, columns, reading)


def _has_scores(header: Header, columns: Sequence[Column]) -> bool:
    if all(role in header for role in GOALS):
        return True
    if "score" not in header:
        return False
    # "Result" may head H, D and A, or the first of two columns of goals.
    column = columns[header["score"]]
    if any(role in header for role in GOALS):
        return score_columns.holds_scores(column)
    return not (column.holds(CellKind.NAME) or column.holds(CellKind.WHOLE, CellKind.MARK))


def _find_scores(header: Header, columns: Sequence[Column], reading: Reading) -> None:
    claimed = {role: header.pop(role) for role in ("score", *GOALS) if role in header}
    teams = [columns[header[role]] for role in SIDES if role in header] or [
        columns[header["match"]]
    ]
    unused = [column for column in free_columns(header, columns) if column not in teams]
    free = [column for column in unused if not is_beside_the_point(column.heading)]
    if "match" in header and teams[0].kinds and _has_own_scores(teams[0]):
        return
    found = score_columns.find_scores(free, teams)
    if not found and len(teams) == 2 and disguised_columns.may_hold_goals(*teams):
        if disguised_columns.has_a_nil(*teams):
            header["goals_beside_teams"] = teams[0].index
            return
        reading.unread_numbers += [column.label for column in teams]
    if not found:
        header |= claimed
        _account_for_no_scores(claimed, unused, free, reading)
        return
    chosen = found[0].columns
    if (
        claimed.get("away_goals") == chosen[0].index
        or claimed.get("home_goals") == chosen[-1].index
    ):
        chosen = chosen[::-1]
    for role, column in zip(GOALS if len(chosen) == 2 else ("score",), chosen, strict=True):
        assign(header, role, column)
    reading.rival_scores += [scores.label for scores in found[1:]]


def _has_own_scores(column: Column) -> bool:
    return any(game.score for game in map(game_in, column.cells) if game)


def _tells_of_scores(column: Column) -> bool:
    told = sum(map(tells_a_score, column.cells))
    return bool(column.kinds[CellKind.SCORE]) or 2 * told > column.kinds.total()


def _account_for_no_scores(
    claimed: Header, unused: Sequence[Column], free: Sequence[Column], reading: Reading
) -> None:
    """A list of fixtures has none. Any other would lose them."""
    for role, other in (GOALS, GOALS[::-1]):
        if role in claimed and any(c.index == claimed[role] and c.kinds for c in unused):
            raise missing(other)
    if "score" in claimed:
        return  # each row is refused for what it holds there
    has_half_time = any(is_half_time(column.heading) and column.kinds for column in unused)
    goals = [column for column in free if score_columns.holds_goals(column) and 0 in column.numbers]
    if has_half_time or len(goals) > 1 or any(map(_tells_of_scores, free)):
        raise missing("score")
    reading.unread_numbers += [
        column.label
        for column in unused
        if column not in free and (column.kinds[CellKind.SCORE] or 0 in column.numbers)
    ]
    reading.unread_numbers += [
        column.label
        for column in free
        if not column.holds(CellKind.TIME) and not column.holds(CellKind.NAME)
        if any(character.isdigit() for cell in column.cells for character in cell)
    ]


def _keep_to_one_score_column(header: Header, columns: Sequence[Column], reading: Reading) -> None:
    for role in GOALS:
        header.pop(role, None)
    if not columns[header["score"]].kinds:
        others = filter(score_columns.holds_scores, free_columns(header, columns))
        reading.unread_numbers += [column.label for column in others]


def settle_whose_goals_come_first(header: Header, reading: Reading) -> None:
    """In doubt only for a score in one cell, where the away team stands on the left."""
    is_in_one_cell = "score" in header and "home_goals" not in header
    if not is_in_one_cell or header.get("away", 0) >= header.get("home", 0):
        return
    if header["away"] < header["score"] < header["home"]:
        reading.layouts.add(Layout.AWAY_GOALS_FIRST)
        header["away_score_first"] = header["score"]
    else:
        reading.layouts.add(Layout.HOME_GOALS_FIRST)
