"""Any league file, or pasted text, as sources."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import numpy as np

from bot.chat.decoding import decode
from bot.features.league.files import openfootball, sheets
from bot.features.league.files.columns import header_of
from bot.features.league.files.dates import day_comes_first, read_date
from bot.features.league.files.errors import Unreadable
from bot.features.league.files.records import Record, match_of, rating_of, standing_of
from core.league import scores
from core.league.competitions import competition_in_file
from core.league.data import Match, Source
from core.league.seasons import split_by_season
from core.messages import N_
from grammar.league.lines import parse_game, pieces
from grammar.text import fold, printable

_MOST_GAMES = 60_000


@dataclass(slots=True)
class Read:
    sources: list[Source] = field(default_factory=list)
    remarks: Counter[str] = field(
        default_factory=Counter
    )  # "bye", "play_off", "repeat", a date order


def read_league_file(name: str, content: bytes) -> Read:
    """Raises `Unreadable`, naming the row and the cause."""
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise Unreadable(N_("it is not a workbook that I can open. Save it as xlsx or CSV."))
    if content.startswith(b"PK\x03\x04"):
        records = [record for rows in sheets.workbook(content) for record in _sheet_records(rows)]
    elif (text := decode(content)).lstrip().startswith(("{", "[")):
        records = list(openfootball.records(text))
    else:
        rows = sheets.separated(text)
        records = list(_sheet_records(rows) if rows else _typed_records(text))
    read = _sources(name, records[: _MOST_GAMES + 1])
    if not read.sources:
        raise Unreadable(
            N_(
                "I found no games, table or ratings in it. A sheet needs the columns Home, Away and Score."
            )
        )
    return read


def _sheet_records(rows: sheets.Rows) -> Iterator[Record]:
    columns: dict[str, int] | None = None
    for number, cells in rows:
        filled = [cell for cell in cells if cell.strip("-: ")]
        names = [
            cells[index]
            for role in ("home", "team")
            if columns and (index := columns.get(role, len(cells))) < len(cells)
        ]
        # Looking for a header costs more than reading a row, and a row with a number in it is none.
        if (not columns or not any(cell[:1].isdigit() for cell in filled[:8])) and (
            header := header_of(cells)
        ):
            columns = header
        elif (
            columns
            and len(filled) > 1
            and not filled[0].startswith("#")
            and fold(filled[0]).strip(":") not in ("total", "totals", "合计")
        ):
            record = Record(
                number,
                {role: cells[index] for role, index in columns.items() if index < len(cells)},
                columns,
            )
            if (
                any(names)
                or record.cells.get("away")
                or record.text("score")
                or record.text("home_goals")
            ):
                yield record
        elif (
            columns
            and filled
            and any(names)
            and (len(cells) > 1 or parse_game(filled[0]))
            and cells[0] != filled[0]
        ):
            yield Record(number, {"home": filled[0]}, columns)


def _typed_records(text: str) -> Iterator[Record]:
    lines = text.split("\n")[:_MOST_GAMES]
    for number, line in enumerate(map(printable, lines), 1):
        if cells := _bare_cells(line):
            yield Record(number, cells)
            continue
        for place, piece in enumerate(pieces(line), 1):
            game, row = parse_game(piece), number if len(lines) > 1 else place
            if game and (game.goals or game.kind in ("fixture", "postponed")):
                score = (
                    "{}-{}".format(*game.goals)
                    if game.goals
                    else "P-P" * (game.kind == "postponed")
                )
                yield Record(
                    row,
                    {
                        "home": game.first,
                        "away": game.second,
                        "score": score,
                        "date": game.date or "",
                    },
                )
            elif (
                number == 1
                and len(re.findall("[,\t|]", line)) + line.count(";") >= 2
                and not re.search("[0-9]-[0-9]", line)
            ):
                raise Unreadable(
                    N_(
                        "its header lacks a column. Games need Home and Away, a table Team, P and Pts, and ratings Club and Elo."
                    )
                )
            elif not re.fullmatch(
                r"#.*|.*\bbye\b.*|(?:round|week|matchday)\s*[0-9]+:?|第.+轮:?|[\W_]*",
                fold(piece)[:200],
            ):
                raise Unreadable(
                    N_(
                        "row {row}: “{found}” is not a game such as Reds 2-1 Blues or Reds v Greens."
                    ),
                    row=row,
                    found=piece,
                )


def _bare_cells(line: str) -> dict[str, str] | None:
    """A row of a sheet with no header: two names, and perhaps a date and a score."""
    cells = [each.strip(' "') for each in re.split(r"[,;\t|]", line[:300]) if each.strip(' "')]
    dates = [each for each in cells if read_date(each)]
    numbers = [
        each for each in cells if each not in dates and re.fullmatch(r"[0-9\s:-]+|p-p", fold(each))
    ]
    names = [each for each in cells if each not in dates + numbers]
    if len(names) != 2 or len(dates) > 1 or len(numbers) > 2 or any(map(parse_game, names)):
        return None
    return {"home": names[0], "away": names[1], "score": "-".join(numbers), "date": "".join(dates)}


def _sources(name: str, records: list[Record]) -> Read:
    read = Read()
    if len(records) > _MOST_GAMES:
        raise Unreadable(N_("it has more rows than the limit of 60,000."))
    day_first, proved = day_comes_first(
        each.text(role) for each in records for role in ("date", "from") if each.text(role)
    )
    read.remarks.update({"day_first" if day_first else "month_first": int(not proved)})
    games, table, ratings = [], [], []
    for record in records:
        if "home" in record.cells or "home" in record.columns:
            if record.is_bye or record.is_play_off:
                read.remarks["bye" if record.is_bye else "play_off"] += 1
            else:
                games.append(record)
        elif "points" in record.columns:
            table.append(standing_of(record))
        elif rating := rating_of(record, day_first):
            ratings.append(rating)
    divisions = {re.sub(r"\s*[0-9]{4}.*", "", record.text("division")) for record in games} - {""}
    if len(divisions) > 1:
        raise Unreadable(
            N_("it holds several leagues ({found}). Send one at a time."),
            found=", ".join(sorted(divisions)),
        )
    known = competition_in_file(min(divisions, default=""))
    competition = known.code if known else None
    matches = _matches(games, day_first, read.remarks)
    read.sources = [
        Source(name, competition, tuple(season)) for season in split_by_season(matches) if season
    ]
    if len({row.team for row in table}) < len(table):
        raise Unreadable(N_("its table has a team twice."))
    if table or ratings:
        read.sources.append(Source(name, table=tuple(table), ratings=tuple(ratings)))
    return read


def _matches(games: list[Record], day_first: bool, remarks: Counter[str]) -> list[Match]:
    matches: list[Match] = []
    prices: dict[int, tuple[list[float], list[float] | None]] = {}
    seen: dict[tuple[object, ...], Match] = {}
    for record in games:
        match, market, totals = match_of(record, day_first)
        earlier = seen.setdefault((match.home, match.away, match.date), match)
        if match.date and earlier is not match and earlier.goals == match.goals:
            remarks["repeat"] += 1
            continue
        if market:
            prices[len(matches)] = market, totals
        matches.append(match)
    if prices:
        chances = scores.fair_chances(np.array([market for market, _ in prices.values()]))
        over = np.array(
            [totals[1] / sum(totals) if totals else np.nan for _, totals in prices.values()]
        )
        for place, chance, goals in zip(
            prices,
            chances.round(4).tolist(),
            scores.implied_goals(chances, over).round(3).tolist(),
            strict=True,
        ):
            matches[place] = replace(matches[place], market=tuple(chance), implied=tuple(goals))
    # A game that was put off and then played is listed twice, but is one game.
    played = {
        (each.home, each.away): each.date for each in matches if not each.postponed and each.date
    }
    return [
        each
        for each in matches
        if not (
            each.postponed
            and each.date
            and (played.get((each.home, each.away)) or each.date) > each.date
        )
    ]
