"""The words that may stand anywhere in a line, such as a date, each given to its game."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace

from core.league.data import Side
from grammar.league.doubts import raises_doubt
from grammar.league.game import OTHER_SIDE, Game
from grammar.league.lexer import FLOATING, OF_THE_RESULT, Word, goals_of, words_of
from grammar.league.line_reading import LineReading


def add_floating(reading: LineReading, words: Sequence[Word]) -> None:
    figures = [word.start for word in words if word.kind in ("SCORE", "NUMBER")]
    for word in words:
        if word.kind == "DATE":
            _add_date(reading, word)
        elif word.kind == "GROUND" and (game := reading.game_at([word])):
            _add_ground(game, word)
        elif word.kind == "RETURN" and (game := reading.game_at([word], reading.leads_on(word))):
            game.is_return = True
        elif word.kind == "DENIED" and (game := reading.game_at([word])) and not game.denied:
            game.is_correction, game.denied = True, goals_of(words_of(word.meaning))
        elif word.kind == "CORRECTION" and reading.games:
            _add_correction(reading, word, figures)
        elif word.kind in FLOATING and _is_in_doubt(reading, word):
            reading.doubt([word])
        elif word.kind in FLOATING and word.kind != "FILLER":
            reading.unused.append(word.text)


def _add_date(reading: LineReading, word: Word) -> None:
    if reading.is_before_the_games(word.start) and not reading.date:
        reading.date = word
        return
    game = reading.game_at([word], leads=reading.leads_on(word))
    if game and not game.date:
        game.date = word
    else:
        (game or reading).doubtful.append(word.text)


def _add_ground(game: Game, word: Word) -> None:
    """ "Reds beat Blues away" is about Reds, and "Reds 2-1 Blues (H)" may be about either."""
    ground = Side(word.meaning)
    follows_second = word.start >= game.said.names[1].end and word.text[0] in "(（"
    if follows_second and not game.said.outcome:
        if game.said.ground is None:
            game.doubtful.append(word.text)
            return
        ground = OTHER_SIDE[ground]
    if game.said.ground not in (None, ground):
        game.doubtful.append(word.text)
    game.said = replace(game.said, ground=ground)


def _add_correction(reading: LineReading, word: Word, figures: Sequence[int]) -> None:
    """After the score, as in "Reds 3-1 Blues, should be 2-1", it says that this score is wrong."""
    game = reading.game_at([word], reading.leads_on(word))
    assert game
    game.is_correction = True
    if bisect_left(figures, game.said.names[0].start) < bisect_left(figures, word.start):
        game.doubtful.append(reading.line[word.start : game.end])


def _is_in_doubt(reading: LineReading, word: Word) -> bool:
    if word.kind == "LATER":
        return any(game.said.goals for game in reading.games)
    if word.kind in ("ASIDE", "CORRECTION"):
        return word.meaning == OF_THE_RESULT or raises_doubt(word.text)
    return word.kind in ("RETURN", "DENIED")  # which no game took
