"""Cut a line into the terminals of `lines.lark`, and the words that stand outside its phrases."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from core.league.data import Score
from core.league.meetings import ResultVerb
from grammar.league.days import DAY
from grammar.league.marking import Span
from grammar.league.moves import MOVED, REASON
from grammar.league.words import ALPHABETIC, LETTER, written_pattern
from grammar.text import fold
from grammar.vocabulary import VOCABULARIES, any_of, pattern_for, words_for
from grammar.vocabulary.patterns import keys_under


class Word(NamedTuple):
    kind: str
    start: int
    end: int
    text: str  # as it was typed
    meaning: str = ""  # such as "win" of an OUTCOME, or the new date of a POSTPONED


NAMES = frozenset({"TEAM", "WORDS"})
# They may stand anywhere, so the grammar never sees them.
FLOATING = frozenset(
    {"FILLER", "GROUND", "DATE", "TIME", "ROUND", "ASIDE", "RETURN", "LATER"}
    | {"CORRECTION", "DENIED"}
)
OF_THE_RESULT = (
    "of the result"  # the meaning of an ASIDE that names a team, a winner or another game
)

_KEYWORDS = {
    word: key.partition(".")[::2]
    for key in keys_under("league.matches")
    for word in words_for(f"league.matches.{key}")
    if word != "-"  # a dash has other uses too, and a kind of its own
}
GOALS = {
    word: goals
    for vocabulary in VOCABULARIES.values()
    for goals, word in enumerate(vocabulary.words("league.goals.numbers"))
}
VERBS = {word: verb for verb in ResultVerb for word in (verb, *words_for(f"league.results.{verb}"))}
_WORD_ENDS = rf"(?:(?<![a-z])|(?!['’.-]?{ALPHABETIC}))"
_KEYWORD = any_of(_KEYWORDS).replace("'", "['’]").replace(r"\ ", " +") + _WORD_ENDS
_IN_ENGLISH = any_of(word for word in GOALS if word.isascii())
_NOUGHT = VOCABULARIES["en"].text("league.goals.numbers")
_MARK = pattern_for("league.score_marks")
_SIDE = rf"(?:[0-9]{{1,2}}(?![0-9])|{any_of(GOALS)})"
SCORE = (
    rf"(?:{_SIDE}\s*{_MARK}\s*{_SIDE}"
    rf"|(?:[0-9]{{1,2}}|{_IN_ENGLISH})[ -](?:{_NOUGHT}|{pattern_for('league.goals.each')})"
    rf"|{_IN_ENGLISH} {_IN_ENGLISH}){_WORD_ENDS}"
)
_IN_A_SCORE = re.compile(rf"[0-9]+|{any_of(GOALS)}")
_NO_GOALS = re.compile(pattern_for("league.goals.goalless"))
_KICK_OFF = written_pattern("league.patterns.kick_off")
_CLOCK = r"[0-9]{1,2}(?:[-:.][0-5][0-9](?: ?[ap]m)?| ?[ap]m)(?![0-9])"
_DENYING = written_pattern("league.patterns.denying")
_INSTEAD = written_pattern("league.patterns.instead")
_TERMINALS = {
    # Nothing may follow that would go with the denied score, as in "not 3-1 to Reds".
    "DENIED": rf"{_DENYING} ?(?P<denied>{SCORE})(?:,? ?{_INSTEAD}{_WORD_ENDS}|(?= *(?:$|[,.!。)])))",
    "CORRECTION": rf"(?![a-z]){_INSTEAD}(?= ?{SCORE},? ?{_DENYING})",
    "MOVED": MOVED + _WORD_ENDS,
    "FILLER": REASON,
    "DATE": DAY,
    "RETURN": written_pattern("league.patterns.return_game") + _WORD_ENDS,
    "LATER": written_pattern("league.patterns.later") + _WORD_ENDS,
    "TIME": rf"{_KICK_OFF}:? ?{_CLOCK}|{_CLOCK} ?{_KICK_OFF}(?![a-z])|(?:(?:ko|at) )?"
    r"(?:[0-9]{1,2}(?:[:.][0-9]{2})? ?[ap]m(?![a-z])"
    r"|(?:[01]?[0-9]|2[0-3]):(?:0[0-9]|15|30|45)(?![0-9]))",
    "SCORE": rf"(?<![0-9])(?:{SCORE}|[0-9]{{1,2}}[-:][0-9]{{1,2}}(?![0-9]))(?![-:][0-9]|\. ?f[cs])",
    "GOALLESS": _NO_GOALS.pattern + _WORD_ENDS,
    "ROUND": written_pattern("league.patterns.round"),
    "KEYWORD": _KEYWORD,
    "POSTPONED": written_pattern("league.patterns.postponed") + _WORD_ENDS,
    "NUMBER": rf"[1-9]?[0-9](?![0-9'’]|(?:st|nd|rd|th|s)\b|\. ?f[a-z]{{1,2}}\b)|{_NOUGHT}{_WORD_ENDS}",
    # A full stop belongs to a short word, as in "St. Mary's" and "1. FC Köln".
    "WORDS": rf"(?:{ALPHABETIC}{{1,3}}\.)+(?!\.)|[0-9]+(?:[.'’]|{ALPHABETIC}{{1,2}}\b)?"
    rf"|{ALPHABETIC}+(?:['’/-]{ALPHABETIC}+)*(?:[0-9]+(?![0-9]|\s*{_MARK}\s*[0-9]))?|{LETTER}",
    "DASH": "-+",
    "COMMA": r"[,.:!?|。()\[\]]",
}
_TERMINAL = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _TERMINALS.items()))
_SIGNS = frozenset("<>*@#=+$%^_~")
_BRACKETS = re.compile(r"\([^()]{1,200}\)|\[[^\[\]]{1,200}\]")
_VERB = any_of(VERBS) + _WORD_ENDS
_OPENING_VERB = re.compile(_VERB)
_CLOSING_VERB = re.compile(rf"(?<![a-z]){pattern_for('league.results.cleared')}$")
_LIST_MARK = re.compile(r"[0-9]{1,2}[.)] (?!f[a-z]{1,2}\b)")
# Brackets that hold one of these say something of the game. Any others are an aside.
_OF_THE_GAME = frozenset(
    {"SCORE", "POSTPONED", "VOID", "WALKOVER", "SIDE_WALKOVER", "CONCEDED", "HALF_TIME", "DENIED"}
)
_NAMING_THE_WINNER = (["TO", "TEAM"], ["TEAM", "OUTCOME"], ["OUTCOME"])
_NEVER_AN_ASIDE = frozenset({"TEAM", "OUTCOME", "RETURN", "LATER"})

KEYWORDS_ALONE = re.compile(rf"(?:(?>{DAY}|{_KEYWORD}|{_VERB}|[0-9]+|{ALPHABETIC}\b) ?)+")


def words_of(line: str, teams: Iterable[Span] = ()) -> list[Word]:
    """Each unknown word stands alone. Signs that mean nothing, such as emoji, are left out."""
    folded = fold(line)
    words: list[Word] = []
    list_mark = _LIST_MARK.match(folded)
    position = list_mark.end() if list_mark else 0
    for start, end in teams:
        words += _between(line, folded, position, start)
        words.append(Word("TEAM", start, end, line[start:end]))
        position = end
    words += _between(line, folded, position, len(line))
    return _with_asides(line, folded, words)


def with_signs(line: str, words: Iterable[Word]) -> list[Word]:
    """Where no teams are known, a sign that touches a name is part of it, as in "@home"."""
    widened = []
    for word in words:
        start, end = word.start, word.end
        if word.kind == "WORDS":
            while start and line[start - 1] in _SIGNS:
                start -= 1
            while end < len(line) and line[end] in _SIGNS:
                end += 1
        widened.append(word._replace(start=start, end=end, text=line[start:end]))
    return widened


def _between(line: str, folded: str, start: int, end: int) -> Iterator[Word]:
    if start == 0 and (verb := _OPENING_VERB.match(folded, start, end)):
        start = verb.end()
        yield Word("VERB", 0, start, line[:start], VERBS[verb[0]])
    verb = _CLOSING_VERB.search(folded, start) if end == len(line) else None
    yield from _terminals(line, folded, start, verb.start() if verb else end)
    if verb:
        yield Word("VERB", verb.start(), end, line[verb.start() :], ResultVerb.CLEAR)


def _terminals(line: str, folded: str, start: int, end: int) -> Iterator[Word]:
    for found in _TERMINAL.finditer(folded, start, end):
        kind, meaning = found.lastgroup or "", ""
        text = line[found.start() : found.end()]
        if kind == "KEYWORD":
            key, meaning = _KEYWORDS[" ".join(found[0].replace("’", "'").split())]
            # A capital A names a club's first team.
            kind = "WORDS" if text == "A" else key.upper()
        elif kind == "DENIED":
            meaning = found["denied"]
        elif kind == "GOALLESS":
            kind = "SCORE"
        elif kind == "MOVED":
            kind, meaning = "POSTPONED", found["new_day"]
        elif kind == "DASH" and found.span() != (start, end) and _is_hyphen(folded, found):
            kind = "WORDS"
        yield Word(kind, found.start(), found.end(), text, meaning)
        if found["old_day"]:
            yield Word("DATE", *found.span("old_day"), line[slice(*found.span("old_day"))])


def _is_hyphen(folded: str, dash: re.Match[str]) -> bool:
    """As in "Saint-Germain" and "2025-26". Only between two known teams does it part names."""
    before, after = folded[dash.start() - 1 : dash.start()], folded[dash.end() : dash.end() + 1]
    return before.isalnum() and after.isalnum()


def _with_asides(line: str, folded: str, words: list[Word]) -> list[Word]:
    ends = {found.start(): found.end() for found in _BRACKETS.finditer(folded)}
    kept, index = [], 0
    while index < len(words):
        word = words[index]
        after = index + 1
        if word.kind == "COMMA" and (end := ends.get(word.start)):
            while after < len(words) and words[after].end <= end:
                after += 1
            inside = words[index + 1 : after - 1]
            kinds = {inner.kind for inner in inside}
            if kinds & _OF_THE_GAME or [inner.kind for inner in inside] in _NAMING_THE_WINNER:
                after = index + 1
            elif kinds <= FLOATING:
                kept += inside
                index = after
                continue
            else:
                meaning = OF_THE_RESULT if kinds & _NEVER_AN_ASIDE else ""
                word = Word("ASIDE", word.start, end, line[word.start : end], meaning)
        kept.append(word)
        index = after
    return kept


@lru_cache(maxsize=4096)
def speaks_of_a_game(name: str) -> bool:
    """As "Blues FT", "Reds lost" and "Blues (Lee 45')" do, and "Lost Boys" does not."""
    for word in words_of(name):
        is_verb = word.kind == "OUTCOME" and word.text.islower()
        is_status = word.kind in _OF_THE_GAME and (word.text.islower() or not word.text.isascii())
        is_about_scorers = word.kind == "ASIDE" and bool(re.search(r"\b[0-9]{1,2}\b|,", word.text))
        is_time = word.kind in ("HALF_TIME", "FULL_TIME") and word.start > 0
        if (is_verb and not name.islower()) or is_status or is_about_scorers or is_time:
            return True
    return False


def goals_of(words: Iterable[Word]) -> Score | None:
    """Of a SCORE, or of two NUMBERs."""
    scores = (word for word in words if word.kind in ("SCORE", "NUMBER"))
    figures = " ".join(_NO_GOALS.sub("0-0", fold(word.text)) for word in scores)
    # "One all" holds a single number.
    goals = [GOALS[side] if side in GOALS else int(side) for side in _IN_A_SCORE.findall(figures)]
    return (goals[0], goals[-1]) if goals else None
