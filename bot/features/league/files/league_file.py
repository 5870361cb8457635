"""Any league file, or pasted text, as sources."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import Enum, auto

import numpy as np

from bot.chat.decoding import decode
from bot.features.league.files import openfootball, plain_text, sheets
from bot.features.league.files.mistakes import LeagueFileMistake
from bot.features.league.files.rows import FileRow, PricedMatch, match_of, rating_of, standing_of
from core.league import scores
from core.league.competitions import competition_in_file
from core.league.data import Match, Source
from core.league.seasons import split_by_season
from core.mistakes import Mistake
from grammar.league.cells import without_year
from grammar.league.dates import date_order

_MOST_ROWS = 60_000
# How the two kinds of workbook begin.
_XLS = b"\xd0\xcf\x11\xe0"
_XLSX = b"PK\x03\x04"


class FileRemark(Enum):
    """What the sender of a file should know about how it was read."""

    BYE = auto()
    PLAY_OFF = auto()
    REPEAT = auto()
    GUESSED_DAY_FIRST = auto()
    GUESSED_MONTH_FIRST = auto()


@dataclass(slots=True)
class FileContents:
    sources: list[Source] = field(default_factory=list)
    remarks: Counter[FileRemark] = field(default_factory=Counter)


def read_league_file(name: str, content: bytes) -> FileContents:
    """Raises a `Mistake` of the kinds in `LeagueFileMistake`."""
    rows = list(_rows_of(content))
    if len(rows) > _MOST_ROWS:
        raise Mistake(LeagueFileMistake.TOO_MANY_ROWS)
    contents = _contents(name, rows)
    if not contents.sources:
        raise Mistake(LeagueFileMistake.NOTHING_FOUND)
    return contents


def _rows_of(content: bytes) -> Iterator[FileRow]:
    if content.startswith(_XLS):
        raise Mistake(LeagueFileMistake.BAD_WORKBOOK)
    if content.startswith(_XLSX):
        return (row for sheet in sheets.workbook(content) for row in sheets.rows_of(sheet))
    text = decode(content)
    if text.lstrip().startswith(("{", "[")):
        return openfootball.rows_of(text)
    if sheet := sheets.separated(text):
        return sheets.rows_of(sheet)
    return plain_text.rows_of(text, most_lines=_MOST_ROWS)


def _contents(name: str, rows: list[FileRow]) -> FileContents:
    remarks: Counter[FileRemark] = Counter()
    date_texts = (row.text(role) for row in rows for role in ("date", "from"))
    day_first, proved = date_order(filter(None, date_texts))
    if not proved:
        remarks[FileRemark.GUESSED_DAY_FIRST if day_first else FileRemark.GUESSED_MONTH_FIRST] += 1
    match_rows, table, ratings = [], [], []
    for row in rows:
        if row.is_match:
            if row.is_bye:
                remarks[FileRemark.BYE] += 1
            elif row.is_play_off:
                remarks[FileRemark.PLAY_OFF] += 1
            else:
                match_rows.append(row)
        elif "points" in row.header:
            table.append(standing_of(row))
        elif rating := rating_of(row, day_first):
            ratings.append(rating)
    competition = _competition_code(match_rows)
    distinct = _without_repeats([match_of(row, day_first) for row in match_rows])
    remarks[FileRemark.REPEAT] += len(match_rows) - len(distinct)
    matches = _without_rearranged(_with_markets(distinct))
    sources = [
        Source(name, competition, tuple(season)) for season in split_by_season(matches) if season
    ]
    if len({standing.team for standing in table}) < len(table):
        raise Mistake(LeagueFileMistake.TEAM_TWICE)
    if table or ratings:
        sources.append(Source(name, table=tuple(table), ratings=tuple(ratings)))
    return FileContents(sources, remarks)


def _competition_code(match_rows: list[FileRow]) -> str | None:
    divisions = sorted({without_year(row.text("division")) for row in match_rows} - {""})
    if len(divisions) > 1:
        raise Mistake(LeagueFileMistake.SEVERAL_LEAGUES, found=", ".join(divisions))
    competition = competition_in_file(divisions[0]) if divisions else None
    return competition.code if competition else None


def _without_repeats(listed: list[PricedMatch]) -> list[PricedMatch]:
    """Without dates, the same score twice may well be two matches."""
    first_listed: dict[tuple[object, ...], Match] = {}
    distinct = []
    for priced in listed:
        match = priced.match
        first = first_listed.setdefault((*match.sides, match.date), match)
        if first is match or not match.date or first.goals != match.goals:
            distinct.append(priced)
    return distinct


def _with_markets(listed: list[PricedMatch]) -> list[Match]:
    """Each match, with the chances and the goals that its prices imply."""
    matches = [priced.match for priced in listed]
    indexes = [index for index, priced in enumerate(listed) if priced.result_prices]
    if not indexes:
        return matches
    chances = scores.fair_chances(np.array([listed[index].result_prices for index in indexes]))
    over = np.array([_chance_of_three_goals(listed[index].total_prices) for index in indexes])
    markets = chances.round(4).tolist()
    implied = scores.implied_goals(chances, over).round(3).tolist()
    for index, market, goals in zip(indexes, markets, implied, strict=True):
        matches[index] = replace(matches[index], market=tuple(market), implied=tuple(goals))
    return matches


def _chance_of_three_goals(total_prices: list[float] | None) -> float:
    if not total_prices:
        return np.nan
    over, under = total_prices
    return under / (over + under)


def _without_rearranged(matches: list[Match]) -> list[Match]:
    """A match that was put off and given a new date is listed twice, but is one match."""
    held_on = {match.sides: match.date for match in matches if match.date and not match.postponed}

    def is_rearranged(match: Match) -> bool:
        new_date = held_on.get(match.sides)
        return bool(match.postponed and match.date and new_date and new_date > match.date)

    return [match for match in matches if not is_rearranged(match)]
