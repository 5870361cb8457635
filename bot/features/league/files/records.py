"""Read the cells of one row: a game, a line of a table or a rating."""

from __future__ import annotations

import datetime as dt
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from bot.features.league.files.columns import MARKETS, TOTALS
from bot.features.league.files.dates import read_date
from bot.features.league.files.errors import Unreadable
from core.league.data import MAX_GOALS, Match, Rating, Standing
from core.league.names import spelling
from core.messages import N_
from grammar.text import fold

_NOTHING = re.compile(
    r"[-?_/\s]*|n/?a|#n/a|nan|null|none|tb[adc]|vs?\.?|[-?x]\s*[-:]\s*[-?x]|not played|scheduled|未赛|待定"
)
_PUT_OFF = re.compile(
    r"[pac]\s*[-:]?\s*[pac]|p|ppd|.*(?:postpon|cancel|abandon|suspend|延期|推迟|取消).*"
)
_AWARDED = re.compile(r"award|awd|walk.?over|w/o|forfeit|判")
_PLAY_OFF = re.compile(r"play.?off|final(?!e? (?:day|round))|knock.?out|relegation|barrage|附加赛")
_SCORE = re.compile(r"([0-9]{1,2})\s*[-:比]\s*([0-9]{1,2})(?![0-9]|[-:/.][0-9])(.*)")
_KICK_OFF = re.compile(r"[0-9]{1,2}:(?:00|15|30|45)\s*(?:[ap]m)?")
_MANGLED = re.compile(
    r"[0-9]{1,2}[-/. ]+[a-z]{3}.*|[a-z]{3}[-/. ]+[0-9]{1,4}|[0-9]{1,2}月[0-9]{1,2}日|[0-9]{1,2}:[0-9]{2}:[0-9]{2}.*|0[0-9][-:/.]0[0-9]\.?"
)
_NAME_LENGTH = 60


@dataclass(slots=True)
class Record:
    """One row, or one game of a JSON file or of pasted text."""

    row: int
    cells: dict[str, str]
    columns: dict[str, int] = field(default_factory=dict)

    def text(self, role: str) -> str:
        text = fold(self.cells.get(role, "")).strip()
        return "" if _NOTHING.fullmatch(text) else text

    def fault(self, message: str, role: str) -> Unreadable:
        column, letters = self.columns.get(role, -1) + 1, ""
        while column:
            column, last = divmod(column - 1, 26)
            letters = chr(ord("A") + last) + letters
        cell = f" ({letters}{self.row})" if letters else ""
        return Unreadable(message, row=f"{self.row}{cell}", found=self.cells.get(role, ""))

    def number(self, role: str, low: float, high: float, whole: bool = True) -> float | None:
        if not (text := self.text(role)):
            return None
        if high > 1000:  # only then can a mark before three digits group thousands
            text = re.sub(r"^([-+]?[0-9])[,. '’]([0-9]{3})(?=[.,]|$)", r"\1\2", text)
        plain = re.fullmatch(
            r"([-+]?(?:[0-9]+(?:[.,][0-9]*)?|[.,][0-9]+)(?:e[-+]?[0-9]{1,2})?)\*?", text
        )
        value = float(plain[1].replace(",", ".")) if plain else None
        if value is None or not low <= value <= high or (whole and value % 1):
            raise self.fault(N_("row {row}: “{found}” is not a number that fits there."), role)
        return value

    def whole(self, role: str, low: int, high: int) -> int | None:
        value = self.number(role, low, high)
        return None if value is None else int(value)

    def date(self, role: str, day_first: bool) -> dt.date | None:
        if not self.text(role) or _PUT_OFF.fullmatch(self.text(role)):
            return None
        if date := read_date(self.text(role), day_first):
            return date
        raise self.fault(N_("row {row}: “{found}” is not a date with a day, month and year."), role)

    def name(self, role: str) -> str:
        if not (name := self.cells.get(role, "")):
            raise self.fault(N_("row {row}: a team is missing."), role)
        if "\ufffd" in name or not re.search(r"[^\W_]", name) or _SCORE.fullmatch(fold(name)):
            raise self.fault(N_("row {row}: “{found}” does not look like a team."), role)
        return name[:_NAME_LENGTH]

    @property
    def is_bye(self) -> bool:
        return any(
            self.text(role).strip("()") in ("bye", "轮空", "輪空")
            for role in ("home", "away", "score")
        )

    @property
    def is_play_off(self) -> bool:
        return bool(_PLAY_OFF.search(f"{self.text('stage')} {self.text('round')}"))

    def prices(self, groups: Sequence[tuple[str, ...]]) -> list[float] | None:
        for group in groups:
            with suppress(ValueError):
                prices = [float(self.cells.get(role, "").replace(",", ".")) for role in group]
                if (
                    all(1 < price < 1000 for price in prices)
                    and 0.95 < sum(1 / price for price in prices) < 1.3
                ):
                    return prices
        return None


