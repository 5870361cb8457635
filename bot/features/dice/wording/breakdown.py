"""A roll die by die, such as [17, ~~4~~] + 5."""

from __future__ import annotations

from collections.abc import Iterator

from bot.chat.reply import Span, Style
from core.dice.expression import (
    Call,
    Chain,
    Dice,
    Expression,
    Group,
    Labelled,
    Negative,
    Number,
    needs_brackets,
)
from core.dice.roller import Pool, Roll, Thrown

_SIGNS = {"+": " + ", "-": " − ", "*": " × ", "/": " ÷ "}
_SCORE_MARKS = {None: "", 0: "", 1: "✓", 2: "✓✓", -1: "✗"}
_DICE_SHOWN = 1_000  # of one term, which only explosions can pass


def breakdown(roll: Roll) -> list[Span]:
    return _spans(roll.expression, iter(roll.pools))


def natural(roll: Roll) -> int | None:
    """20 or 1, if the roll's only kept d20 shows it."""
    kept = [die for pool in roll.pools if pool.sides == 20 for die in pool.thrown if die.kept]
    dropped_member = any(
        pool.sides is None and not die.kept for pool in roll.pools for die in pool.thrown
    )
    return kept[0].value if len(kept) == 1 and _is_natural(kept[0]) and not dropped_member else None


def _is_natural(die: Thrown) -> bool:
    return die.value in (1, 20) and not die.parts and not die.altered


def _spans(node: Expression, pools: Iterator[Pool]) -> list[Span]:
    """Takes the pools in the order in which the roller finished them."""

    def part(child: Expression) -> list[Span]:
        spans = _spans(child, pools)
        return [Span("("), *spans, Span(")")] if needs_brackets(node, child) else spans

    match node:
        case Number(value):
            return [Span(str(value))]
        case Dice(count, faces):
            sizes = [each for each in (count, faces) if not isinstance(each, Number | tuple)]
            rolled = [span for each in sizes for span in (*part(each), Span(" "))]
            pool = next(pools)
            shown = [_die(die, pool.sides == 20) for die in pool.thrown[:_DICE_SHOWN]]
            return [*rolled, *_listed("[", shown, ", …]" if len(pool.thrown) > len(shown) else "]")]
        case Group(members):
            shown = [part(member) for member in members]
            return _listed("{", list(map(_member, shown, next(pools).thrown)), "}")
        case Negative(operand):
            return [Span("−"), *part(operand)]
        case Chain(first, rest):
            spans = part(first)
            for sign, operand in rest:
                spans += [Span(_SIGNS[sign]), *part(operand)]
            return spans
        case Call(function, arguments):
            return _listed(f"{function}(", [part(each) for each in arguments], ")")
        case Labelled(operand, label):
            return [*part(operand), Span(f" {label}")]


def _listed(opening: str, items: list[list[Span]], closing: str) -> list[Span]:
    spans = [Span(opening)]
    for index, item in enumerate(items):
        # Struck-out neighbours share one style, since Telegram allows only about a hundred.
        between_dropped = spans[-1].style is item[0].style is Style.STRIKE
        spans += (
            [Span(", ", Style.STRIKE if between_dropped else Style.PLAIN), *item] if index else item
        )
    return [*spans, Span(closing)]


def _die(die: Thrown, is_d20: bool) -> list[Span]:
    text = "!+".join(map(str, die.parts)) if die.parts else f"{die.value}{'!' * die.exploded}"
    text += _SCORE_MARKS.get(die.score, "")
    if not die.kept:
        return [Span("".join(f"{old}→" for old in die.replaced) + text, Style.STRIKE)]
    earlier = (
        [Span("→".join(map(str, die.replaced)), Style.STRIKE), Span("→")] if die.replaced else []
    )
    return [*earlier, Span(text, Style.BOLD if is_d20 and _is_natural(die) else Style.PLAIN)]


def _member(spans: list[Span], total: Thrown) -> list[Span]:
    spans = [*spans, Span(f" = {total.value}{_SCORE_MARKS.get(total.score, '')}")]
    return spans if total.kept else [Span("".join(span.text for span in spans), Style.STRIKE)]
