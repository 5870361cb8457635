"""Choose among the ways to read one line."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from core.league.finding import TypedMatch
from core.league.known_teams import KnownTeams
from core.league.names import MAX_NAME, spelling
from grammar.league.assembly import assemble
from grammar.league.doubts import rules_out_the_rest
from grammar.league.game import Game
from grammar.league.lexer import (
    KEYWORDS_ALONE,
    OF_THE_RESULT,
    Word,
    speaks_of_a_game,
    with_signs,
    words_of,
)
from grammar.league.line_reading import LineReading
from grammar.league.marking import NameMarker, Span
from grammar.league.spellings import joined, spellings

_LONGEST_NAME = 2 * MAX_NAME  # a longer one is cut, but beyond this it is no name


class ReadLine(NamedTuple):
    reading: LineReading
    matches: list[TypedMatch]  # one for each of its games
    rival: list[TypedMatch] | None = None  # another reading that is just as good


class LineReader:
    def __init__(self, teams: KnownTeams | None, is_for_recording: bool = False) -> None:
        """Without a league, any words may be a name."""
        self._teams = teams
        self._is_for_recording = is_for_recording
        self._marker = NameMarker(teams, KEYWORDS_ALONE) if teams else None

    def read(self, line: str, offset: int = 0) -> ReadLine:
        """`offset` is where the line begins in its message."""
        marked = [self._assembled(line, words, offset) for words in self._marked(line)]
        clean = [one for one in marked if self._rank(one) == 0]
        if len(clean) > 1 and self._is_rival(clean[1], of=clean[0]):
            return clean[0]._replace(rival=clean[1].matches)
        if clean:
            return clean[0]
        tried = list(marked)
        for words in spellings(line, self._words(line), has_verbs=bool(self._teams)):
            if not self._teams and _keywords_may_be_of_names(words):
                continue
            read = self._assembled(line, words, offset)
            if tried and _hides_a_doubt(read, first=tried[0]):
                continue
            tried.append(read)
            if self._rank(read) == 0:
                break
        return min(tried, key=self._rank, default=ReadLine(LineReading(line, doubtful=[line]), []))

    def _words(self, line: str, teams: Iterable[Span] = ()) -> list[Word]:
        words = words_of(line, teams)
        return words if self._is_for_recording else list(map(_without_correction, words))

    def _marked(self, line: str) -> Iterator[list[Word]]:
        """With teams called Reds and Reds 2, a number may be of the name or of the score."""
        if not self._marker:
            return
        spans = list(self._marker.spans(line))
        yield joined(line, self._words(line, spans))
        if any(line[start].isdigit() or line[end - 1].isdigit() for start, end in spans):
            yield joined(line, self._words(line, self._marker.spans(line, with_numbers=False)))

    def _assembled(self, line: str, words: list[Word], offset: int) -> ReadLine:
        words = words if self._teams else with_signs(line, words)
        reading = assemble(line, words, self._is_same, knows_teams=bool(self._teams))
        return ReadLine(reading, [game.finished(line, offset) for game in reading.games])

    def _is_rival(self, read: ReadLine, of: ReadLine) -> bool:
        """Half of "Hannover 96" is no match for the whole."""
        names = [name for match in read.matches for name in (match.first, match.second)]
        are_whole = self._teams is not None and all(map(self._teams.is_name, names))
        return are_whole and _sides_and_goals(read) != _sides_and_goals(of)

    def _is_same(self, one: str, other: str) -> bool:
        if self._teams and (teams := self._teams.called(one)):
            return teams == self._teams.called(other)
        return set(spelling(one).split()) <= set(spelling(other).split())

    def _rank(self, read: ReadLine) -> int:
        """0 if nothing is amiss. Higher ones explain less of what is."""
        games = read.reading.games
        if not games:
            return 4
        if not all(map(_has_plausible_names, games)):
            return 5
        names = [name.text for game in games for name in game.said.names]
        has_unknown_name = self._teams and not all(map(self._teams.called, names))
        return 2 * bool(has_unknown_name) + read.reading.is_doubted


def _without_correction(word: Word) -> Word:
    """Only `result` can change what is recorded, so elsewhere "not 3-1" is asked about."""
    if word.kind == "DENIED":
        return word._replace(kind="ASIDE", meaning=OF_THE_RESULT)
    return word._replace(kind="WORDS") if word.kind == "CORRECTION" else word


def _hides_a_doubt(read: ReadLine, first: ReadLine) -> bool:
    """Keywords may turn out to be of a name, but never to be chatter or a name's status."""
    doubted = {text for game in first.reading.games for text in game.doubtful}
    names = [name for match in read.matches for name in (match.first, match.second)]
    unused = "\n".join(read.reading.unused)
    is_chatter = bool(unused) and any(text in unused for text in doubted)
    is_name = any(text in name for text in filter(_is_telling_aside, doubted) for name in names)
    return is_chatter or is_name or any(map(speaks_of_a_game, names))


def _is_telling_aside(text: str) -> bool:
    """Such as "(we lost)". "Newport (Res)" may well be a new league's team."""
    return text[:1] in "(（[" and " " in text and rules_out_the_rest(text)


def _has_plausible_names(game: Game) -> bool:
    return all(
        len(name.text) <= _LONGEST_NAME and any(map(str.isalnum, name.text))
        for name in game.said.names
    )


def _sides_and_goals(read: ReadLine) -> list[object]:
    return [(spelling(match.first), spelling(match.second), match.goals) for match in read.matches]


def _are_two_names_with_goals(words: list[Word]) -> bool:
    """As in "Reds 2 v Blues 1". Numbered teams share their name, or have a year for a number."""
    sides = [(name, goals) for name, goals in pairwise(words) if goals.kind == "NUMBER"]
    are_goals = all(name.kind == "WORDS" and len(goals.text) == 1 for name, goals in sides)
    has_score = any(word.kind == "SCORE" for word in words)
    return are_goals and not has_score and len({spelling(name.text) for name, _ in sides}) == 2


def _keywords_may_be_of_names(words: list[Word]) -> bool:
    """As in "Team 1 v Team 2", "Reds 3 March Town 1" and "Reds 2-1 Lost Boys"."""
    for before, word, after in zip(words, words[1:], words[2:], strict=False):
        if before.kind == "NUMBER" and word.kind in ("VERSUS", "DASH") and after.kind == "WORDS":
            return not _are_two_names_with_goals(words)
        if word.kind == "DATE" and before.kind in ("WORDS", "NUMBER") and after.kind == "WORDS":
            return True
        is_verb_in_name = word.kind == "OUTCOME" and word.text.isascii() and after.kind == "WORDS"
        if before.kind == "SCORE" and is_verb_in_name and not word.text.islower():
            return True
    return False
