"""Cut a fan's message into the terminals of `what_ifs.lark`, or the words of a question."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from core.league.known_teams import KnownTeams
from core.league.rules import ZONES
from grammar.league.days import WEEKDAY
from grammar.league.lexer import GOALS, KEYWORDS_ALONE, SCORE, Word
from grammar.league.marking import NameMarker, Span
from grammar.league.words import ALPHABETIC, LETTER
from grammar.vocabulary import any_of, pattern_for, words_for
from grammar.vocabulary.patterns import keys_under, normalised, patterns_for

# They may stand anywhere, so the grammar never sees them.
ASKING = frozenset({"ASK", "WHO", "ODDS", "NEED"})
PASSED_OVER = ASKING | {"FILLER"}

# These are rather a part of a team's name, as "Real" and "Wednesday" may be, unless they are short.
_EVERYDAY = ("CHATTER", "WEEKDAY")
_SHORTEST_PART = 4
_VENUES = "suppositions.words.venue"
_NUMBERS = GOALS | {
    word: int(number)
    for number in keys_under("fans.numbers")
    for word in words_for(f"fans.numbers.{number}")
}
_NUMBER = re.compile(rf"[0-9]+|(?<![a-z]){any_of(_NUMBERS)}(?![a-z])")
_WORD_ENDS = r"(?:(?<![a-z0-9])|(?<=[a-z])(?![a-z]|['’]t)|(?<=[0-9])(?![0-9]))"


class _Terminal(NamedTuple):
    kind: str
    meaning: str
    pattern: re.Pattern[str]


def _terminal(key: str, pattern: str) -> _Terminal:
    kind, _, meaning = key.partition(".")
    return _Terminal(kind.upper(), meaning, re.compile(f"(?:{pattern}){_WORD_ENDS}"))


def _literal(key: str, words: Iterable[str]) -> _Terminal:
    return _terminal(key, any_of(map(normalised, words)))


@cache
def _terminals(files: tuple[str, ...]) -> list[_Terminal]:
    """Of two matches that are equally long, the earlier is taken."""
    own = [
        _terminal(key, pattern)
        for file in files
        for key in keys_under(f"{file}.words")
        for pattern in patterns_for(f"{file}.words.{key}")
    ]
    shared = [
        _literal(key, words_for(f"league.matches.{key}"))
        for key in ("outcome.win", "outcome.draw", "outcome.loss", "half_time")
    ]
    zones = [
        _literal(f"target.{zone}", (zone, *words_for(f"league_rules.zones.{zone}")))
        for zone in ZONES
    ]
    others = {
        "score": SCORE,
        "count": rf"[0-9]{{1,3}}|{any_of(_NUMBERS)}",
        "negative": r"-[0-9]{1,3}(?!['’+])",
        "break": "[;\n]",
        "comma": "[,.:!。|]",
        "bracket": r"[()\[\]]",
        "words": rf"[0-9]+|{ALPHABETIC}+(?:['’]t)?|{LETTER}|[-+<>=%/]",
    }
    everyday = [
        _terminal("weekday", f"(?:{pattern_for('league.dates.on')} )?{WEEKDAY}"),
        _literal("chatter", " ".join(words_for("questions.chatter")).split()),
    ]
    everyday += [
        _terminal(f"venue.{club}", pattern)
        for club in keys_under(_VENUES)
        for pattern in patterns_for(f"{_VENUES}.{club}")
    ]
    loose = everyday if "questions" in files else []
    return [*own, *shared, *zones, *loose, *map(_terminal, others, others.values())]


def fan_words(
    text: str,
    teams: KnownTeams,
    zones: Iterable[str] = (),
    files: tuple[str, ...] = ("fans", "what_ifs"),
) -> list[Word]:
    """A team's whole name comes before any keyword, and a keyword before a part of a name.
    `zones` are those of the league, which may have names of their own. `files` are vocabularies."""
    plain = normalised(text)
    terminals = [*(_literal(f"target.{zone}", [zone]) for zone in zones), *_terminals(files)]
    names = dict(NameMarker(teams, KEYWORDS_ALONE).spans(text))
    whole = [start for start, end in names.items() if teams.is_name(text[start:end])]
    words: list[Word] = []
    position = 0
    while position < len(text):
        limit = next((start for start in whole if start >= position), len(text))
        kind, meaning, end = _longest(terminals, plain, position, limit)
        name_ends = names.get(position, 0)
        if name_ends > end or (name_ends == end and kind == "WORDS"):
            kind, meaning, end = "TEAM", "", name_ends
        if kind == "WORDS" and words and words[-1].kind == "WORDS":
            position = words.pop().start
        if kind:
            words.append(Word(kind, position, end, text[position:end], meaning))
        position = max(end, position + 1)
    return [
        word._replace(kind="TEAM") if _may_be_a_name(word) and teams.called(word.text) else word
        for word in words
    ]


def _may_be_a_name(word: Word) -> bool:
    return word.kind == "WORDS" or (word.kind in _EVERYDAY and len(word.text) >= _SHORTEST_PART)


def _longest(
    terminals: Sequence[_Terminal], plain: str, start: int, limit: int
) -> tuple[str, str, int]:
    best = "", "", start
    if plain[start] != " ":
        for kind, meaning, pattern in terminals:
            found = pattern.match(plain, start)  # it may look beyond the next name
            if found and found.end() > limit:
                found = pattern.match(plain, start, limit)
            if found and found.end() > best[2]:
                best = kind, meaning, found.end()
    return best


def numbers_in(word: Word) -> list[int]:
    found = _NUMBER.findall(normalised(word.text))
    return [_NUMBERS[number] if number in _NUMBERS else int(number) for number in found]


def of_kind(words: Iterable[Word], *kinds: str) -> list[Word]:
    return [word for word in words if word.kind in kinds]


def lines_of(words: Iterable[Word]) -> Iterator[list[Word]]:
    line: list[Word] = []
    for word in words:
        if word.kind != "BREAK":
            line.append(word)
        elif line:
            yield line
            line = []
    if line:
        yield line


def without(text: str, spans: Iterable[Span]) -> str:
    """With spaces in their place, so that positions stay as they were."""
    characters = list(text)
    for start, end in spans:
        characters[start:end] = " " * (end - start)
    return "".join(characters)
