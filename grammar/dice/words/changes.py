"""Apply the phrases that change dice: keeping, adding, halving and the like."""

from __future__ import annotations

from dataclasses import replace

from core.dice.expression import Number
from core.dice.modifiers import (
    Clamp,
    Keep,
    Pick,
)
from core.dice.spans import Spans
from grammar.dice.mistakes import NotationMistake
from grammar.dice.words.context import Context, as_label
from grammar.dice.words.draft import Draft
from grammar.dice.words.lexicon import judging
from grammar.dice.words.phrases import (
    Amount,
    Arithmetic,
    Phrase,
    Picked,
    Rule,
    Simple,
    is_label_word,
    is_simple,
)
from grammar.dice.words.pile import Pile
from grammar.dice.words.rules import RuleApplier
from grammar.dice.words.tokens import Fragment, fragment_from

_SCALINGS = {"halve": ("/", 2), "double": ("*", 2), "triple": ("*", 3)}
_MOST_ROLLS_RANKED = 10


class Changer:
    """Takes each phrase that it uses out of the pile, or puts another in its place."""

    def __init__(self, draft: Draft, pile: Pile, start: int, context: Context) -> None:
        """The roll's first dice were typed at `start`."""
        self._draft = draft
        self._pile = pile
        self._phrases = pile.phrases
        self._start = start
        self._context = context
        self._rules = RuleApplier(draft, pile, start, context)

    def apply_all(self) -> None:
        for phrase in list(self._phrases):
            if phrase not in self._phrases:
                continue
            match phrase:
                case Arithmetic():
                    self._replace(phrase, self._arithmetic(phrase))
                case Picked():
                    self._replace(phrase, self._pick(phrase))
                case Rule():
                    self._replace(phrase, self._rules.apply(phrase))
                case Simple():
                    self._replace(phrase, self._simple(phrase))
        self._tag_damage_types()

    def _replace(self, phrase: Phrase, instead: Phrase | None) -> None:
        self._pile.swap(phrase, instead or Simple(words=phrase.words, kind="used"))

    def _take(self, kind: str) -> bool:
        found = self._pile.simple(kind)
        for phrase in found:
            self._replace(phrase, None)
        return bool(found)

    def _arithmetic(self, phrase: Arithmetic) -> Phrase | None:
        draft, operator = self._draft, phrase.operator
        if operator == "floor" and phrase.per_die:
            return self._rules.add_to_all(
                phrase, [Clamp(int(phrase.operand.text), is_minimum=True)]
            )
        if phrase.per_die or (operator == "floor" and self._context.asks_odds):
            raise self._context.unclear(phrase)
        if operator == "x":
            is_repeated = draft.is_check or any(term.added for term in draft.terms)
            if is_repeated or self._context.ask(phrase, NotationMistake.REPEAT_OR_TIMES):
                count = int(phrase.operand.text)
                return Amount(
                    words=phrase.words, unit="sets", spans=Spans.listed([count]), count=count
                )
            operator = "*"
        is_symbol = self._context.plain(phrase)[0] in "*/"
        if is_symbol and len(draft.steps) > 1:  # of the whole, or of the last term?
            raise self._context.unclear(phrase)
        draft.rounds_up |= operator == "/" and self._take("round_up")
        draft.then(operator, phrase.operand)
        return None

    def _pick(self, phrase: Picked) -> Phrase | None:
        draft, keep = self._draft, Keep(phrase.pick, phrase.count)
        pools = [term for term in draft.terms if term.count != 1]
        repeats = self._repeats_before(phrase)
        is_one_of_two = phrase.count == 1 and phrase.pick in (Pick.KEEP_HIGHEST, Pick.KEEP_LOWEST)
        if repeats and repeats.count and (not pools or (is_one_of_two and repeats.count == 2)):
            if repeats.count > _MOST_ROLLS_RANKED or phrase.count >= repeats.count:
                raise self._context.unclear(phrase)
            self._replace(repeats, None)
            self._best_of(repeats.count, keep)
            return None
        if len(pools) != 1 or (len(draft.terms) > 1 and pools[0] is not draft.terms[0]):
            raise self._context.unclear(phrase)
        (pool,) = pools
        if any(isinstance(modifier, Keep) for modifier in pool.dice.modifiers):
            if not pool.keeps_the_same(keep):
                raise self._context.unclear(phrase)
        elif pool.count is not None and phrase.count >= pool.count:
            raise self._context.unclear(phrase)
        elif not (pool.has(Keep) and pool.keeps_the_same(keep)):
            pool.added.append(keep)
        return None

    def _repeats_before(self, phrase: Phrase) -> Amount | None:
        for earlier in self._phrases[: self._phrases.index(phrase)]:
            if isinstance(earlier, Amount) and earlier.count and earlier.unit in ("times", "tries"):
                return None if earlier.is_whole else earlier
        return None

    def _best_of(self, times: int, keep: Keep) -> None:
        draft, first = self._draft, self._draft.steps[0]
        if len(draft.dice) > 1 or not first.terms or first.terms[0].count != 1:
            draft.best_of = times, keep
            return
        term = first.terms[0]
        several = replace(term.dice, count=Number(times), modifiers=(*term.modifiers, keep))
        text = first.fragment.text
        written = f"{text[: term.written.start]}{several}{text[term.written.stop :]}"
        draft.steps[0] = Draft(fragment_from(written, self._context.reader)).steps[0]

    def _simple(self, phrase: Simple) -> Phrase | None:
        draft, kind = self._draft, phrase.kind
        if kind == "maybe_halve":  # it may say what has happened, or only what the rule is
            if not self._context.ask(phrase):
                return as_label(phrase)
            kind = "halve"
        if kind in ("advantage", "disadvantage"):
            draft.words.append("adv" if kind == "advantage" else "dis")
        elif kind in _SCALINGS:
            operator, number = _SCALINGS[kind]
            if draft.notation().replace(" ", "").rstrip(")").endswith(f"{operator}{number}"):
                return as_label(phrase)  # it only says why
            draft.rounds_up |= kind == "halve" and self._take("round_up")
            draft.then(operator, Fragment(str(number)))
        elif kind in ("bless", "bane"):
            if any(dice.faces == Number(4) for dice in draft.dice) or self._has_d4_to_come():
                return as_label(phrase)
            draft.then("+" if kind == "bless" else "-", fragment_from("1d4", self._context.reader))
        elif kind in ("crit", "double_dice") and not draft.is_check:
            return self._crit(phrase)
        elif kind == "double_dice":
            return replace(phrase, kind="crit")
        elif kind != "nothing":
            return phrase
        return None

    def _has_d4_to_come(self) -> bool:
        later = [phrase.operand for phrase in self._phrases if isinstance(phrase, Arithmetic)]
        return any(dice.faces == Number(4) for operand in later for dice in operand.dice)

    def _crit(self, phrase: Simple) -> Phrase | None:
        """In "crit damage 4d6+3" the dice may have been doubled already."""
        draft, phrases = self._draft, self._phrases
        if draft.is_percentile:
            return as_label(phrase)
        following = phrases[phrases.index(phrase) + 1 :]
        ends_the_roll = phrase.start > self._start and not any(map(is_label_word, following[:1]))
        is_explained = "crit" in draft.words or any(
            is_simple(other, "double_dice") for other in phrases
        )
        if any(is_simple(other, "double") for other in phrases) or "*2" in draft.notation():
            return as_label(phrase)
        if not (ends_the_roll or is_explained or self._context.ask(phrase)):
            return as_label(phrase)
        if "crit" not in draft.words:
            draft.words.append("crit")
        return None

    def _tag_damage_types(self) -> None:
        """So that each part of "1d8 slashing + 2d6 fire" is shown with its type."""
        steps = [step for step in self._draft.steps if step.terms]
        if len(steps) < 2 or self._context.asks_odds:
            return
        plain, position = self._context.text.plain, self._start
        for step in steps:
            position = self._context.text.typed.find(step.fragment.text, position)
            if position < 0:
                return
            position += len(step.fragment.text)
            following = [phrase for phrase in self._phrases if phrase.start >= position]
            found = judging("labels.damage_type").match(
                plain, following[0].start if following else 0
            )
            if found and following and not plain[position : found.start()].strip():
                step.tag = self._context.text.typed[found.start() : found.end()]
                for phrase in following:
                    if phrase.stop <= found.end():
                        self._replace(phrase, None)
