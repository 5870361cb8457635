"""What has to happen in a roll: a target, some totals, or some dice that show certain faces."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

from core.dice.modifiers import Count, CriticalRange, Keep, Mark
from core.dice.questions import spell_totals
from core.dice.spans import Spans
from grammar.dice.mistakes import NotationMistake, Remark
from grammar.dice.words.context import Context, as_label, left_over
from grammar.dice.words.draft import Draft, Term, conditions_for
from grammar.dice.words.lexicon import judging
from grammar.dice.words.phrases import (
    Amount,
    Phrase,
    Simple,
    Values,
    is_filler,
    is_label_word,
    is_simple,
)

_OPPOSITES = {">=": "<", ">": "<=", "<=": ">", "<": ">=", "=": "!=", "!=": "="}
_MOST_TOTALS_LISTED = 50
_SMALLEST_POOL = 4  # whose sum would nearly always reach a face of one die


@dataclass(frozen=True, slots=True)
class Test:
    """Of a total."""

    spans: Spans | None
    relation: str = ""  # as it was said, or "vs"
    operand: str = ""  # where it is not a number

    @property
    def opposite(self) -> Test:
        relation = _OPPOSITES.get(">=" if self.relation == "vs" else self.relation, "")
        return Test(self.spans.complement if self.spans else None, relation, self.operand)

    def notation(self, left: str) -> str | None:
        """None if it has no short one."""
        if self.operand:
            return f"{left} {self.relation} {self.operand}"
        if not self.spans or not self.spans.complement:
            return None
        for relation in (self.relation, ">=", "<=", "=", "!="):
            edge = self.spans.edges[0]
            for value in (edge, edge - 1):
                if relation in _OPPOSITES and Spans.meeting(relation, value) == self.spans:
                    return f"{left} {relation} {value}"
        listed = self.spans if self.spans.is_bounded else self.spans.complement
        is_long = (
            len(listed.spans) > 1
            and sum(high - low for low, high in listed.spans) > _MOST_TOTALS_LISTED
        )
        if not listed.is_bounded or is_long:
            return None
        return f"{'' if listed is self.spans else 'not '}{left} {spell_totals(listed)}"


def neighbours(phrases: list[Phrase], phrase: Phrase) -> tuple[Phrase | None, Phrase | None]:
    """Apart from words such as "a" and "the"."""
    index = phrases.index(phrase)
    before, after = (
        (other for other in side if other.words[0].kind != "SKIPPED")
        for side in (reversed(phrases[:index]), phrases[index + 1 :])
    )
    return next(before, None), next(after, None)


def sort_out_values(phrases: list[Phrase], draft: Draft, context: Context) -> None:
    """Of the `Values` among these, make amounts of those that count, and labels of those that name."""
    for phrase in list(phrases):
        if isinstance(phrase, Values) and phrase in phrases:
            phrases[phrases.index(phrase)] = _sorted_out(phrase, phrases, draft, context)


def _sorted_out(values: Values, phrases: list[Phrase], draft: Draft, context: Context) -> Phrase:
    before, after = neighbours(phrases, values)
    is_notation = _is_symbol(values) and before and is_simple(before, "dice")
    if is_notation and (not context.asks_odds or not isinstance(after, Values | Simple)):
        return values
    is_bare = not (
        values.relation or values.goal or values.is_plural or values.is_natural or values.is_double
    )
    follows_amount = isinstance(before, Amount) and before.unit == ""
    if is_bare and not follows_amount and is_label_word(before) and not isinstance(after, Values):
        return left_over(values)
    if is_bare and before and judging("numbering.heading").fullmatch(context.plain(before)):
        return left_over(values)
    if values.spans and not follows_amount and not (values.is_plural or values.is_natural):
        if joined := _with_second_bound(values, phrases):
            return joined
        if _counts_what_follows(values, after, phrases, context):
            spans = Spans.meeting(">=", values.single) if values.single else values.spans
            return Amount(words=values.words, unit="", spans=spans, count=values.single)
    if not values.goal and is_label_word(after) and after:
        noun = context.plain(after)
        is_named = judging("numbering.counted").fullmatch(noun) or judging("numbering.after").match(
            context.text.plain, after.start
        )
        if is_named or (is_bare and not context.mentions([after], "damage")):
            return left_over(values)
    if values.goal in ("dc", "ac") and _is_beside_damage(values, phrases, draft, context):
        return as_label(values)
    if context.asks_odds or values.goal or values.relation or follows_amount:
        return values
    return as_label(values) if values.is_natural else left_over(values)


def _with_second_bound(values: Values, phrases: list[Phrase]) -> Values | None:
    """As in "at least 8 and at most 12", or "under 4 or over 10"."""
    _, link = neighbours(phrases, values)
    second = neighbours(phrases, link)[1] if link and is_simple(link, "and", "or") else None
    if isinstance(link, Values) and _are_two_ends(values, link):
        second = link
    if not (link and isinstance(second, Values) and values.spans and second.spans):
        return None
    if is_simple(link, "or"):
        spans = Spans.union([*values.spans.spans, *second.spans.spans])
    elif values.relation and second.relation and len(second.spans.spans) == 1:
        spans = values.spans.within(*second.spans.spans[0])
    else:
        return None
    first, last = phrases.index(values), phrases.index(second)
    words = tuple(word for phrase in phrases[first : last + 1] for word in phrase.words)
    del phrases[first + 1 : last + 1]
    return replace(values, words=words, spans=spans, relation="between")


def _are_two_ends(first: Values, second: Values) -> bool:
    """As in "over 7 under 10". In "at least two under 3" the first counts dice."""
    directions = {first.relation[:1], second.relation[:1]}
    number = first.words[-1]
    in_digits = number.meaning != "measured" and number.slots.get("number", "0").isdecimal()
    return directions == {"<", ">"} and in_digits


def _counts_what_follows(
    values: Values, after: Phrase | None, phrases: list[Phrase], context: Context
) -> bool:
    """As in "at least two sixes", and "2 of 3 attacks"."""
    if after and is_simple(after, "in_a_row"):  # as in "missing 4 in a row"
        others = (other for other in phrases if other is not values)
        return any(isinstance(other, Values) or is_simple(other, "stated") for other in others)
    if values.relation or values.words[-1].meaning == "measured":  # as in "at least one is a 6"
        later = phrases[phrases.index(values) + 1 :]
        after = next((other for other in later if not _links_to_a_face(other, context)), None)
    if isinstance(after, Values):
        return not after.goal and values.goal in ("", "need")
    if not (isinstance(after, Amount) and after.is_whole and after.count and values.spans):
        return False
    has_condition = any(
        other is not values
        and (isinstance(other, Values) or is_simple(other, "crit", "fumble", "stated"))
        for other in phrases
    )
    is_introduced = phrases.index(values) and isinstance(neighbours(phrases, values)[0], Amount)
    return (
        has_condition
        and not is_introduced
        and values.goal in ("", "need", "hit")
        and values.spans.edges[0] <= after.count + 1
        and not _is_symbol(values)
    )


def _links_to_a_face(phrase: Phrase, context: Context) -> bool:
    is_link = is_filler(phrase) and judging("labels.showing").fullmatch(context.plain(phrase))
    return bool(is_link) or phrase.words[0].kind == "SKIPPED"


def _is_symbol(values: Values) -> bool:
    first = values.words[0]
    return first.kind == "BEFORE" and first.stop - first.start <= len(first.meaning)


def _is_beside_damage(
    values: Values, phrases: list[Phrase], draft: Draft, context: Context
) -> bool:
    """The DC in "8d6 fireball dc 15" is for someone else's save."""
    if draft.is_check or draft.is_percentile or draft.is_counted or context.asks_odds:
        return False
    if context.mentions(phrases, "save", "damage", "damage_type"):
        return True
    used = [index for index, phrase in enumerate(phrases) if is_simple(phrase, "dice")]
    between = phrases[used[0] if used else 0 : phrases.index(values)]
    return any(map(is_label_word, between)) and context.assume(values, Remark.NOT_A_TARGET)


