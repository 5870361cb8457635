"""Judge the words that no phrase used: they are a label, or else they are asked about."""

from __future__ import annotations

import re
from dataclasses import dataclass
from itertools import dropwhile, groupby

from core.dice.modifiers import Keep
from core.mistakes import Mistake
from grammar.dice.mistakes import WordsMistake
from grammar.dice.words.context import Context
from grammar.dice.words.draft import Draft
from grammar.dice.words.lexicon import judging
from grammar.dice.words.phrases import Leftover, Phrase, is_simple
from grammar.dice.words.tokens import Word

_LOOKS_LIKE_NOTATION = re.compile(
    r"(?<![a-z])(?!lv)[a-z]{1,2}[0-9]+|[0-9]*d[0-9]+|[0-9]+\.[0-9]+|[²³½¼¾]"
    r"|[-+*/^%=<>≥≤≠]\s*[0-9(]|[0-9)]\s*[+*^%=<>≥≤≠]"
)
_NUMBER_WITH_LETTERS = re.compile(r"[0-9]+([a-z]+)")
_END_OF_CLAUSE = re.compile("[,.;:!?。]")
_EDGE_MARKS = " \n,.:;!?-–—|。，、：；！？"
_SAYING_NOTHING = ("FILLER", "SKIPPED", "IN", "AND", "COMMA", "UNIT", "QUANTIFIER", "THEN", "MARK")
_WITH_NUMBERS = ("NUMBER", "FACES", "CHANCE", "ONCE")


@dataclass(frozen=True, slots=True, kw_only=True)
class Circumstances:
    """What has been understood of the roll."""

    draft: Draft | None = None  # None for a game
    has_condition: bool = True
    has_plain_target: bool = True
    asks_chance: bool = False
    is_repeated: bool = False
    is_only_a_chance: bool = False

    @property
    def could_be_ranked(self) -> bool:
        terms = self.draft.terms if self.draft else []
        is_several = len(terms) > 1 or self.is_repeated or any(term.count != 1 for term in terms)
        return is_several and not any(term.has(Keep) for term in terms)


def label_of(phrases: list[Phrase], circumstances: Circumstances, context: Context) -> str:
    """Raises `Mistake` for any word that might have been meant to count."""
    runs = [list(run) for _, run in groupby(phrases, lambda phrase: isinstance(phrase, Leftover))]
    stretches = [index for index, run in enumerate(runs) if isinstance(run[0], Leftover)]
    labels = []
    for index in stretches:
        follows_rule = index > 0 and is_simple(runs[index - 1][-1], "used")
        precedes_rule = index + 1 < len(runs) and is_simple(runs[index + 1][0], "used")
        judge = _Judge(runs[index], circumstances, context)
        judge.check(follows_rule, precedes_rule)
        labels.append(judge.label(is_verbatim=stretches == [1] and is_simple(phrases[0], "dice")))
    label = " ".join(filter(None, labels))
    if circumstances.asks_chance and not circumstances.has_condition and label:
        raise Mistake(WordsMistake.NO_CONDITION, found=label)
    return label


