"""Tell the minute that a match has reached from that of a goal or a card."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from core.league.in_play import FULL, HALF, Clock
from core.league.known_teams import KnownTeams
from core.league.mistakes import LeagueMistake
from core.mistakes import Mistake
from grammar.league.fan_words import fan_words, lines_of, numbers_in, of_kind
from grammar.league.lexer import Word, words_of
from grammar.league.matches import lines_in
from grammar.league.supposed_words import figure_in, phrases_of
from grammar.vocabulary.patterns import normalised, patterns_for

_BEFORE_A_NAME = ("SCORE", "VERSUS")
_ENDS_A_GAME = frozenset({"FULL_TIME", "POSTPONED", "VOID"})
_MINUTE = re.compile("|".join(patterns_for("what_ifs.words.minute")))
_PART = re.compile(r"(?:(?! - )[^,()\[\]|])+")


def opens_bracket(word: Word) -> bool:
    return normalised(word.text) in ("(", "[")


def _is_in_brackets(line: Sequence[Word], index: int) -> bool:
    return any(map(opens_bracket, of_kind(line[:index], "BRACKET")[-1:]))


def is_time_of_card(line: Sequence[Word], index: int) -> bool:
    """As in "(red card 55')"."""
    follows_card = index > 0 and line[index - 1].kind == "RED"
    return line[index].kind == "MINUTE" and follows_card and _is_in_brackets(line, index)


def clocks_in(line: Sequence[Word]) -> Iterator[Word]:
    scores = len(of_kind(line, "SCORE"))
    names = len({word.text for word in of_kind(line, "TEAM")})
    has_spare_score = scores > max(names // 2, 1)  # as in "2-1 (HT 1-0)"
    phrases = [phrase for phrase in phrases_of(line, "AND") if of_kind(phrase, "SCORE")]
    if all(len(of_kind(one, "SCORE")) == 1 and of_kind(one, "TEAM") for one in phrases):
        has_spare_score = False  # as in "Reds 0-0, Blues 1-1 HT"
    for index, word in enumerate(line):
        if word.kind == "HALF_TIME" and not has_spare_score:
            yield word
        if word.kind == "MINUTE" and not (
            is_time_of_card(line, index) or _is_time_of_goal(line, index)
        ):
            yield word


def _is_time_of_goal(line: Sequence[Word], index: int) -> bool:
    """As in "(pen 45')", "Lee 45'" and "12', 45'"."""
    before = [word for word in line[:index] if word.kind != "COMMA"][-2:]
    after = [word for word in line[index + 1 :] if word.kind != "COMMA"][:1]
    if of_kind([*before[-1:], *after], "MINUTE"):
        return True
    if _is_in_brackets(line, index):
        return bool(of_kind([*before[-1:], *after], "WORDS"))
    if len(before) < 2 or line[index - 1].kind != "WORDS":
        return False
    return before[0].kind not in _BEFORE_A_NAME and not before[1].text.islower()


def read_clock(word: Word) -> Clock:
    if word.kind == "HALF_TIME":
        return Clock(HALF, is_half_time=True)
    is_in_figures = any(map(str.isdecimal, word.text)) and not word.meaning.isdecimal()
    minute, added, *_ = (*numbers_in(word), 0) if is_in_figures else (figure_in(word), 0)
    if word.meaning == "left":
        minute, added = FULL - minute, 0
    elif word.meaning == "second_half":
        minute, added = HALF + minute, 0
    clock = Clock(FULL, minute - FULL) if minute > FULL and not added else Clock(minute, added)
    if minute < 0 or not clock.is_possible:
        raise Mistake(LeagueMistake.BAD_MINUTE, found=word.text)
    return clock


def score_in_play(text: str) -> str | None:
    """The first line whose minute is no goal's, where the teams are not known."""
    for line in filter(lambda line: _MINUTE.search(normalised(line)), text.splitlines()):
        for said in lines_in(line):
            plain = normalised(said)
            words = words_of(_MINUTE.sub(lambda minute: " " * len(minute[0]), plain))
            figures = of_kind(words, "SCORE", "NUMBER")
            if figures and not of_kind(words, *_ENDS_A_GAME) and _has_a_clock(plain, figures):
                return said
    return None


def _has_a_clock(plain: str, figures: Sequence[Word]) -> bool:
    """It stands alone or beside the score, and a goal's beside a scorer or another goal's."""
    parts = [part for part in _PART.finditer(plain) if part[0].strip()]
    minutes = [_MINUTE.search(plain, *part.span()) for part in parts]
    for index, (part, minute) in enumerate(zip(parts, minutes, strict=True)):
        if not minute:
            continue
        is_in_a_list = any((*minutes[max(index - 1, 0) : index], *minutes[index + 1 : index + 2]))
        is_alone = minute[0].strip() == part[0].strip(" -")
        is_of_the_game = any(part.start() <= word.start < part.end() for word in figures)
        is_aside = plain.endswith(("(", "["), 0, part.start())
        if (is_alone and not is_in_a_list) or (is_of_the_game and not is_aside):
            return True
    return False


def refuse_a_match_in_play(text: str, teams: KnownTeams) -> None:
    """For results, in which a minute is either a goal's or a sign that the game is not over."""
    for line in filter(lambda line: _MINUTE.search(normalised(line)), text.splitlines()):
        for words in lines_of(fan_words(line, teams)):
            said = line[words[0].start : words[-1].end]
            is_over = any(word.kind in _ENDS_A_GAME for word in words_of(said))
            has_score = of_kind(words, "SCORE", "COUNT")
            if has_score and not is_over and of_kind(clocks_in(words), "MINUTE"):
                raise Mistake(LeagueMistake.STILL_IN_PLAY, found=said)
