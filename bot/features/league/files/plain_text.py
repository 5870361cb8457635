"""Text without a header, as rows."""

from __future__ import annotations

import datetime as dt
from collections.abc import Iterator

from bot.features.league.files.mistakes import LeagueFileMistake
from bot.features.league.files.reading import Reading
from bot.features.league.files.rows import MOST_ROWS, FileRow
from core.league.data import Match, Side
from core.league.finding import MatchForm, TypedMatch
from core.mistakes import Mistake
from grammar.league import pasted
from grammar.league.clocks import score_in_play
from grammar.league.days import Calendar
from grammar.league.matches import GameReader, copied_message, is_heading, lines_in
from grammar.text import printable

_ANY_DAY = dt.date(2000, 1, 1)
_LONGEST_LINE = 6_000  # a whole paste, where commas part its games


def lines_of(text: str) -> list[str]:
    lines = text.split("\n", MOST_ROWS)
    if len(lines) > MOST_ROWS and lines.pop().strip():
        raise Mistake(LeagueFileMistake.TOO_MANY_ROWS)
    return lines


def rows_of(text: str, reading: Reading, today: dt.date | None) -> Iterator[FileRow]:
    """Where the text is a single line, its matches are numbered as rows."""
    lines = lines_of(text)
    typed = PastedGames(reading, today)
    for line_number, line in enumerate(map(printable, lines), 1):
        if line_number == 1 and pasted.heads_games(line):
            continue
        if pasted.is_chatter(line) and not is_heading(line):
            reading.unused.append(copied_message(line) or "")
            continue
        message = copied_message(line)
        if found := score_in_play((line if message is None else message)[:_LONGEST_LINE]):
            if message is None:
                raise Mistake(LeagueFileMistake.STILL_IN_PLAY, found=found)
            reading.unused.append(message)  # the final score is likely to follow
            continue
        if bare := pasted.read_bare_row(line):
            yield FileRow(line_number, bare._asdict())
            continue
        for place, piece in enumerate(lines_in(line), 1):
            number = line_number if len(lines) > 1 else place
            if (games := typed.cells_in(piece)) is not None:
                yield from (FileRow(number, cells) for cells in games)
            elif line_number == 1 and pasted.looks_like_header(line):
                raise Mistake(LeagueFileMistake.INCOMPLETE_HEADER)
            elif not pasted.is_aside(piece):
                raise Mistake(LeagueFileMistake.NOT_A_MATCH, row=number, found=piece)


class PastedGames:
    """Games as people type them, each as the cells of a row."""

    def __init__(self, reading: Reading, today: dt.date | None = None) -> None:
        self._reading = reading
        self._knows_today = today is not None
        self._reader = GameReader(None, Calendar(today or _ANY_DAY))

    def cells_in(self, line: str) -> list[dict[str, str]] | None:
        """None unless it holds games that are clear, or only heads those below it."""
        if line.startswith("#") or len(line) > _LONGEST_LINE:
            return None
        try:
            read = self._reader.read(line)
        except Mistake:
            return None
        if not read.results:
            return [] if is_heading(line) else None
        if not all(map(_is_complete, read.matches)):
            return None
        self._reading.unused += read.unused
        return [_cells(typed) | {"date": self._date_of(typed)} for typed in read.matches]

    def _date_of(self, typed: TypedMatch) -> str:
        """A whole date stays as it was typed, since the file settles whether the day comes first."""
        if typed.new_date and self._knows_today:
            return str(typed.new_date)
        if whole := pasted.whole_date_in(typed.date_text):
            return whole
        return str(typed.date) if typed.date and self._knows_today else typed.date_text


def _is_complete(typed: TypedMatch) -> bool:
    is_decided = typed.form in (MatchForm.WIN, MatchForm.DRAW, MatchForm.LOSS)
    return not is_decided or bool(typed.goals) or typed.walkover


def _cells(typed: TypedMatch) -> dict[str, str]:
    match = typed.applied_to(Match(*typed.sides))
    cells = {"home": match.home, "away": match.away, "score": ""}
    if typed.goals and match.goals:
        cells["score"] = f"{match.goals[0]}-{match.goals[1]}"
    if match.void or (match.postponed and not typed.new_date):
        cells["score"] = "void" if match.void else "P-P"
    if match.forfeited_by:
        cells["status"] = "away walkover" if match.forfeited_by is Side.HOME else "home walkover"
    return cells
