"""The red cards beside a score, and whose they are."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

from core.league.in_play import MAX_RED_CARDS
from core.league.known_teams import KnownTeams
from core.league.mistakes import LeagueMistake
from core.mistakes import Mistake
from grammar.league.clocks import is_time_of_card
from grammar.league.doubts import raises_doubt, reverses
from grammar.league.fan_words import PASSED_OVER, numbers_in, of_kind
from grammar.league.lexer import Word
from grammar.league.sayings import rule_for
from grammar.league.supposed_words import text_for_offer

CARDS = ("RED", "MEN", "SHORT")
_PLAYERS = 11
_LONGEST_PHRASE = 6


def card_phrases(
    text: str, line: Sequence[Word], teams: KnownTeams
) -> tuple[list[list[Word]], set[Word]]:
    """Those of one line, and the words of them that are not needed to say who is playing."""
    times = {word for index, word in enumerate(line) if is_time_of_card(line, index)}
    colons = [word for word in line if word.text in (":", "：")]
    ignored = {*of_kind(line, "BRACKET", *PASSED_OVER), *times, *colons}
    words = [word for word in line if word not in ignored]
    repeats = _repeated_names(line, teams)
    taken: set[Word] = set()
    phrases = [
        *_phrases(words, set(of_kind(words, "EACH", "ALL")), taken),
        *_phrases(words, repeats, taken, may_hold_more=True),
        *_phrases(words, set(of_kind(words, "TEAM")) - repeats, taken),
    ]
    for before, word in pairwise([None, *words]):
        if word and word.kind in CARDS and word not in taken:
            raise _whose(
                text, before, word, [name for name in of_kind(line, "TEAM") if name not in repeats]
            )
    return phrases, times | {word for word in taken if word.kind != "TEAM" or word in repeats}


def _whose(text: str, before: Word | None, card: Word, sides: Sequence[Word]) -> Mistake:
    """Players are not known, so each side is offered in place of one."""
    is_of_it = before and (_may_be_a_player(before) or before.kind in ("WE", "AND", "VERSUS"))
    first = before if before and is_of_it else card
    is_doubted = before and before.kind in ("HEDGE", "NOT", "COUNT")
    is_plain = len(sides) == 2 and sides[-1].end <= first.start and not is_doubted
    cards = text_for_offer("red_card", text) if card.kind == "RED" else card.text
    offers = [f", {side.text} {cards}" for side in sides if is_plain]
    start = len(text[: first.start].rstrip(" ,，"))
    found, line = text[first.start : card.end], text[start : card.end]
    return Mistake(LeagueMistake.WHOSE_RED_CARD, start, offers, found=found, line=line)


def _may_be_a_player(word: Word) -> bool:
    return word.kind == "WORDS" and not raises_doubt(word.text) and not reverses(word.text, "")


def _phrases(
    words: list[Word], allowed: set[Word], taken: set[Word], may_hold_more: bool = False
) -> Iterator[list[Word]]:
    """The longest, from the left, that name one of the `allowed`. It adds them to `taken`."""
    for start in range(len(words)):
        for length in range(_LONGEST_PHRASE, 1, -1):
            phrase = words[start : start + length]
            is_free = taken.isdisjoint(phrase) and not allowed.isdisjoint(phrase)
            rule = is_free and of_kind(phrase, *CARDS) and rule_for("cards", phrase)
            if rule and (rule == "cards" or (may_hold_more and all(map(_is_harmless, phrase)))):
                taken.update(phrase)
                yield phrase
                break


def _is_harmless(word: Word) -> bool:
    """ "Reds with 10 men" are short of one, and "Reds against 10 men" are not."""
    if word.kind == "VERSUS":
        return word.text.lower() == "with"
    return word.kind != "WORDS" or _may_be_a_player(word)


def _repeated_names(line: Sequence[Word], teams: KnownTeams) -> set[Word]:
    """Those that are not needed to say who is playing."""
    names = of_kind(line, "TEAM")
    if not of_kind(line, "SCORE") and (len(names) < 2 or not of_kind(line, "COUNT")):
        return set(names)
    seen: set[str] = set()
    repeats = set()
    for name in names:
        if not seen.isdisjoint(teams.called(name.text)):
            repeats.add(name)
        seen.update(teams.called(name.text))
    return repeats


def count_of_cards(phrases: Sequence[Sequence[Word]]) -> int:
    """ "Down to 10 men" beside "red card" tells of the same card."""
    shown, missing = 0, [0]
    for phrase in phrases:
        counts = [count for word in of_kind(phrase, "COUNT") for count in numbers_in(word)]
        shown += counts[0] if counts else len(of_kind(phrase, "RED"))
        missing += [_PLAYERS - numbers_in(word)[0] for word in of_kind(phrase, "MEN")]
        missing += [(*numbers_in(word), 1)[0] for word in of_kind(phrase, "SHORT")]
    if min(missing) < 0 or max(shown, *missing) > MAX_RED_CARDS:
        raise Mistake(LeagueMistake.TOO_MANY_RED_CARDS, limit=MAX_RED_CARDS)
    return max(shown, *missing)
