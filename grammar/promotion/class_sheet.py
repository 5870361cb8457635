"""The rows of a teacher's sheet, as names and the details beside them."""

from __future__ import annotations

import re
from collections.abc import Container, Iterator, Mapping, Sequence
from enum import Enum, auto
from itertools import takewhile

from core.mistakes import Mistake
from grammar.promotion.lists import ListedChild
from grammar.promotion.names import pattern_of, with_dan_in_full
from grammar.vocabulary.patterns import normalised

_ROLES = ("name", "rank", "rule", "record", "wins", "losses", "draws", "round")
_LETTERS = {"win": "W", "loss": "L", "draw": "D", "bye": "bye"}
_COUNT = re.compile(r"([0-9]{1,4})(?:[.,]0+)?")
_DATE_OR_TIME = re.compile(
    r"[0-9]+[-/.:][0-9]+[-/.:][0-9]{2,}.*|[0-9]{5}(?:\.0)?|[0-9]+月[0-9]+日"
    r"|[0-9]+-[a-z]{3}|[a-z]{3}-[0-9]+"
)

Header = list[str | None]  # each column's role


class SheetMistake(Enum):
    NO_NAME = auto()
    BAD_CELL = auto()
    RECORD_TURNED_DATE = auto()
    HALF_A_RECORD = auto()
    EMPTY_COUNT = auto()
    NO_RESULTS = auto()


def header_of(cells: Sequence[str]) -> Header | None:
    roles = [_role_of(cell) for cell in cells]
    return roles if "name" in roles else None


def is_header(cells: Sequence[str]) -> bool:
    return header_of(cells) is not None


def is_heading(word: str) -> bool:
    return _role_of(word) is not None


def title_of(sheet: Mapping[int, Sequence[str]]) -> str:
    """Whatever stands above the header."""
    above = takewhile(lambda cells: not is_header(cells), sheet.values())
    return " ".join(cell for cells in above for cell in cells if cell)


def _role_of(cell: str) -> str | None:
    bare = re.sub(r"\(.*\)|[\W_]", "", normalised(cell))
    return next((role for role in _ROLES if pattern_of(f"columns.{role}").fullmatch(bare)), None)


def children_in(sheet: Mapping[int, Sequence[str]]) -> Iterator[ListedChild]:
    """Raises a `Mistake` of the kinds in `SheetMistake`."""
    header = None
    for number, cells in sheet.items():
        if found := header_of(cells):
            header = found
        elif header and (child := _child_under(header, number, cells)):
            yield child


def _child_under(header: Header, number: int, cells: Sequence[str]) -> ListedChild | None:
    filled = [cell for cell in cells if cell.strip("-–— ")]
    if not filled or filled[0].startswith("#"):
        return None
    if pattern_of("cells.total").fullmatch(normalised(filled[0]).strip(": ")):
        return None
    by_role: dict[str | None, list[str]] = {}
    for role, cell in zip(header, cells, strict=False):
        if cell in filled:
            by_role.setdefault(role, []).append(cell)
    ranks = map(with_dan_in_full, by_role.get("rank", ()))
    details = [*ranks, *by_role.get("rule", ()), _record(by_role, number)]
    if "name" not in by_role:
        if any(details):
            raise Mistake(SheetMistake.NO_NAME, row=number)
        return None
    has_results = not {"record", "wins", "round"}.isdisjoint(header)
    if not has_results and any(re.search("[0-9][-:][0-9]", cell) for cell in by_role.get(None, ())):
        raise Mistake(SheetMistake.NO_RESULTS, row=number)
    if "wins" in by_role and "losses" not in header and "record" not in by_role:
        raise Mistake(SheetMistake.HALF_A_RECORD, row=number)
    if _lacks_a_count(header, cells, by_role):
        raise Mistake(SheetMistake.EMPTY_COUNT, row=number)
    return ListedChild(by_role["name"][0], " ".join(filter(None, details)))


def _lacks_a_count(header: Header, cells: Sequence[str], by_role: Container[str | None]) -> bool:
    """An empty cell may be none, or one not filled in yet. A dash is none."""
    if "round" in by_role or "record" in by_role:
        return False
    written = {role for role, cell in zip(header, cells, strict=False) if cell.strip()}
    return ("wins" in by_role or "losses" in by_role) and not {"wins", "losses"} <= written


def _record(by_role: Mapping[str | None, list[str]], number: int) -> str:
    """In standard notation, unless it is in the teacher's own words."""
    if "round" in by_role:
        return " ".join(_letter(cell, number) for cell in by_role["round"])
    if "record" in by_role and not {"wins", "losses"} <= by_role.keys():
        cell = by_role["record"][0]
        if _DATE_OR_TIME.fullmatch(normalised(cell)):
            raise Mistake(SheetMistake.RECORD_TURNED_DATE, row=number, found=cell)
        return cell
    if "wins" not in by_role and "losses" not in by_role:
        return ""
    wins, losses, draws = (
        _count(by_role.get(role, ["0"])[0], number) for role in ("wins", "losses", "draws")
    )
    return f"{wins}W{losses}L{draws}D" if draws else f"{wins}-{losses}"


def _count(cell: str, number: int) -> int:
    if found := _COUNT.fullmatch(normalised(cell)):
        return int(found[1])
    raise Mistake(SheetMistake.BAD_CELL, row=number, found=cell)


def _letter(cell: str, number: int) -> str:
    folded = normalised(cell).removesuffix(".0").rstrip("\ufe0f")
    for result, letter in _LETTERS.items():
        if pattern_of(f"cells.{result}").fullmatch(folded):
            return letter
    raise Mistake(SheetMistake.BAD_CELL, row=number, found=cell)