def test_of(values: Values, phrases: list[Phrase], draft: Draft, context: Context) -> Test:
    """What the values ask of a total."""
    if values.has_and:
        raise context.unclear(values)
    relation = values.relation
    if values.goal and not relation and (values.operand or values.single is not None):
        relation = _relation_of_goal(values, draft, context)
    if values.operand:
        is_bonus = values.operand.text[0] in "+-" and values.goal in ("versus", "beat")
        return Test(
            None, relation, f"1d20{values.operand.text}" if is_bonus else values.operand.text
        )
    if values.single is None:
        return Test(values.spans, relation)
    if (
        not relation
        and not (values.is_natural or values.is_plural)
        and not _is_exact(values, phrases, draft, context)
    ):
        relation = ">="
    return Test(Spans.meeting(relation or "=", values.single), relation)


def _relation_of_goal(values: Values, draft: Draft, context: Context) -> str:
    goal, operand = values.goal, values.operand
    if (
        goal == "versus"
        and operand
        and (operand.dice or operand.text[0] in "+-" or operand.text[0].isalpha())
    ):
        return "vs"
    if goal == "beat":
        return ">=" if draft.is_check and not operand and not context.ask(values) else ">"
    if goal == "skill":
        is_three_d6 = [str(dice) for dice in draft.dice] == ["3d6"]
        if not (draft.is_percentile or is_three_d6):
            raise context.unclear(values)
        return "<="
    if draft.is_percentile and goal not in ("dc", "ac"):
        return "<=" if context.ask(values) else ">="
    if goal == "hit" and not draft.is_check and not draft.is_counted:
        return ">=" if context.ask(values) else "="
    return ">="


