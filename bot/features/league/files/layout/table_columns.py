"""Complete the header of a league table from its sums, which hold in every language."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

from bot.features.league.files.layout.roles import missing
from bot.features.league.files.layout.sample import Column
from bot.features.league.files.reading import Layout, Reading
from grammar.league.cell_kinds import CellKind
from grammar.league.cells import cell_text
from grammar.league.columns import FIGURES_IN_TABLES, Header
from grammar.league.score_cells import read_goal_totals

Figures = dict[int, list[int]]  # each column of whole numbers, by its index

_RECORD = ("wins", "draws", "losses")
_POINTS_FOR_A_WIN = (3, 2)
_MOST_FIGURES = 30
_WITHOUT_DEDUCTION = 0.7  # of the teams, at least


def complete(known: Header, columns: Sequence[Column], reading: Reading) -> Header | None:
    """None if this is no table. Raises a `Mistake` if it is one that lacks a column."""
    figures = _figures(columns)
    names = [column for column in columns if column.holds(CellKind.NAME)]
    header = dict(known)
    record = None if "wins_2" in known else _record(figures, known)
    if record and names:
        moved = record.values()
        header = {role: index for role, index in known.items() if index not in moved} | record
        header.setdefault("team", max(names, key=lambda column: len(set(column.names))).index)
    elif not names and "points" in known and known.keys() & {"played", "wins"}:
        raise missing("team")
    elif "team" not in known or not known.keys() & {"played", "points", "wins"}:
        return None
    if "points" not in header:
        raise missing("points")
    if not ("for" in header and "against" in header):
        header |= _goals(figures, columns, header)
    if "played" not in header:
        if not all(role in header for role in _RECORD):
            raise missing("played")
        reading.layouts.add(Layout.PLAYED_ADDED_UP)
    shown = [role for role in ("team", *FIGURES_IN_TABLES, "goal_totals") if role in header]
    if any(known.get(role) != header[role] for role in shown):
        shown.sort(key=header.__getitem__)
        reading.columns.append({role: columns[header[role]].label for role in shown})
    return header


def _figures(columns: Sequence[Column]) -> Figures:
    figures: Figures = {}
    for column in columns:
        numbers = [number for number in column.numbers if number is not None]
        if numbers and len(numbers) == len(column.cells) and len(figures) < _MOST_FIGURES:
            figures[column.index] = numbers
    return figures


def _record(figures: Figures, known: Header) -> Header | None:
    """Three columns side by side whose wins and draws come to another column's points."""
    if all(role in known for role in (*_RECORD, "played", "points")) and _add_up(figures, known):
        return None  # the headings are right, whatever the points for a win
    fits = [fit for fit in _records(figures) if fit["points"] == known.get("points", fit["points"])]
    fits = [fit for fit in fits if _is_balanced(figures, fit)] or [
        fit for fit in fits if _may_be_an_excerpt(fit, known)
    ]
    if not fits:
        return None
    fit = max(fits, key=lambda fit: len(fit.items() & known.items()))
    played = [sum(record) for record in zip(*(figures[fit[role]] for role in _RECORD), strict=True)]
    for index, numbers in figures.items():
        if numbers == played and index not in fit.values():
            return fit | {"played": index}
    # With another column for games played, these three are only part of the record.
    return fit if known.get("played") in (None, *fit.values()) else None


def _is_balanced(figures: Figures, fit: Header) -> bool:
    """Every win is another team's loss, and every draw is two teams'."""
    wins, draws, losses = (sum(figures[fit[role]]) for role in _RECORD)
    return wins == losses and not draws % 2


def _may_be_an_excerpt(fit: Header, known: Header) -> bool:
    """A table with a team missing does not balance, so its headings have to bear it out."""
    is_p_for_lost = known.get("played") == fit["losses"]
    has_own_played = known.get("played") not in (None, *fit.values())  # which is checked later
    return "points" in known and (is_p_for_lost or has_own_played)


def _add_up(figures: Figures, header: Header) -> bool:
    parts = [figures.get(header[role], []) for role in _RECORD]
    return list(map(sum, zip(*parts, strict=False))) == figures.get(header["played"])


def _records(figures: Figures) -> Iterator[Header]:
    indexes = list(figures)
    for first, second, third in zip(indexes, indexes[1:], indexes[2:], strict=False):
        for draws, losses in ((second, third), (third, second)):
            wins = figures[first]
            for index in figures.keys() - {first, second, third}:
                if _are_points(figures[index], wins, figures[draws]):
                    yield {"wins": first, "draws": draws, "losses": losses, "points": index}


def _are_points(points: list[int], wins: list[int], draws: list[int]) -> bool:
    rows = list(zip(points, wins, draws, strict=True))
    return any(points) and any(
        sum(total == worth * won + drawn for total, won, drawn in rows)
        >= _WITHOUT_DEDUCTION * len(rows)
        for worth in _POINTS_FOR_A_WIN
    )


def _goals(figures: Figures, columns: Sequence[Column], header: Header) -> Header:
    """All goals for are goals against, so their sums are equal and the differences cancel."""
    taken = {index for role, index in header.items() if role not in ("for", "against")}
    free = {index: numbers for index, numbers in figures.items() if index not in taken}
    for column in columns:
        totals = [read_goal_totals(cell_text(cell)) for cell in column.cells]
        sums = [sum(side) for side in zip(*filter(None, totals), strict=True)]
        if totals and all(totals) and sums[0] == sums[1]:
            return {"goal_totals": column.index}
    for scored, conceded in pairwise(free):
        if sum(free[scored]) == sum(free[conceded]) > 0 and conceded == scored + 1:
            return {"for": scored, "against": conceded}
    cancelling = (index for index, numbers in free.items() if any(numbers) and not sum(numbers))
    return next(({"difference": index} for index in cancelling), {})
