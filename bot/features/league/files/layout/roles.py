"""Give a sheet's columns their roles in its header."""

from __future__ import annotations

from collections.abc import Sequence

from bot.features.league.files.layout.sample import Column
from bot.features.league.files.mistakes import LeagueFileMistake
from core.mistakes import Mistake
from grammar.league.columns import FIGURES_IN_TABLES, SHOTS, Header

SIDES = ("home", "away")
GOALS = ("home_goals", "away_goals")
# Their headings are vague, so these columns may turn out to hold teams or scores.
_LOOSE_ROLES = ("team", "match", "status", "remark", "from", *FIGURES_IN_TABLES, *SHOTS)


def missing(role: str) -> Mistake:
    return Mistake(LeagueFileMistake.MISSING_COLUMN, role=role)


def free_columns(header: Header, columns: Sequence[Column]) -> list[Column]:
    taken = {index for role, index in header.items() if role not in _LOOSE_ROLES}
    return [column for column in columns if column.index not in taken]


def assign(header: Header, role: str, column: Column) -> None:
    for other in [other for other, index in header.items() if index == column.index]:
        del header[other]
    header[role] = column.index
