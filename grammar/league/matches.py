"""The games of a whole message, as people text them or paste them from a chat."""

from __future__ import annotations

import datetime as dt
import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from core.league.finding import MatchForm, TypedMatch
from core.league.known_teams import KnownTeams
from core.league.meetings import ResultVerb
from core.league.mistakes import LeagueMistake
from core.league.results import TypedResult
from core.mistakes import Mistake
from grammar.league.dates import read_date
from grammar.league.days import DAY, IN_FIGURES, Calendar
from grammar.league.doubts import rules_out_the_rest
from grammar.league.game import Game
from grammar.league.lexer import Word, words_of
from grammar.league.line_reader import LineReader, ReadLine
from grammar.text import fold

_TIME = r"[0-9]{1,2}:[0-9]{2}(?::[0-9]{2})?(?: ?[ap]\.?m\.?)?"
_STAMP = rf"(?:{IN_FIGURES},? +\S{{0,2}}?{_TIME}|{_TIME},? +{IN_FIGURES}|{_TIME})"
_SENDER = r"[^:\n]{1,40}"
# What WhatsApp and Telegram put before a copied message, and others on a line above it.
_CHAT_PREFIX = re.compile(
    rf" *(?:\[{_STAMP}\] *(?:{_SENDER}:(?![0-9]))?|{_STAMP} - {_SENDER}:(?![0-9])"
    rf"|{_SENDER}?(?:, \[{_STAMP}\]:?| - {DAY},?(?: at)? {_TIME}| {IN_FIGURES},? {_TIME}) *$)"
)
# A semicolon in brackets parts scorers, and not games.
_LINE = re.compile(r"(?:\([^()\n]{0,200}\)|[^;\n])+")
_HALF_A_GAME = re.compile(r"[^0-9]{1,60} [0-9]{1,2} *")
_BEFORE_A_NAME = frozenset({"SCORE", "VERSUS", "OUTCOME"})
_LONGEST_LINE = 200  # of a file, where it holds one game


@dataclass(slots=True)
class TypedGames:
    results: list[TypedResult] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)  # for the reply to show

    @property
    def matches(self) -> list[TypedMatch]:
        return [result.match for result in self.results]


class GameReader:
    """It remembers a line that holds only a date, which dates the games below it."""

    def __init__(
        self, teams: KnownTeams | None, calendar: Calendar, is_for_recording: bool = False
    ) -> None:
        self._lines = LineReader(teams, is_for_recording)
        self._is_for_recording = is_for_recording
        self._calendar = calendar
        self._heading: Word | None = None
        self._sent: dt.date | None = None  # the day of the copied message that is being read

    def read(self, text: str) -> TypedGames:
        games = TypedGames()
        for start, line in self._lines_of(text):
            read = self._lines.read(line, start)
            reading = read.reading
            read = read._replace(matches=list(map(self._moved, read.matches, reading.games)))
            if self._is_for_recording:
                _refuse_a_doubted_fixture(read)
            _refuse_doubts(read, line, start)
            games.unused += reading.unused
            if reading.date and not reading.games:
                self._heading = reading.date
            for game, match in zip(reading.games, read.matches, strict=True):
                dated = self._dated(match, game.date or reading.date or self._heading)
                games.results.append(TypedResult(game.verb, dated))
                games.unused += game.unused
        return games

    def _lines_of(self, text: str) -> Iterator[tuple[int, str]]:
        folded = fold(text).replace("\t", " ")
        spans = deque(found.span() for found in _LINE.finditer(folded) if found[0].strip())
        while spans:
            start, end = spans.popleft()
            is_half = _HALF_A_GAME.fullmatch
            if spans and is_half(folded, start, end) and is_half(folded, *spans[0]):
                # "Reds 2" above "Blues 1".
                both = text[start : spans[0][1]].replace("\n", " ")
                if len(self._lines.read(both).matches) == 1:
                    spans.popleft()
                    yield start, both
                    continue
            prefix = _CHAT_PREFIX.match(folded, start, end)
            if prefix and (prefix.end() < end or not self._lines.read(text[start:end]).matches):
                self._note_prefix(prefix[0])
                start = prefix.end()
            line = text[start:end].replace("\t", " ")
            yield start + len(line) - len(line.lstrip()), line.strip()

    def _note_prefix(self, folded: str) -> None:
        """A message was sent by today, so its month comes first if its day cannot."""
        found = re.search(IN_FIGURES, folded)
        dates = [read_date(found[0], day_first) for day_first in (True, False)] if found else []
        today = self._calendar.today
        self._sent = next((date for date in dates if date and date <= today), None)
        self._heading = None

    def _moved(self, match: TypedMatch, game: Game) -> TypedMatch:
        day = game.said.new_day
        if not day or match.form is not MatchForm.POSTPONED:
            return match
        date = Calendar(self._sent or self._calendar.today).day_to_come(day)
        if not date and re.fullmatch(DAY, day):
            raise Mistake(LeagueMistake.BAD_MATCH_DATE, found=day)
        return replace(match, new_date=date)

    def _dated(self, match: TypedMatch, word: Word | None) -> TypedMatch:
        if not word and match.form is MatchForm.FIXTURE:  # it is not played when it is announced
            return match
        if not word:
            sent = self._sent
            return replace(
                match, date=sent, date_text=str(sent or ""), date_is_of_message=bool(sent)
            )
        calendar = replace(self._calendar, today=self._sent or self._calendar.today)
        if not match.goals and match.form is MatchForm.FIXTURE:
            calendar = replace(calendar, looks_ahead=True)
        return replace(match, date=calendar.date_of(fold(word.text)), date_text=word.text)


