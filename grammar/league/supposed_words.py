"""Cut a what-if into the terminals of `what_ifs.lark`. Some words depend on their neighbours."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from core.league.known_teams import KnownTeams
from grammar.league.fan_words import fan_words, numbers_in, of_kind
from grammar.league.lexer import Word, words_of
from grammar.vocabulary import VOCABULARIES
from grammar.vocabulary.patterns import normalised, patterns_for
from grammar.vocabulary.scripts import written_in

SUBJECTS = ("TEAM", "PRONOUN", "WE")
MARKS = ("COMMA", "BREAK", "QUERY", "IF", "THEN")  # that end a phrase
# The meanings of an OUTCOME that rules one out begin with these.
NOT, NEVER = "not ", "never "

_TELLING = ("OUTCOME", "SCORE", "DEDUCT", "NEGATIVE", "POINTS", "STANDING", "BACK", "COUNT")
_WITHOUT_A_SCORE = {"ahead": "win", "behind": "loss", "level": "draw"}
_TEN = 10


@cache
def _sort(name: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns_for(f"suppositions.sorts.{name}")))


def is_of_sort(word: Word, name: str) -> bool:
    return bool(_sort(name).fullmatch(normalised(word.text)))


def is_of_each_team(word: Word) -> bool:
    return word.kind == "BOTH" or is_of_sort(word, "of_each_team")


def text_for_offer(key: str, message: str) -> str:
    """In the message's own language."""
    vocabulary = next(iter(written_in(message)), VOCABULARIES["en"])
    return vocabulary.text(f"suppositions.texts.{key}") or ""


def figure_in(word: Word) -> int:
    """Its one number. 三十五 is made of three."""
    if word.meaning.isdecimal():
        return int(word.meaning)
    total = 0
    for number in numbers_in(word):
        total = total * number if total and number == _TEN else total + number
    return total


def phrases_of(words: Iterable[Word], *also: str) -> Iterator[list[Word]]:
    """Each opens with the mark that ended the last. `also` are more kinds that do so."""
    phrase: list[Word] = []
    for word in words:
        if phrase and word.kind in (*MARKS, *also):
            yield phrase
            phrase = []
        phrase.append(word)
    if phrase:
        yield phrase


def supposed_words(text: str, teams: KnownTeams, zones: Iterable[str] = ()) -> list[Word]:
    words = fan_words(text, teams, zones, files=("suppositions", "fans", "what_ifs"))
    words = _with_margins(words)
    has_score = bool(of_kind(words, "SCORE"))
    words = [_by_itself(word, teams, has_score) for word in words]
    words = _with_denials(text, _without_inner_marks(_with_both_after(_with_speaker_apart(words))))
    return [word for phrase in phrases_of(words) for word in _with_asking_settled(phrase)]


def _with_margins(words: Sequence[Word]) -> list[Word]:
    """ "Reds win by 2 goals" is not one score, but a lead in play is as good as any like it."""
    is_a_lead = of_kind(words, "STANDING") and not of_kind(words, "SCORE")

    def settled(word: Word) -> Word:
        if is_a_lead or word.meaning == "0":
            return word._replace(kind="SCORE", text=f"{word.meaning}-0")
        return word._replace(kind="WORDS")

    return [settled(word) if word.kind == "MARGIN" else word for word in words]


def _with_speaker_apart(words: Sequence[Word]) -> list[Word]:
    """A name may follow to say who "we" are, as in "… (Reds)" and "… - Reds"."""
    kinds = [word.kind for word in words]
    end = len(words) - (kinds[-1:] == ["BRACKET"])
    if "WE" not in kinds or end < 2 or kinds[end - 1] != "TEAM":
        return list(words)
    if words[end - 2].kind != "BRACKET" and words[end - 2].text != "-":
        return list(words)
    return [
        *words[: end - 2],
        *(
            word if word.kind == "TEAM" else word._replace(kind="COMMA")
            for word in words[end - 2 :]
        ),
    ]