def _goals(record: Record) -> tuple[int, int] | None:
    if record.text("home_goals") or record.text("away_goals"):
        home, away = (record.whole(role, 0, MAX_GOALS) for role in ("home_goals", "away_goals"))
        if home is None or away is None:
            raise record.fault(
                N_("row {row}: only one team has a score."),
                "home_goals" if home is None else "away_goals",
            )
        return home, away
    score = record.text("score")
    if not score or _KICK_OFF.fullmatch(score) or "home_goals" in record.columns:
        return None
    if _MANGLED.fullmatch(score) or read_date(score):
        message = N_(
            "row {row}: the spreadsheet turned a score into the date “{found}”. Format that column as text and type it again."
        )
        raise record.fault(message, "score")
    if found := _SCORE.fullmatch(score):
        return int(found[1]), int(found[2])
    raise record.fault(N_("row {row}: “{found}” is not a score such as 2-1."), "score")


def match_of(
    record: Record, day_first: bool
) -> tuple[Match, list[float] | None, list[float] | None]:
    """The game, and the bookmakers' prices for its result and for three goals or more."""
    home, away = record.name("home"), record.name("away")
    if spelling(home) == spelling(away):
        raise record.fault(N_("row {row}: “{found}” cannot play itself."), "home")
    marks = [record.text(role) for role in ("score", "home_goals", "status", "date")]
    awarded = any(map(_AWARDED.search, marks))
    put_off = not awarded and any(map(_PUT_OFF.fullmatch, marks))
    goals = None if put_off else _goals(record)
    xg = [record.number(role, 0, 30, whole=False) for role in ("home_xg", "away_xg")]
    pair = (xg[0], xg[1]) if xg[0] is not None and xg[1] is not None else None
    match = Match(
        home,
        away,
        record.date("date", day_first),
        goals,
        awarded and goals is not None,
        put_off,
        pair,
    )
    return match, record.prices(MARKETS), record.prices(TOTALS)


def standing_of(record: Record) -> Standing:
    team, played, points = (
        record.name("team"),
        record.whole("played", 0, 700),
        record.whole("points", -200, 3000),
    )
    if played is None or points is None:
        raise record.fault(
            N_("row {row}: a table needs each team's games played and points."),
            "played" if played is None else "points",
        )
    scored, conceded = (record.whole(role, 0, 9000) for role in ("for", "against"))
    difference = record.whole("difference", -9000, 9000)
    if scored is not None and conceded is not None:
        difference = scored - conceded
    return Standing(
        team, played, points, difference or 0, scored, record.whole("wins", 0, 700) or 0
    )


def rating_of(record: Record, day_first: bool) -> Rating | None:
    elo = record.number("elo", 0, 4000, whole=False)
    date = record.date("from" if "from" in record.columns else "date", day_first)
    return None if elo is None else Rating(record.name("team"), elo, date)