class _Judge:
    """Of one stretch of words."""

    def __init__(self, run: list[Phrase], circumstances: Circumstances, context: Context) -> None:
        self._circumstances = circumstances
        self._context = context
        self._words = [word for phrase in run for word in phrase.words]
        harmless = [phrase for phrase in run if isinstance(phrase, Leftover) and phrase.is_harmless]
        self._harmless = {word.start for phrase in harmless for word in phrase.words}
        self._harmless |= {word.start for word in self._words if word.kind == "HARMLESS"}
        self._start, self._stop = run[0].start, run[-1].stop

    def _suspect_text(self) -> str:
        """The stretch, with what is known to be harmless blanked out."""
        characters = list(self._context.text.plain[self._start : self._stop])
        for word in self._words:
            if word.start in self._harmless or word.kind == "SKIPPED":
                characters[word.start - self._start : word.stop - self._start] = "_" * (
                    word.stop - word.start
                )
        return "".join(characters)

    def check(self, follows_rule: bool, precedes_rule: bool) -> None:
        text = self._suspect_text()
        for index, word in enumerate(self._words):
            if word.start not in self._harmless and self._is_doubtful(index):
                raise self._context.unclear_at(word.start, word.stop)
        for pattern in (_LOOKS_LIKE_NOTATION, *map(judging, self._doubtful_lists())):
            for suspect in pattern.finditer(text):
                if not self._is_explained(suspect[0]):
                    raise self._unclear(suspect)
        if self._context.asks_odds:
            return
        clauses = _END_OF_CLAUSE.split(text)
        beside_a_rule = judging("doubtful.beside_a_rule")
        for pattern in (beside_a_rule, judging("doubtful.after_a_rule")) if follows_rule else ():
            if found := pattern.search(text, 0, len(clauses[0])):
                raise self._unclear(found)
        if precedes_rule and (found := beside_a_rule.search(text, len(text) - len(clauses[-1]))):
            raise self._unclear(found)

    def _unclear(self, found: re.Match[str]) -> Mistake:
        return self._context.unclear_at(self._start + found.start(), self._start + found.end())

    def _is_explained(self, written: str) -> bool:
        return self._circumstances.is_repeated and bool(judging("labels.each").fullmatch(written))

    def _doubtful_lists(self) -> list[str]:
        circumstances, lists = self._circumstances, ["always"]
        if self._context.asks_odds:
            lists.append("in_odds")
            if not circumstances.has_plain_target:
                lists.append("in_odds_without_a_target")
        draft = circumstances.draft
        if not draft:
            lists.append("beside_a_game")
        if draft and draft.is_plain and not draft.is_percentile:
            lists.append("on_a_plain_check" if draft.is_check else "on_plain_damage")
        return [f"doubtful.{name}" for name in lists]

    def _is_doubtful(self, index: int) -> bool:
        word, plain = self._words[index], self._context.text.plain
        if word.kind == "DOUBTFUL" or (word.fragment and word.kind != "NAME"):
            return True
        if word.kind == "WORD" and (
            found := _NUMBER_WITH_LETTERS.match(plain, word.start, word.stop)
        ):
            return not judging("numbering.after").fullmatch(found[1])
        if word.kind == "TO" and not plain[word.start : word.stop].isalpha():
            return True  # a minus that was taken for the middle of a range
        if word.kind == "END" and self._circumstances.could_be_ranked:
            after = self._word_beside(index, 1)
            return not (after and (after.is_label or after.kind == "PICK"))
        if word.kind == "SIMPLE" and self._context.asks_odds:
            return word.meaning != "not"
        if word.kind == "WORD" and plain[word.start : word.stop].isdecimal():
            return self._may_count(index)
        return word.kind in _WITH_NUMBERS and self._may_count(index)

    def _may_count(self, index: int) -> bool:
        """Whether a number could be meant for the roll, unlike the 2 of "goblin 2" or the 40 of "40 ft"."""
        word, plain = self._words[index], self._context.text.plain
        before, after = self._word_beside(index, -1), self._word_beside(index, 1)
        written_before = plain[before.start : before.stop] if before else ""
        following = plain[word.stop : self._stop].lstrip(" -")
        is_spelled = not plain[word.start].isdigit()
        if self._circumstances.is_only_a_chance:  # whose answer would be the question itself
            return True
        if judging("numbering.heading").fullmatch(written_before) or judging(
            "numbering.after"
        ).match(following):
            return False
        if word.kind in ("FACES", "CHANCE", "ONCE") and not (
            word.kind == "ONCE" and word.number == 1
        ):
            return True
        if is_spelled and word.number == 1:
            return self._context.asks_odds and not (after and after.is_label)
        is_named = before and before.kind == "WORD" and judging("numbering.acting").match(following)
        if is_named and not self._context.asks_odds:  # as in "goblin 3 shoots at me"
            return False
        opens_a_clause = not (before and before.is_label) and not is_spelled
        counts_later = opens_a_clause and judging("numbering.counted").match(
            following.partition(" ")[2]
        )
        if (
            judging("numbering.counted").match(following)
            or counts_later
            or word.meaning == "measured"
        ):
            return self._context.asks_odds or not judging("numbering.before").fullmatch(
                written_before
            )
        beside_a_number = judging("doubtful.beside_a_number")
        if beside_a_number.fullmatch(written_before) or beside_a_number.match(following):
            return True
        if is_spelled:
            return not (after and after.is_label)
        circumstances, draft = self._circumstances, self._circumstances.draft
        if self._context.asks_odds and not circumstances.has_plain_target:
            return True
        if draft and not circumstances.has_condition and not after:
            may_be_a_bonus = (
                draft.is_check and draft.only_term and not self._names_a_creature(before)
            )
            if may_be_a_bonus or draft.is_percentile:  # or a skill to roll under
                return True
        return not ((before and before.is_label) or (after and after.is_label))

    def _names_a_creature(self, word: Word | None) -> bool:
        plain = self._context.text.plain
        return word is not None and not judging("labels.skill").search(
            plain[self._start : word.stop]
        )

    def _word_beside(self, index: int, step: int) -> Word | None:
        index += step
        while (
            0 <= index < len(self._words)
            and self._context.text.plain[self._words[index].start] in ":("
        ):
            index += step
        return self._words[index] if 0 <= index < len(self._words) else None

    def label(self, is_verbatim: bool) -> str:
        """`is_verbatim` where it only follows the dice, as in "1d20+2 for luck"."""
        words, text = list(self._words), self._context.text

        def says_nothing(word: Word) -> bool:
            if word.kind == "MARK":
                return text.plain[word.start] in _EDGE_MARKS or text.plain[word.start] in "()="
            is_noun = word.kind == "UNIT" and judging("labels.noun").fullmatch(
                text.plain[word.start : word.stop]
            )
            return word.kind in _SAYING_NOTHING and word.start not in self._harmless and not is_noun

        def is_trimmed(word: Word) -> bool:
            written = text.plain[word.start : word.stop]
            if word.kind in ("MARK", "COMMA") or written in _EDGE_MARKS:
                return written in _EDGE_MARKS or written == "="
            if is_verbatim or not says_nothing(word):
                return False
            return self._context.asks_odds or bool(judging("labels.connective").fullmatch(written))

        def only_connects(word: Word) -> bool:
            written = text.plain[word.start : word.stop]
            return not written.isalnum() or bool(judging("labels.connective").fullmatch(written))

        # A word that is all that follows the dice was meant as their label.
        is_one_word = is_verbatim and len(words) == 1 and not self._context.asks_odds
        if all(map(says_nothing, words)) and (not is_one_word or only_connects(words[0])):
            return ""
        words = list(dropwhile(is_trimmed, words))
        if not words:
            return ""
        while is_trimmed(words[-1]) and not (is_verbatim and text.plain[words[-1].start] in "?!."):
            del words[-1]
        return _without_outer_brackets(text.typed[words[0].start : words[-1].stop])


def _without_outer_brackets(label: str) -> str:
    opening, closing = "(（", ")）"
    opened, closed = (sum(map(label.count, marks)) for marks in (opening, closing))
    if opened == closed == 1 and label[0] in opening and label[-1] in closing:
        return label[1:-1].strip()
    if opened != closed:
        return (
            label.lstrip(closing)
            .rstrip(opening)
            .strip(opening if opened > closed else closing)
            .strip()
        )
    return label