def _with_both_after(words: Sequence[Word]) -> list[Word]:
    """ "Both Reds and Blues win" is read as "Reds and Blues both win"."""
    moved = list(words)
    for place, word in enumerate(words):
        following = words[place + 1 : place + 5]
        if word.kind == "BOTH" and [one.kind for one in following[:3]] == ["TEAM", "AND", "TEAM"]:
            is_last = len(following) < 4 or following[3].kind in (*MARKS, "AND", "ASK", "WHO")
            moved[place : place + 4] = [
                *following[:3],
                word._replace(kind="FILLER") if is_last else word,
            ]
    return moved


def _by_itself(word: Word, teams: KnownTeams, has_score: bool) -> Word:
    match word.kind:
        case "CLOCK":
            return word._replace(kind="MINUTE")
        case "ANYTHING_BUT" | "NEVER":
            denial = NEVER if word.kind == "NEVER" else NOT
            return word._replace(kind="OUTCOME", meaning=denial + word.meaning)
        case "STANDING" if not has_score and word.text.lower().split()[0].endswith("ing"):
            return word._replace(kind="OUTCOME", meaning=_WITHOUT_A_SCORE[word.meaning])
        case "SCORE" if [one.kind for one in words_of(word.text)] == ["TIME"]:
            return word._replace(kind="WORDS")
        case "VENUE" if len(teams.called(word.meaning)) != 1:
            return word._replace(kind="WORDS")
        case "WEEKDAY" if teams.is_part(word.text):
            return word._replace(kind="TEAM")
        case "FILLER" if word.text == "A" and word.start:  # a club's first team
            return word._replace(kind="WORDS")
        case "FILLER" | "REMARK" | "FAN" if word.text.istitle() and teams.is_part(word.text):
            return word._replace(kind="TEAM")
    return word


def _without_inner_marks(words: Sequence[Word]) -> list[Word]:
    """In 红队如果输给蓝队 and 红队之后全胜, they stand within a clause."""
    kept = list(words)
    seen = [place for place, word in enumerate(words) if word.kind != "FILLER"]
    kinds = ["BREAK", "BREAK", *(words[place].kind for place in seen), "BREAK"]
    for index, place in enumerate(seen):
        earlier, before, own, after = kinds[index : index + 4]
        follows_subject = earlier in MARKS and before in SUBJECTS
        if follows_subject and own in ("IF", "THEN") and after not in (*MARKS, *SUBJECTS):
            kept[place] = words[place]._replace(kind="FILLER", meaning=own)
    return kept


def _with_denials(text: str, words: Sequence[Word]) -> list[Word]:
    """ "Don't win" becomes one word."""
    merged: list[Word] = []
    denial: int | None = None
    for word in words:
        if denial is not None and word.kind == "OUTCOME" and " " not in word.meaning:
            start = merged[denial].start
            del merged[denial:]
            word = Word("OUTCOME", start, word.end, text[start : word.end], NOT + word.meaning)
        if word.kind != "FILLER":
            denial = len(merged) if word.kind == "NOT" else None
        merged.append(word)
    return merged


def _with_asking_settled(phrase: Sequence[Word]) -> Iterator[Word]:
    """ "Can" asks nothing in "if Reds can win", and "are" does in "if Reds win are Blues down"."""
    awaits_verb = False
    has_told = False
    last_score = max((word.start for word in of_kind(phrase, "SCORE")), default=-1)
    for word, after in zip(phrase, [*phrase[1:], None], strict=True):
        is_before_name = after is not None and after.kind in SUBJECTS and last_score < word.start
        if word.kind == "ASK" and awaits_verb:
            word = word._replace(kind="FILLER")
        elif is_before_name and not awaits_verb and is_of_sort(word, "may_ask"):
            word = word._replace(kind="ASK")
        has_told = has_told or word.kind in _TELLING
        awaits_verb = (awaits_verb or "IF" in (word.kind, word.meaning)) and not has_told
        yield word


def is_conditional(words: Iterable[Word]) -> bool:
    return any(
        word.kind in ("IF", "WHAT_THEN")
        or word.meaning == "IF"
        or (word.kind == "THEN" and is_of_sort(word, "after_condition"))
        for word in words
    )