def _is_exact(values: Values, phrases: list[Phrase], draft: Draft, context: Context) -> bool:
    """Whether a number alone means just that total. "Getting a 15 with +5" may mean reaching it."""
    before, after = neighbours(phrases, values)
    index = phrases.index(values)
    beside = [*phrases[max(index - 1, 0) : index + 2]]
    is_explained = any(
        is_filler(phrase) or is_simple(phrase, "total", "not", "chance") for phrase in beside
    )
    has_bonus = draft.is_check and not draft.only_term
    is_amount_of_damage = after is not None and context.mentions([after], "damage")
    if (is_explained or isinstance(before, Amount)) and not has_bonus and not is_amount_of_damage:
        return True
    return not context.ask(values)


def pool_of(draft: Draft) -> Term | None:
    """Several dice that are neither ranked nor counted yet, and so could be looked at one by one."""
    term = draft.only_term
    is_pool = term and term.count != 1 and not term.has(Count, Keep) and not draft.words
    return term if is_pool else None


def count_faces(pool: Term, faces: Spans | None, phrase: Phrase, context: Context) -> None:
    conditions = conditions_for(faces, pool.sides) if faces else None
    is_on_die = faces and (pool.sides is None or pool.modifiers or faces.within(1, pool.sides))
    if not conditions or not is_on_die:
        raise context.unclear(phrase)
    pool.added += [Count(Mark.SUCCESS, condition) for condition in conditions]


def means_each_die(
    values: Values, test: Test, phrases: list[Phrase], draft: Draft, context: Context
) -> bool:
    """With no word of how many dice, as in "a 6 on 4d6" and "7d10 difficulty 6"."""
    pool = pool_of(draft)
    if not (pool and pool.count and pool.sides and test.spans) or _is_symbol(values):
        return False
    if any(is_simple(phrase, "total") for phrase in phrases) or values.goal in (
        "dc",
        "ac",
        "skill",
    ):
        return False
    if values.is_plural or values.is_natural:
        return True
    low, high = test.spans.spans[0].low, test.spans.spans[-1].high
    if low == -math.inf:
        return high < pool.count
    if high < pool.count:
        return True
    is_a_face = low <= pool.sides and (high <= pool.sides or high == math.inf)
    is_likely = (
        pool.count > 2 or values.goal == "target" or (high < math.inf and not values.relation)
    )
    if not is_a_face or not is_likely or values.relation in ("=", "between"):
        return False
    is_a_difficulty = values.goal == "target" and pool.count >= _SMALLEST_POOL
    return (
        low <= pool.count or is_a_difficulty or context.ask(values, NotationMistake.TOTAL_OR_EACH)
    )


def natural_test(phrase: Simple, draft: Draft) -> Test:
    """Of a critical hit or a fumble."""
    for modifier in draft.terms[0].modifiers:
        if isinstance(modifier, CriticalRange) and modifier.is_fumble == (phrase.kind == "fumble"):
            return Test(Spans.meeting(modifier.when.relation, modifier.when.value))
    return Test(Spans.listed([1 if phrase.kind == "fumble" else 20]))
