"""Apply the phrases about dice that show certain faces: rerolling, exploding and counting."""

from __future__ import annotations

import math
from dataclasses import replace

from core.dice.faces import Condition
from core.dice.modifiers import (
    Clamp,
    Count,
    CriticalRange,
    Explode,
    Explosion,
    KeepMatching,
    Mark,
    Modifier,
    Reroll,
)
from core.dice.spans import Span, Spans
from grammar.dice.mistakes import Remark
from grammar.dice.words.context import Context, left_over
from grammar.dice.words.draft import Draft, Term, conditions_for
from grammar.dice.words.phrases import (
    Amount,
    Phrase,
    Rule,
    Simple,
    Values,
)
from grammar.dice.words.pile import Pile

_MARKS = {
    "count": Mark.SUCCESS,
    "succeeds": Mark.SUCCESS,
    "fails": Mark.FAILURE,
    "doubles": Mark.DOUBLE,
}


class RuleApplier:
    def __init__(self, draft: Draft, pile: Pile, start: int, context: Context) -> None:
        """The roll's first dice were typed at `start`."""
        self._draft = draft
        self._pile = pile
        self._phrases = pile.phrases
        self._start = start
        self._context = context

    def apply(self, rule: Rule) -> Phrase | None:
        """Returns what stands in its place, unless it was used."""
        kind, terms = rule.kind, self._draft.terms
        faces = rule.faces or (self._later_faces(rule) if kind != "explode" else None)
        if not terms or (len(self._draft.steps) > 1 and self._has_later_dice(rule)):
            raise self._context.unclear(rule)
        if kind == "explode" and not faces:
            if all(term.has(Explode) for term in terms):
                return None
            return self.add_to_all(rule, [Explode(Explosion.ONCE if rule.once else Explosion.ADD)])
        if not faces or not faces.spans:
            is_defined = any(
                isinstance(other, Rule) and other.kind == "succeeds" for other in self._phrases
            )
            if kind == "count" and (is_defined or self._draft.is_counted):
                return None
            return left_over(rule)
        spans = faces.spans
        if kind in ("again", "crit") or (
            kind == "succeeds" and rule.words[0].kind == "RULE_BEFORE"
        ):
            spans = spans if faces.single is None else Spans.union([Span(faces.single, math.inf)])
        if kind == "succeeds" and len(terms) == 1 and (terms[0].count == 1 or self._draft.is_check):
            return replace(faces, words=rule.words, spans=spans, relation=">=", goal="need")
        if kind == "treat":
            return self._clamp(rule, spans)
        conditions = conditions_for(spans, terms[0].sides if len(terms) == 1 else None)
        if not conditions:
            raise self._context.unclear(rule)
        return self._with_conditions(rule, tuple(conditions))

    def _has_later_dice(self, rule: Rule) -> bool:
        """Whether dice were added by a phrase of their own before it, so that it may mean only those."""
        return any(step.terms for step in self._draft.steps[1:]) and rule.start > self._start

    def _later_faces(self, rule: Rule) -> Values | None:
        """As in "how many of 20d6 come up 3 or higher"."""
        if any(isinstance(other, Rule) and other.kind == "succeeds" for other in self._phrases):
            return None
        for phrase in self._phrases[self._phrases.index(rule) :]:
            if isinstance(phrase, Values) and phrase.spans:
                self._pile.use(phrase)
                if phrase.goal and phrase.single is not None:
                    return replace(phrase, spans=Spans.meeting(">=", phrase.single))
                return phrase
        return None

    def _with_conditions(self, rule: Rule, conditions: tuple[Condition, ...]) -> Phrase | None:
        kind, terms = rule.kind, self._draft.terms
        if kind == "reroll":
            is_endless = bool(self._pile.take("until_clear"))
            is_said = rule.once or self._take_once()
            if not is_endless and not is_said:
                is_endless = not self._context.assume(rule, Remark.REROLLED_ONCE)
            return self.add_to_all(rule, [Reroll((when,), is_endless) for when in conditions])
        if kind in ("explode", "again"):
            self._pile.take("until_clear")
            top = terms[0].sides or 0
            tops = [(Condition("=", top),), (Condition(">=", top),)]
            is_top = len(terms) == 1 and conditions in tops
            explosion = Explosion.ONCE if rule.once or self._take_once() else Explosion.ADD
            return self.add_to_all(rule, [Explode(explosion, () if is_top else conditions)])
        if kind == "crit":
            if not self._draft.is_check or len(conditions) > 1:
                raise self._context.unclear(rule)
            terms[0].added.append(CriticalRange(False, conditions[0]))
            return Simple(words=rule.words, kind="crit") if self._context.asks_odds else None
        if kind == "keep":
            if len(conditions) > 1:
                raise self._context.unclear(rule)
            return self.add_to_all(rule, [KeepMatching(conditions[0])])
        return self.add_to_all(rule, [Count(_MARKS[kind], when) for when in conditions])

    def _take_once(self) -> bool:
        for phrase in self._phrases:
            if isinstance(phrase, Amount) and phrase.unit == "times" and phrase.count == 1:
                self._pile.use(phrase)
                return True
        return False

    def _clamp(self, rule: Rule, faces: Spans) -> Phrase | None:
        """Only where all the faces below that one become it, as in "treat 1s as 2s"."""
        bound = rule.becomes or 0
        lifted = faces.within(1, bound - 1)
        if lifted != Spans.between(1, bound - 1) or faces.within(bound + 1, math.inf):
            raise self._context.unclear(rule)
        return self.add_to_all(rule, [Clamp(bound, is_minimum=True)])

    def add_to_all(self, phrase: Phrase, modifiers: list[Modifier]) -> Phrase | None:
        terms: list[Term] = self._draft.terms
        if not terms or len(terms) != len(self._draft.dice):  # a macro's dice are out of reach
            raise self._context.unclear(phrase)
        for term in terms[:1] if self._draft.is_check else terms:
            if not any(
                isinstance(written, type(modifiers[0])) for written in term.dice.modifiers
            ) or (isinstance(modifiers[0], Count) and modifiers[0].mark is not Mark.SUCCESS):
                term.added += modifiers
            elif not _says_the_same(term, modifiers):
                raise self._context.unclear(phrase)
        return None


def _says_the_same(term: Term, modifiers: list[Modifier]) -> bool:
    """Whether words only repeat the notation, as in "2d6ro<3 rerolling ones and twos"."""

    def faces_of(found: list[Modifier]) -> Spans:
        conditions = [
            when
            for modifier in found
            if isinstance(modifier, Reroll | Explode | Count)
            for when in ((modifier.when,) if isinstance(modifier, Count) else modifier.when)
        ]
        spans = (
            span for when in conditions for span in Spans.meeting(when.relation, when.value).spans
        )
        return Spans.union(spans).within(1, term.sides or math.inf)

    written = [
        modifier for modifier in term.dice.modifiers if isinstance(modifier, type(modifiers[0]))
    ]
    return written == modifiers or (
        not isinstance(modifiers[0], Clamp) and faces_of(written) == faces_of(modifiers)
    )
