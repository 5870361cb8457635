"""The ways to tell a line's names from its keywords, where the names are not known.

"Lost Boys 2-1 Dog & Duck" and "Hannover 96 3 Mainz 05 1" hold keywords and numbers that belong to
names. Each way takes more of them for plain words, and the first that makes sense of a line is used.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from grammar.league.lexer import Word

_LINKS = frozenset({"AND", "TO", "AT", "BY", "AGAINST"})
# They end or begin names too: Sheffield Wednesday, Home Farm, Void Walkers.
_EVERYDAY = frozenset({"FILLER", "GROUND", "DATE"})
_NEVER_OF_A_NAME = frozenset({"VERSUS", "HALF_TIME", "FULL_TIME", "WORDS"})
# At the end of a line these are what they seem, even with a capital.
_OF_STATUS = frozenset({"POSTPONED", "VOID", "WALKOVER", "CONCEDED"})
# What is left as a keyword when all else has failed.
_LAST_RESORTS = (
    {"SCORE", "VERSUS", "DASH", "COMMA", "POSTPONED", "VERB"},
    {"SCORE", "VERSUS", "DASH", "COMMA", "POSTPONED"},
    {"SCORE", "COMMA"},
    {"SCORE"},
    {"POSTPONED"},
    {"SCORE", "VERSUS"},
    {"VERSUS"},
    {"SCORE", "DASH"},
    {"DASH"},
    {"SCORE", "OUTCOME", "TO", "AT", "AGAINST"},
)

IsPlain = Callable[[Word | None, Word, Word | None], bool]


def joined(line: str, words: Sequence[Word]) -> list[Word]:
    """With each run of plain words as one."""
    runs: list[Word] = []
    for word in words:
        if word.kind == "WORDS" and runs and runs[-1].kind == "WORDS":
            start = runs.pop().start
            word = Word("WORDS", start, word.end, line[start : word.end])
        runs.append(word)
    return runs


def spellings(line: str, words: Sequence[Word], has_verbs: bool) -> Iterator[list[Word]]:
    """Games that start a league have no verbs, such as "clear" and "new"."""
    if not has_verbs:
        words = [_as_plain(word) if word.kind == "VERB" else word for word in words]
    everyday = _plain(words, _is_everyday_word_of_name)
    capitals = _plain(_plain(everyday, _has_capital_of_name), _is_everyday_word_of_name)
    seen = []
    for base in (
        _plain(capitals, _is_chinese_character),
        _plain(capitals, _is_chinese_character_but_versus),
        capitals,
        everyday,
    ):
        if base in seen:
            continue
        seen.append(base)
        linked = _plain(base, _links_two_words)
        yield joined(line, linked)
        yield joined(line, base)
        for is_plain in (_is_spare_number, _is_number):
            yield joined(line, _plain(_plain(linked, is_plain), _links_two_words))
    for keywords in _LAST_RESORTS:
        plain = [word if _stays(word, keywords) else _as_plain(word) for word in words]
        yield joined(line, _plain(plain, _is_comma_in_name) if "COMMA" not in keywords else plain)


def _stays(word: Word, keywords: set[str]) -> bool:
    if word.kind in ("DATE", "TIME"):
        return any(map(str.isdigit, word.text))
    return word.kind in keywords or word.kind in ("COMMA", "CORRECTION", "DENIED")


def _is_comma_in_name(before: Word | None, word: Word, after: Word | None) -> bool:
    is_within = _is_words(before) and (_is_words(after) or word.text in ")]")
    return word.kind == "COMMA" and is_within


def _as_plain(word: Word) -> Word:
    return word._replace(kind="WORDS", meaning="")


def _plain(words: Sequence[Word], is_plain: IsPlain) -> list[Word]:
    """From the left and then from the right, so that a run of keywords can join a name."""
    row: list[Word | None] = [None, *words, None]
    places = [place for place, word in enumerate(words, 1) if word.kind != "WORDS"]
    for place in (*places, *reversed(places)):
        word = row[place]
        if word and word.kind != "WORDS" and is_plain(row[place - 1], word, row[place + 1]):
            row[place] = _as_plain(word)
    return [word for word in row if word]


def _is_words(word: Word | None) -> bool:
    return word is not None and word.kind == "WORDS"


def _is_everyday_word_of_name(before: Word | None, word: Word, after: Word | None) -> bool:
    beside = [other for other in (before, after) if other and other.kind == "WORDS"]
    if word.kind == "ASIDE":  # Newport (IOW)
        return _is_words(before) and word.text[1:-1].isalpha()
    if word.kind == "ROUND":  # as a heading it opens its line
        return before is not None and before.kind not in ("COMMA", "DATE") and _is_words(after)
    if not beside or word.kind not in _EVERYDAY or any(map(str.isdigit, word.text)):
        return False
    if not word.text.isascii():  # the 队 of 红队
        return len(word.text) == 1 and not _is_particle(before, word, after)
    is_lower_beside_a_name = word.text.islower() and not beside[0].text.islower()
    return len(beside) == 2 or not is_lower_beside_a_name


def _has_capital_of_name(before: Word | None, word: Word, after: Word | None) -> bool:
    """As in "Lost Boys", and not in "Reds Lost 1-2 To Blues" or "REDS LOST TO BLUES"."""
    beside = [other for other in (before, after) if other and other.kind == "WORDS"]
    if not beside or word.kind in _NEVER_OF_A_NAME or not word.text.replace(" ", "").isalpha():
        return False
    if word.kind in _OF_STATUS and not (_is_words(after) or (after and after.kind == "SCORE")):
        return False
    if word.kind == "OUTCOME" and after and after.kind in ("SCORE", *_LINKS) and before:
        return False
    return word.text.istitle() or (word.text.isupper() and not beside[0].text.isupper())


def _is_particle(before: Word | None, word: Word, after: Word | None) -> bool:
    """The 以 before a score, and the 了 after a verb."""
    opens_score = word.text == "以" and after is not None and after.kind == "SCORE"
    return opens_score or (word.text == "了" and before is not None and before.kind == "OUTCOME")


def _is_chinese_character(before: Word | None, word: Word, after: Word | None) -> bool:
    """One that touches another, as in 胜利队 and 和平队. In 红队2-1胜蓝队 it is a verb."""
    if len(word.text) > 1 or word.text.isascii() or not word.text.isalpha():
        return False
    if _is_particle(before, word, after) or word.kind == "VERB":
        return False
    if before and before.end == word.start:
        return before.kind != "SCORE" or word.kind != "OUTCOME"
    return after is not None and after.start == word.end


def _is_chinese_character_but_versus(before: Word | None, word: Word, after: Word | None) -> bool:
    is_first_versus = word.kind == "VERSUS" and _is_words(before)
    return not is_first_versus and _is_chinese_character(before, word, after)


def _links_two_words(before: Word | None, word: Word, after: Word | None) -> bool:
    return word.kind in _LINKS and _is_words(before) and _is_words(after)


def _is_spare_number(before: Word | None, word: Word, after: Word | None) -> bool:
    is_followed = after is not None and after.kind in ("NUMBER", "SCORE")
    return word.kind == "NUMBER" and (before is None or (_is_words(before) and is_followed))


def _is_number(before: Word | None, word: Word, after: Word | None) -> bool:
    return word.kind == "NUMBER" and (_is_words(before) or _is_words(after))
