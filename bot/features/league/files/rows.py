"""The cells of one row, and the match that they list."""

from __future__ import annotations

import datetime as dt
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.features.league.files.mistakes import LeagueFileMistake
from core.league.data import MAX_GOALS, MAX_SHOTS, MAX_XG, Match, Score
from core.league.names import MAX_NAME, spelling
from core.mistakes import Mistake
from grammar.league import cells, score_cells
from grammar.league.columns import RESULT_PRICES, TOTAL_PRICES, Header
from grammar.league.dates import read_date
from grammar.league.statuses import Status, status_of
from grammar.text import fold

MOST_ROWS = 60_000
_UNDECODED = "\ufffd"


@dataclass(slots=True)
class FileRow:
    """One row of a sheet, or one match of a JSON file or of pasted text."""

    number: int
    cells: dict[str, str]  # by role
    header: Header = field(default_factory=dict)

    def text(self, role: str) -> str:
        cell = self.cells.get(role)
        return cells.cell_text(cell) if cell else ""

    def mistake(self, kind: LeagueFileMistake, role: str) -> Mistake:
        where = str(self.number)
        if role in self.header:
            where += f" ({column_letters(self.header[role])}{self.number})"
        return Mistake(kind, row=where, found=self.cells.get(role, ""))

    def decimal(self, role: str, low: float, high: float) -> float | None:
        if not (text := self.text(role)):
            return None
        value = cells.read_number(text, may_have_thousands=high > 1000)
        if value is None or not low <= value <= high:
            raise self.mistake(LeagueFileMistake.BAD_NUMBER, role)
        return value

    def whole(self, role: str, low: int, high: int) -> int | None:
        value = self.decimal(role, low, high)
        if value is None:
            return None
        if value % 1:
            raise self.mistake(LeagueFileMistake.BAD_NUMBER, role)
        return int(value)

    def date(self, role: str, day_first: bool) -> dt.date | None:
        text = self.text(role)
        if not text or cells.says_put_off(text):
            return None
        if date := read_date(text, day_first):
            return date
        raise self.mistake(LeagueFileMistake.BAD_DATE, role)

    def team(self, role: str) -> str:
        if not (name := self.cells.get(role, "")):
            raise self.mistake(LeagueFileMistake.MISSING_TEAM, role)
        if (
            _UNDECODED in name
            or not any(map(str.isalnum, name))
            or score_cells.read_score(fold(name))
        ):
            raise self.mistake(LeagueFileMistake.BAD_TEAM, role)
        return name[:MAX_NAME]

    def prices(self, bookmakers: Sequence[tuple[str, ...]]) -> list[float] | None:
        """From the first bookmaker whose prices make sense together."""
        for roles in bookmakers:
            if roles[0] not in self.cells:
                continue
            with suppress(ValueError):
                prices = [float(self.cells.get(role, "").replace(",", ".")) for role in roles]
                are_prices = all(1 < price < 1000 for price in prices)
                if are_prices and 0.95 < sum(1 / price for price in prices) < 1.3:
                    return prices
        return None

    @property
    def notes(self) -> list[str]:
        """Free text, which may be about anything."""
        return [self.text("status"), score_cells.after_score(self.text("score"))]

    @property
    def score_text(self) -> str:
        """From one cell or two."""
        goals = self.text("home_goals"), self.text("away_goals")
        if self.cells.get("home_goals") == self.cells.get("away_goals") in ("V", "v"):
            return "v-v"  # void, though one "v" alone is only "versus"
        return "-".join(goals) if any(goals) else self.text("score")

    @property
    def has_away_goals_first(self) -> bool:
        return "away_score_first" in self.cells

    @property
    def has_a_score(self) -> bool:
        is_in_one_cell = bool(score_cells.read_score(self.text("score")))
        return is_in_one_cell or self.text("home_goals")[:1].isdigit()

    @property
    def status(self) -> Status:
        score = self.text("score")
        marks = (
            self.text("home_goals"),
            self.text("date"),
            "" if score_cells.read_score(score) else score,
        )
        teams = self.cells.get("home", ""), self.cells.get("away", "")
        return status_of(
            self.score_text, self.has_a_score, self.notes, marks, teams, self.has_away_goals_first
        )

    @property
    def is_match(self) -> bool:
        return "home" in self.cells or "home" in self.header

    @property
    def is_bye(self) -> bool:
        return any(cells.says_bye(self.text(role)) for role in ("home", "away", "score"))


