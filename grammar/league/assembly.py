"""The games of one line, with every other word of it used, set aside or doubted."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from grammar.league.cover import cover
from grammar.league.floating import add_floating
from grammar.league.game import Game, IsSameTeam
from grammar.league.leftovers import LeftoverJudge
from grammar.league.lexer import FLOATING, Word
from grammar.league.line_reading import LineReading
from grammar.league.phrases import Phrase, PhraseReader
from grammar.text import fold
from grammar.vocabulary import words_for

_MARKS = frozenset({"COMMA", "DASH"})
# These give the home side first.
_BY_POSITION = frozenset({"scored", "fixture", "put_off", "given"})
_ONLY_WON = words_for("league.two_meanings.won")
_PLAYED_BADLY = words_for("league.two_meanings.played_badly")


class _Found(NamedTuple):
    phrase: Phrase
    words: Sequence[Word]
    rule: str


def assemble(
    line: str, words: Sequence[Word], is_same: IsSameTeam, knows_teams: bool
) -> LineReading:
    reading = LineReading(line)
    phrases, leftovers = _covered(words, knows_teams)
    remarks = [found for found in phrases if len(found.phrase.names) < 2]
    for found in phrases:
        if len(found.phrase.names) == 2:
            reading.open(_game_of(found, is_same))
        if found.rule == "both_put_off" and not knows_teams:  # it may be one team: Dog & Duck
            reading.doubt(found.words)
    if knows_teams and not reading.games and (game := _walkover_among(remarks, is_same)):
        reading.open(game)
    for remark in remarks:
        _add_remark(reading, remark, is_same)
    _doubt_figures_of_speech(reading, words)
    judge = LeftoverJudge(reading, words, knows_teams)
    for run in leftovers:
        judge.judge(run)
    add_floating(reading, words)
    return reading


def _covered(all_words: Sequence[Word], knows_teams: bool) -> tuple[list[_Found], list[list[Word]]]:
    """The phrases, and the runs of words between them.

    Where no teams are known, any words are as good a name as a team's.
    """
    words = [word for word in all_words if word.kind not in FLOATING]
    phrases: list[_Found] = []
    leftovers: list[list[Word]] = []
    if _ends_in_a_spare_draw(words):
        leftovers.append([words.pop()])
    kinds = tuple(
        "TEAM" if word.kind == "WORDS" and not knows_teams else word.kind for word in words
    )
    for is_left, stretches in groupby(cover(kinds), key=lambda stretch: stretch.tree is None):
        if is_left:
            runs = groupby((words[one.start] for one in stretches), key=_is_mark)
            leftovers += [list(run) for is_mark, run in runs if not is_mark]
            continue
        for start, end, tree in stretches:
            assert tree
            phrase = PhraseReader(words[start:end]).transform(tree)
            phrases.append(_Found(phrase, words[start:end], str(tree.data)))
    return phrases, leftovers


def _ends_in_a_spare_draw(words: Sequence[Word]) -> bool:
    """It is said of the game and not of the last name, unless it is the verb of 红队被蓝队1比1逼平."""
    kinds = {word.kind for word in words}
    is_passive = "BY" in {word.kind for word in words[-4:]}
    return "SCORE" in kinds and words[-1].meaning == "draw" and not is_passive


def _is_mark(word: Word) -> bool:
    return word.kind in _MARKS


def _game_of(found: _Found, is_same: IsSameTeam) -> Game:
    phrase, words, rule = found
    game = Game(
        said=replace(phrase, awarded_to=None),
        start=words[0].start,
        end=words[-1].end,
        names_grounds=rule in _BY_POSITION,
        score_is_by_position=rule == "scored" and words[-1].kind != "SCORE",
    )
    if phrase.awarded_to:
        game.add(Phrase(awarded_to=phrase.awarded_to), "", is_same)
    return game


def _walkover_among(remarks: Sequence[_Found], is_same: IsSameTeam) -> Game | None:
    """Each team may have a remark of its own, as in "walkover to Reds, Blues didn't turn up"."""
    about_a_team = [found.phrase for found in remarks if found.phrase.names]
    if len(about_a_team) != 2 or not any(phrase.walkover for phrase in about_a_team):
        return None
    first, second = (phrase.names[0] for phrase in about_a_team)
    if is_same(first.text, second.text):
        return None
    return Game(said=Phrase(names=(first, second)), start=first.start, end=second.end)


def _add_remark(reading: LineReading, remark: _Found, is_same: IsSameTeam) -> None:
    phrase, words, rule = remark
    text = reading.text_of(words)
    if game := reading.game_at(words, leads=len(words) == 1 and reading.leads_on(words[0])):
        is_for_whom = words[0].kind == "TO" and not game.said.goals  # "w/o, bad luck for Reds"
        if is_for_whom or (rule == "score" and _is_a_second_thought(reading.line, remark, game)):
            game.doubtful.append(text)
        else:
            game.add(phrase, text, is_same)
    elif phrase.half_time or phrase.shootout:
        reading.unused.append(text)
    elif phrase != Phrase():
        reading.doubtful.append(text)


def _doubt_figures_of_speech(reading: LineReading, words: Sequence[Word]) -> None:
    """ "Reds 2-1 Blues, Blues never turned up" was played, since both of them scored."""
    has_a_forfeit = any(word.kind == "CONCEDED" for word in words)
    for word in words:
        game = reading.game_at([word]) if word.kind in ("WALKOVER", "CONCEDED") else None
        if game and game.said.goals:
            text = fold(word.text).replace("’", "'")
            is_only_won = text in _ONLY_WON and not has_a_forfeit
            if is_only_won or (text in _PLAYED_BADLY and min(game.said.goals)):
                game.doubtful.append(word.text)


def _is_a_second_thought(line: str, score: _Found, game: Game) -> bool:
    """As in "Reds 3-1 Blues, sorry 2-1". One at half time is in brackets, or next to the first."""
    start = score.words[0].start
    before = fold(line[max(start - 9, 0) : start]).rstrip()[-1:]
    is_another = game.said.goals not in (None, score.phrase.goals)
    return is_another and before not in ("(", "[") and not before.isdigit()
