"""Read one roll of a message: its expression and all that may stand around it."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import NamedTuple

from lark import Token, Tree

from core.dice.expression import (
    Chain,
    Dice,
    Expression,
    Negative,
    Number,
    dice_in,
    doubled_dice,
    replace_dice,
)
from core.dice.limits import MAX_REPEATS, DiceMistake
from core.dice.modifiers import Count, Keep, Pick
from core.dice.questions import Comparison, Contest, Form, Question, Total, Tries
from core.mistakes import Mistake
from grammar.dice import keywords
from grammar.dice.expressions import Branch, ExpressionReader, first_token
from grammar.dice.labels import check_bare_label
from grammar.dice.mistakes import NotationMistake, Remark
from grammar.dice.modifiers import RELATION_SPELLINGS
from grammar.dice.typed_text import end_of, start_of

_D20 = Dice(Number(1), Number(20))
_DISADVANTAGE = re.compile(f"dis|{keywords.DISADVANTAGE}")
_TRAILERS = ("target", "ADVANTAGE", "CRIT", "TRIES", "WORD")


class _Target(NamedTuple):
    relation: str | None  # None in a contest
    expression: Expression

    def for_roll(self, left: Expression) -> Comparison | Contest:
        if self.relation:
            return Comparison(left, self.relation, self.expression)
        return Contest(left, self.expression)


def _kind(branch: Branch) -> str:
    return branch.type if isinstance(branch, Token) else str(branch.data)


class RollReader:
    def __init__(
        self,
        reader: ExpressionReader,
        parts: list[Branch],
        begin: int,
        end: int,
        bare_numbers: bool,
    ) -> None:
        """The roll's text runs from `begin` to `end`. A macro or a damage may be a bare number."""
        self._bare_numbers = bare_numbers
        self.reader, self.source = reader, reader.source
        self.parts, self.begin, self.end = list(parts), begin, end

    def read(self) -> Question:
        repeats, comment = self._repeats(), self._comment()
        written = None
        self.reader.used.clear()
        if self.parts and _kind(self.parts[0]) not in _TRAILERS:
            written = self.reader.read(self.parts.pop(0))
        macros = [question for _, question in self.reader.used]
        if written and not (self.parts or comment or macros):
            return Question(Total(self._left(written, None)), repeats=repeats)

        bare_label = self._bare_label()
        target = self._target()
        left = self._with_advantage(self._left(written, target))
        if self._tokens("CRIT"):
            left = doubled_dice(left)
        form: Form = target.for_roll(left) if target else Total(left)
        label = " ".join(f"{bare_label} {comment}".split()) or None
        tries = None
        if macros:  # the first one also brings its label, its repeats and its target
            first = macros[0]
            label, repeats = label or first.label, repeats * first.repeats
            if not target and isinstance(first.form, Comparison | Contest):
                form, tries = replace(first.form, left=left), first.tries
            self._check_only_first_is_whole()
        question = Question(form, self._tries(form) or tries, repeats, label)
        self._remark_on_sum(question)
        return question

    def _check_only_first_is_whole(self) -> None:
        for position, question in self.reader.used[1:]:
            if not isinstance(question.form, Total) or question.repeats > 1:
                name = re.compile(r"\w+").match(self.source.folded, position)
                raise Mistake(NotationMistake.MACRO_NOT_ONE_ROLL, position, name=name and name[0])

    def _tokens(self, kind: str) -> list[Token]:
        return [first_token(part) for part in self.parts if _kind(part) == kind]

    def _repeats(self) -> int:
        if not self.parts or _kind(self.parts[0]) != "REPEAT":
            return 1
        token = first_token(self.parts.pop(0))
        self.begin, repeats = end_of(token), int(token.rstrip("#x").strip())
        if not repeats:
            offers = [self.source.edited(start_of(token), self.begin, "")]
            raise Mistake(NotationMistake.NO_REPEATS, start_of(token), offers)
        if repeats > MAX_REPEATS:
            offers = [self.source.edited(start_of(token), self.begin, f"{MAX_REPEATS}#")]
            raise Mistake(DiceMistake.TOO_MANY_REPEATS, start_of(token), offers, limit=MAX_REPEATS)
        return repeats

    def _comment(self) -> str:
        if not self.parts or _kind(self.parts[-1]) != "COMMENT":
            return ""
        token = first_token(self.parts.pop())
        self.end = start_of(token)
        if number := re.fullmatch(r"#\s*([0-9]+)\s*(?=;|$)", token.partition(";")[0]):
            roll = self.source.typed[self.begin : self.end].strip()
            offer = self.source.edited(self.begin, self.end + number.end(), f"{number[1]}#{roll}")
            raise Mistake(NotationMistake.REPEAT_LAST, self.end, [offer])
        if re.search(r";\s*[0-9]*d[0-9%]", token):
            self.source.note(Remark.DICE_IN_LABEL, token[0], "1d20+5 hit; 2d6+3 damage")
        return self.source.typed[self.end + 1 :]

    def _bare_label(self) -> str:
        """From the first word up to the mechanics that may end a label. Its parts are removed."""
        kinds = [_kind(part) for part in self.parts]
        if "WORD" not in kinds:
            return ""
        first, stop = kinds.index("WORD"), len(kinds)
        while self._may_end_label(self.parts[stop - 1], "target" in kinds):
            stop -= 1
        start = start_of(first_token(self.parts[first]))
        end = start_of(first_token(self.parts[stop])) if stop < len(kinds) else self.end
        end = len(self.source.folded[:end].rstrip())
        check_bare_label(self.source, self.begin, start, end)
        del self.parts[first:stop]
        return self.source.typed[start:end].strip(",，、:：").removeprefix("!")

    @staticmethod
    def _may_end_label(part: Branch, has_target: bool) -> bool:
        if _kind(part) == "TRIES":
            return has_target
        return first_token(part).type in ("ADVANTAGE", "CRIT", "DC", "RELATION")

    def _target(self) -> _Target | None:
        targets = [part for part in self.parts if isinstance(part, Tree)]
        if not targets:
            return None
        if len(targets) > 1:
            second = start_of(first_token(targets[1]))
            raise Mistake(
                NotationMistake.TWO_COMPARISONS, second, [self.source.edited(second, self.end, " ")]
            )
        word, right = first_token(targets[0]), self.reader.read(targets[0].children[1])
        if word.type == "RELATION":
            return _Target(RELATION_SPELLINGS.get(word, str(word)), right)
        is_contest = word.type == "VS" and dice_in(right)
        return _Target(None if is_contest else ">=", right)

    def _left(self, written: Expression | None, target: _Target | None) -> Expression:
        if written is None:
            return _D20
        if isinstance(written, Dice) or dice_in(written):
            return written
        text = self.source.folded[self.begin : self.end].strip()
        if target and dice_in(target.expression):
            return written
        if text[0] in "+-":
            return _d20_plus(written)
        if isinstance(written, Number) and not self._bare_numbers:
            offers = [self.source.edited(self.begin, self.end, f"d{text} ")]
            raise Mistake(NotationMistake.LONE_NUMBER, written.position, offers)
        return written

    def _with_advantage(self, left: Expression) -> Expression:
        tokens = self._tokens("ADVANTAGE")
        if not tokens:
            return left
        picks = {
            Pick.KEEP_LOWEST if _DISADVANTAGE.search(token) else Pick.KEEP_HIGHEST
            for token in tokens
        }
        found: list[Dice] = []

        def doubled(dice: Dice) -> Dice:
            if found or dice != _D20:
                return dice
            found.append(dice)
            return replace(dice, count=Number(2), modifiers=tuple(Keep(pick, 1) for pick in picks))

        changed = replace_dice(left, doubled)
        if not found:
            offers = [f"{{{left},{left}}}{next(iter(picks)).value}1", f"1d20 {tokens[0]}"]
            raise Mistake(
                NotationMistake.NO_PLAIN_D20, start_of(tokens[0]), offers, written=str(tokens[0])
            )
        if len(picks) > 1:
            self.source.note(Remark.ADVANTAGE_CANCELLED)
            return left
        return changed

    def _tries(self, form: Form) -> Tries | None:
        tokens = self._tokens("TRIES")
        if not tokens:
            return None
        start = start_of(tokens[0])
        *needed, total = map(int, re.findall("[0-9]+", tokens[0]))
        if not isinstance(form, Comparison):
            raise Mistake(NotationMistake.TRIES_WITHOUT_COMPARISON, start, [f"d6=6 {tokens[0]}"])
        tries = Tries(needed[0] if needed else 1, total)
        if not 1 <= tries.needed <= tries.total:
            swapped = self.source.edited(start, end_of(tokens[0]), str(Tries(total, tries.needed)))
            raise Mistake(NotationMistake.IMPOSSIBLE_TRIES, start, [swapped])
        return tries

    def _remark_on_sum(self, question: Question) -> None:
        """Where other tools would count the dice that meet the target."""
        match question.form:
            case Comparison(Dice(Number(count), Number(sides)) as dice, relation, Number(target)):
                summed = not any(isinstance(modifier, Count | Keep) for modifier in dice.modifiers)
                if summed and count > 1 and 1 <= target <= sides and relation != "!=":
                    counted = f"{dice}cs{relation}{target}"
                    self.source.note(Remark.SUM_COMPARED, question.mechanics, counted)


def _d20_plus(bonus: Expression) -> Expression:
    first = bonus
    rest: tuple[tuple[str, Expression], ...] = ()
    if isinstance(bonus, Chain) and bonus.is_sum:
        first, rest = bonus.first, bonus.rest
    signed = ("-", first.operand) if isinstance(first, Negative) else ("+", first)
    return Chain(_D20, (signed, *rest))