def column_letters(index: int) -> str:
    """As a spreadsheet names it: A for 0, and AA for 26."""
    higher, last = divmod(index, 26)
    letter = chr(ord("A") + last)
    return column_letters(higher - 1) + letter if higher else letter


class PricedMatch(NamedTuple):
    match: Match
    result_prices: list[float] | None  # of a home win, a draw and an away win
    total_prices: list[float] | None  # of three goals or more, and of fewer


def match_of(row: FileRow, day_first: bool) -> PricedMatch:
    home = row.team("home")
    away = row.team("away")
    if spelling(home) == spelling(away):
        raise row.mistake(LeagueFileMistake.PLAYS_ITSELF, "home")
    status = row.status
    goals = _goals(row, status)
    home_xg = row.decimal("home_xg", 0, MAX_XG)
    away_xg = row.decimal("away_xg", 0, MAX_XG)
    shots, on_target = _shots(row)
    match = Match(
        home=home,
        away=away,
        date=row.date("date", day_first),
        goals=goals,
        awarded=status.awarded and goals is not None,
        postponed=status.put_off or (not goals and cells.says_put_off(row.text("remark"))),
        forfeited_by=status.forfeited_by,
        void=status.void,
        xg=None if home_xg is None or away_xg is None else (home_xg, away_xg),
        shots=shots,
        on_target=on_target,
    )
    return PricedMatch(match, row.prices(RESULT_PRICES), row.prices(TOTAL_PRICES))


def _shots(row: FileRow) -> tuple[Score | None, Score | None]:
    """All of them, and those on target. They only sharpen the ratings, so a game whose counts are
    missing or make no sense is read without them."""

    if not row.text("home_shots"):
        return None, None

    def counts(kind: str) -> Score | None:
        with suppress(Mistake):
            home, away = (row.whole(f"{side}_{kind}", 0, MAX_SHOTS) for side in ("home", "away"))
            if home is not None and away is not None and home + away:
                return home, away
        return None

    shots, on_target = counts("shots"), counts("on_target")
    if shots and on_target and on_target[0] <= shots[0] and on_target[1] <= shots[1]:
        return shots, on_target
    return None, None


def _goals(row: FileRow, status: Status) -> Score | None:
    if status.put_off or status.void or status.under_way:
        return None
    if status.forfeited_by and not row.has_a_score:
        return 0, 0
    if row.text("home_goals") or row.text("away_goals"):
        return _goals_in_two_cells(row, status)
    text = row.text("score")
    if not text or cells.is_kick_off(text):
        return None
    if "home_goals" in row.header and not row.has_a_score:
        return None  # beside goals, a result is H, D or A
    if cells.is_mangled_score(text) and not score_cells.is_shoot_out(text):
        raise row.mistake(LeagueFileMistake.SCORE_TURNED_DATE, "score")
    if goals := score_cells.read_score(text):
        return (goals[1], goals[0]) if row.has_away_goals_first else goals
    if status.awarded:
        raise row.mistake(LeagueFileMistake.WALKOVER_FOR_WHOM, "score")
    if score_cells.is_shoot_out(text):
        raise row.mistake(LeagueFileMistake.ONLY_A_SHOOT_OUT, "score")
    raise row.mistake(LeagueFileMistake.BAD_SCORE, "score")


def _goals_in_two_cells(row: FileRow, status: Status) -> Score:
    if status.shoot_out and (level := score_cells.read_score(row.score_text)):
        return level
    if status.awarded and not row.has_a_score:
        raise row.mistake(LeagueFileMistake.WALKOVER_FOR_WHOM, "home_goals")
    home = row.whole("home_goals", 0, MAX_GOALS)
    away = row.whole("away_goals", 0, MAX_GOALS)
    if home is None or away is None:
        empty = "home_goals" if home is None else "away_goals"
        raise row.mistake(LeagueFileMistake.HALF_A_SCORE, empty)
    return home, away
