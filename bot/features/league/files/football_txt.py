"""Football.TXT as rows: games below their title, round and date."""

from __future__ import annotations

import datetime as dt
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from bot.features.league.files.mistakes import LeagueFileMistake
from bot.features.league.files.plain_text import PastedGames, lines_of
from bot.features.league.files.reading import Oddity, Reading
from bot.features.league.files.rows import FileRow
from core.league.competitions import FIRST_MONTH
from core.mistakes import Mistake
from grammar.league import football_txt as lines
from grammar.league.football_txt import Day, Title
from grammar.league.pasted import is_as_typed, is_aside
from grammar.text import printable

_TELLS_WITHIN = 200  # lines
_MOST_GROUPS = 32
_SOON_AFTER = dt.timedelta(days=60)


def is_football_txt(text: str) -> bool:
    """It has games, and something that a plain list of games has not."""
    has_games = has_sign = False
    for raw in text.split("\n", _TELLS_WITHIN)[:_TELLS_WITHIN]:
        line = lines.without_comment(printable(raw))
        day, rest = lines.split_off_day(line)
        game = lines.read_game(rest)
        has_games |= bool(game)
        is_heading = lines.read_title(line) or lines.without_bullet(line)
        is_dated_in_words = day and not (day.text or day.year)
        is_timed = not day and rest != line
        has_extras = game and (
            game.status or "(" in game.score or " @ " in rest or "." in game.score
        )
        is_group = lines.heading_role(line) == "group"
        has_sign |= bool(is_heading or is_group or has_extras or (day and not rest))
        has_sign |= bool(game and (is_dated_in_words or is_timed))
    return has_games and has_sign


@dataclass(slots=True)
class _Place:
    """What the lines above a game say of it."""

    cells: dict[str, str] = field(default_factory=dict)
    stage: str = ""  # from a title, so that it outlasts the headings below it
    years: tuple[int, ...] = ()
    last_date: dt.date | None = None
    lacks_year: bool = False
    members: dict[str, str] = field(default_factory=dict)  # the line that lists each group's teams

    def take_title(self, title: Title) -> None:
        if title.level > 1 and self.cells.get("division"):
            self.stage = title.name
            self.cells |= {"stage": title.name, "round": "", "group": ""}
            return
        self.cells = {"division": title.name, "season": title.season}
        self.stage = ""
        self.years = title.years
        self.last_date = None

    def take_heading(self, heading: str) -> None:
        """Such as "Matchday 3", "Group A", "Apertura, Matchday 3" and "Final"."""
        *stages, last = (part.strip(" :") for part in heading.split(","))
        groups = [part for part in (*stages, last) if lines.heading_role(part) == "group"]
        stages = [stage for stage in stages if stage not in groups]
        if groups or lines.heading_role(last) != "round":
            self.cells["group"] = groups[0] if groups else ""
        self.cells["stage"] = ", ".join(filter(None, [self.stage, *stages]))
        self.cells["round"] = "" if last in groups else last
        self.cells["date"] = ""

    def take_day(self, day: Day) -> bool:
        """False if there is no such day."""
        years = self._years_for(day)
        self.lacks_year = not day.text and not years
        if day.text or not years:
            self.cells["date"] = day.text
            return True
        dates = []
        for year in years:
            with suppress(ValueError):
                dates.append(dt.date(year, day.month, day.day))
        if dates:
            self.last_date = min(dates, key=lambda date: self._unlikeliness(date, day))
            self.cells["date"] = self.last_date.isoformat()
        return bool(dates)

    def _years_for(self, day: Day) -> list[int]:
        if day.year:
            return [day.year]
        if self.years:
            return [self.years[0], self.years[0] + 1]  # a calendar year's season may run over
        return [self.last_date.year + step for step in (-1, 0, 1)] if self.last_date else []

    def _unlikeliness(self, date: dt.date, day: Day) -> tuple[bool, bool, bool, dt.timedelta]:
        """The weekday settles the year, and failing that the date before it, or the season."""
        gap = abs(date - self.last_date) if self.last_date else dt.timedelta.max
        in_season = self.years[0 if date.month >= FIRST_MONTH else -1] if self.years else date.year
        return date.weekday() != day.weekday, gap > _SOON_AFTER, date.year != in_season, gap

    def group_of(self, home: str, away: str) -> str:
        """Where the groups are listed at the top, and the games by round."""
        if self.cells.get("group") or lines.heading_role(self.cells.get("round", "")) != "round":
            return self.cells.get("group", "")
        both = (f" {home} ", f" {away} ")
        listing = (group for group, teams in self.members.items() if all(t in teams for t in both))
        return next(listing, "")


def rows_of(text: str, reading: Reading) -> Iterator[FileRow]:
    place = _Place()
    typed = PastedGames(reading)
    for number, raw in enumerate(lines_of(text), 1):
        line = lines.without_comment(printable(raw))
        if not place.years and not place.last_date:
            place.years = lines.years_in_comment(raw)
        if not line or _took_heading(place, line):
            continue
        day, rest = lines.split_off_day(line)
        if day and not place.take_day(day):
            raise Mistake(LeagueFileMistake.BAD_DATE, row=number, found=line)
        if not rest or rest.startswith("@"):
            continue
        if games := _games_in(rest, typed):
            reading.oddities[Oddity.DATE_WITHOUT_YEAR] += place.lacks_year * len(games)
            for game in games:
                group = place.group_of(game["home"], game["away"])
                yield FileRow(number, place.cells | {"group": group} | game)
        elif not lines.is_about_players(rest):
            if lines.has_a_score(rest) or day or rest != line:
                raise Mistake(LeagueFileMistake.NOT_A_MATCH, row=number, found=line)
            _take_other_line(place, line, reading)


def _take_other_line(place: _Place, line: str, reading: Reading) -> None:
    if lines.names_a_stage(line):
        place.take_heading(line)
    elif not is_aside(line):
        reading.oddities[Oddity.LINE_PASSED_OVER] += 1


def _games_in(line: str, typed: PastedGames) -> list[dict[str, str]]:
    """Their cells. Games as people type them may stand below a date or a heading too."""
    game = lines.read_game(line)
    if game and not is_as_typed(game.home, game.away, game.score):
        return [game._asdict()]
    games = None if not game and lines.is_about_players(line) else typed.cells_in(line)
    if game and not games:
        return [game._asdict()]
    return [{role: text for role, text in cells.items() if text} for cells in games or ()]


def _took_heading(place: _Place, line: str) -> bool:
    if title := lines.read_title(line):
        place.take_title(title)
        return True
    marked = lines.without_bullet(line)
    heading, bar, after = (marked or line).partition("|")
    if bar and lines.heading_role(heading) == "group" and len(place.members) < _MOST_GROUPS:
        place.members[heading.strip()] = f" {after} "
    # A round and its dates are listed at the top, or head its games.
    if marked is not None or bar or lines.heading_role(heading.split(" - ")[0]):
        place.take_heading(heading.replace(" - ", ", ").strip())
        if bar:
            place.cells["group"] = ""
        return True
    return False