def _refuse_a_doubted_fixture(read: ReadLine) -> None:
    """Without its doubtful words it would be no result either, so it is not worth offering."""
    for game, match in zip(read.reading.games, read.matches, strict=True):
        is_bare = match.form is MatchForm.FIXTURE and game.verb is not ResultVerb.CLEAR
        if is_bare and _mistake_in(game) is LeagueMistake.DOUBTFUL_WORDS:
            raise Mistake(LeagueMistake.UNREADABLE_MATCH, match.positions.line, found=match.line)


def _refuse_doubts(read: ReadLine, line: str, start: int) -> None:
    reading = read.reading
    if not reading.games and reading.doubtful:
        raise Mistake(LeagueMistake.UNREADABLE_MATCH, start, found=line)
    if read.rival:
        readings = [read.matches, read.rival]
        raise Mistake(LeagueMistake.TWO_READINGS, start, line=line, readings=readings)
    for game, match in zip(reading.games, read.matches, strict=True):
        if kind := _mistake_in(game):
            date = game.date or reading.date
            if date and date.text in match.line:  # which an offer replaces
                match = replace(match, date_text=date.text)
            found = ", ".join(game.doubtful)
            position = match.positions.line
            raise Mistake(kind, position, line=match.line, found=found, typed=match, verb=game.verb)


def _mistake_in(game: Game) -> LeagueMistake | None:
    if game.mistake is LeagueMistake.SCORE_OF_UNFINISHED or not game.doubtful:
        return game.mistake
    if any(rules_out_the_rest(text) for text in game.doubtful if text != game.full_time_text):
        return LeagueMistake.NOT_A_FINAL_SCORE
    return LeagueMistake.DOUBTFUL_WORDS


def parse_games(
    text: str, teams: KnownTeams | None, calendar: Calendar, is_for_recording: bool = False
) -> TypedGames:
    """Such as "Reds 2-1 Blues (HT 1-0), Greens lost 1-2 to Golds". It holds at least one game."""
    if not text.strip():
        raise Mistake(LeagueMistake.NO_MATCH_GIVEN)
    games = GameReader(teams, calendar, is_for_recording).read(text)
    if not games.results:
        raise Mistake(LeagueMistake.UNREADABLE_MATCH, found=text)
    return games


def lines_in(text: str) -> list[str]:
    lines = (text[slice(*found.span())] for found in _LINE.finditer(fold(text)))
    return [" ".join(line.split()) for line in lines if line.strip()]


def read_match(cell: str) -> TypedMatch | None:
    """Of a sheet's cell that holds one game, and nothing that is in doubt."""
    read = LineReader(None).read(cell) if len(cell) <= _LONGEST_LINE else None
    if not read or len(read.matches) != 1 or _mistake_in(read.reading.games[0]):
        return None
    return read.matches[0]


def holds_a_game(text: str) -> bool:
    return len(text) <= _LONGEST_LINE and bool(LineReader(None).read(text).matches)


def copied_message(line: str) -> str | None:
    """What follows the time and the sender, if the line is copied from a chat."""
    prefix = _CHAT_PREFIX.match(fold(line[:_LONGEST_LINE]))
    return line[prefix.end() :].strip() if prefix and prefix[0].endswith(":") else None


def is_heading(line: str) -> bool:
    """A date alone, or the sender and the time of a copied message."""
    folded = fold(line).strip()
    return bool(_CHAT_PREFIX.fullmatch(folded) or re.fullmatch(DAY, folded))


def name_being_typed(text: str) -> str:
    """What follows the last score, "vs", equals sign or semicolon."""
    start = max(fold(text).rfind(mark) for mark in ";=") + 1
    start = max(start, len(text) - _LONGEST_LINE)
    ends = (word.end for word in words_of(text[start:]) if _comes_before_a_name(word, text, start))
    return text[start + max(ends, default=0) :].lstrip()


def _comes_before_a_name(word: Word, text: str, offset: int) -> bool:
    return word.kind in _BEFORE_A_NAME and word.start > 1 and offset + word.end < len(text)
