"""Text to dice questions.

Other bots' habits are rewritten, and then plain words are translated, which leaves standard notation.
Text that is standard notation already goes straight through.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial

from lark import Token

from core.budget import Budget
from core.dice.questions import Question, check_limits, written_out
from core.mistakes import Mistake
from grammar.dice.alternatives import as_side_by_side
from grammar.dice.check_labels import base_notes
from grammar.dice.everyday import everyday_roll
from grammar.dice.expansion import check_length, in_another_text
from grammar.dice.game_labels import may_be_a_label, may_label_a_d20, possible_labels
from grammar.dice.habits import Dialect, Habit, as_once_read, habits_in, rewritten
from grammar.dice.mistakes import NotationMistake, Note, Remark
from grammar.dice.names import Macro, end_of_name, macro_name
from grammar.dice.notation import NotationReader
from grammar.dice.ranges import range_in
from grammar.dice.rolls import Meaning
from grammar.dice.sentences import Sentence, joined_sentence, split_sentence
from grammar.dice.sweeps import Swept, read_sweep, swept_text
from grammar.dice.typed_text import TypedText
from grammar.dice.words.framing import unframed
from grammar.dice.words.translation import Translation, WordsReader

_COULD_BE_NAMES = ("GAME", "SWITCH", "DROP_ONE", "NOT", "UNTIL")
_OTHER_TOOLS = {
    Dialect.DICEMAIDEN: Remark.IN_DICE_MAIDEN,
    Dialect.ROLL20: Remark.IN_ROLL20,
    Dialect.FOUNDRY: Remark.IN_FOUNDRY,
}


@dataclass(frozen=True, slots=True)
class DiceMessage:
    questions: tuple[Question, ...]
    rolling_seconds: float  # the price of rolling it and wording the result
    sentence: tuple[str, ...] = ()  # the prose before, between and after its rolls, if it has any
    notes: tuple[Note, ...] = ()
    notation: str = ""  # of the whole message, with macros still by their names
    ignored: str = ""  # the words that played no part, apart from a label after #
    may_hold_names: bool = False  # so it could read differently to someone with macros
    sweep: Swept | None = None  # and then the questions are those at its first value
    roller: str | None = None  # the name of the character that it was read for
    saved_label: str | None = (
        None  # of the macro that begins it, which typed words take the place of
    )

    @property
    def mechanics(self) -> str:
        """With macros written out, and without labels."""
        return "; ".join(question.repeated_mechanics for question in self.questions)

    @property
    def spelled_out(self) -> str:
        """With macros written out, and with its labels and prose."""
        if self.sentence:
            return joined_sentence(self.sentence, map(str, self.questions))
        return written_out(self.questions)

    @classmethod
    def of(cls, questions: Iterable[Question], budget: Budget) -> DiceMessage:
        """Raises `Mistake` unless the questions are within the limits."""
        questions = tuple(questions)
        return cls(questions, check_limits(questions, budget))


def parse_dice(
    text: str,
    macros: Mapping[str, Macro] | None = None,
    budget: Budget | None = None,
    *,
    dialect: Dialect = Dialect.DEFAULT,
    asks_odds: bool = False,
) -> DiceMessage:
    """Raises `Mistake` unless every roll in `text` is understood and within the limits."""
    budget = budget or Budget.unlimited()
    if everyday := everyday_roll(text):
        return DiceMessage((everyday,), check_limits([everyday], budget), notation=text)
    text = unframed(text, macros or {}, budget)
    swept = range_in(text)
    if swept and (template := swept_text(swept, _reader(macros or {}, budget, dialect).resolver)):
        parse = partial(_parse_once, budget=budget, dialect=dialect, asks_odds=True)
        return replace(read_sweep(swept, template, parse), notation=text)
    return _parse_once(text, macros or {}, budget, dialect, asks_odds)


def _parse_once(
    text: str, macros: Mapping[str, Macro], budget: Budget, dialect: Dialect, asks_odds: bool
) -> DiceMessage:
    reading = _Reading(macros, budget, dialect, asks_odds)
    if asks_odds and (questions_apart := as_side_by_side(text, reading.reader.resolver)):
        with in_another_text():
            message = _parse_once(questions_apart, macros, budget, dialect, asks_odds)
        return replace(message, may_hold_names=True)
    meaning, translation = reading.read(text)
    with _without_a_place(translation.notation != text):
        questions = _readable_again(meaning.questions, reading.reader, dialect)
        seconds = check_limits(questions, budget)
    return DiceMessage(
        questions=questions,
        rolling_seconds=seconds,
        sentence=meaning.sentence,
        notes=(
            *reading.checked_notes(questions),
            *base_notes(reading.reader.resolver, translation.notation),
        ),
        notation=translation.notation,
        ignored=translation.ignored,
        may_hold_names=translation.may_hold_names,
        saved_label=_saved_label(text, reading.reader.resolver.expanded),
    )


def _saved_label(text: str, expanded: Mapping[str, Meaning]) -> str | None:
    folded = macro_name(text) if expanded else ""
    stop = end_of_name(folded, 0, expanded)
    return expanded[folded[:stop]].questions[0].label if stop else None


def parse_notation(
    notation: str,
    macros: Mapping[str, Macro] | None = None,
    budget: Budget | None = None,
    dialect: Dialect = Dialect.DEFAULT,
) -> DiceMessage:
    """Standard notation and nothing else, such as an offer. `dialect` changes only its spelling."""
    budget = budget or Budget.unlimited()
    reader = _reader(macros or {}, budget, dialect)
    meaning = reader.read(notation)
    questions = _readable_again(meaning.questions, reader, dialect)
    return DiceMessage(
        questions, check_limits(questions, budget), meaning.sentence, notation=notation
    )


def parse_written_out(
    notations: Iterable[str], budget: Budget | None = None, dialect: Dialect = Dialect.DEFAULT
) -> DiceMessage:
    """Read back what `str` gave for each of some questions."""
    budget = budget or Budget.unlimited()
    reader = _reader({}, budget, dialect)
    return DiceMessage.of(map(reader.read_stored, notations), budget)


def begins_with_notation(text: str, macros: Mapping[str, Macro], budget: Budget) -> bool:
    """Rather than with a word."""
    resolver = NotationReader(macros, budget).resolver
    tokens = resolver.parse(TypedText(text)).tokens
    if tokens and tokens[0].type == "GAME" and not resolver.is_macro(tokens[0]):
        return not may_be_a_label(tokens[0])
    return bool(tokens)


def _reader(macros: Mapping[str, Macro], budget: Budget, dialect: Dialect) -> NotationReader:
    return NotationReader(macros, budget, avoids_strict=dialect is Dialect.ROLL20)


def _readable_again(
    questions: tuple[Question, ...], reader: NotationReader, dialect: Dialect
) -> tuple[Question, ...]:
    """Buttons keep rolls written out, so what macros add up to must itself be readable."""
    if not reader.resolver.expanded:
        return questions
    check_length(questions)
    fresh = _reader({}, reader.resolver.budget, dialect)
    with in_another_text():
        return tuple(
            replace(question, form=fresh.read(question.form.notation).questions[0].form)
            for question in questions
        )


def _is_crit_of_a_check(tokens: Sequence[Token]) -> bool:
    """Nobody who types "crit with advantage" or "d20+5 crit" wants the d20 doubled."""
    kinds = {token.type for token in tokens}
    dice = (token for token in tokens if token.type == "DIE")
    is_plain = kinds.isdisjoint(("NAME", "GAME", "DIE_OF"))
    return "CRIT" in kinds and is_plain and all(die.endswith("d20") for die in dice)


@contextmanager
def _without_a_place(is_rewritten: bool) -> Iterator[None]:
    """A position in rewritten text means nothing in the message."""
    try:
        yield
    except Mistake as mistake:
        if is_rewritten:
            mistake.position = None
        raise


class _Reading:
    def __init__(
        self, macros: Mapping[str, Macro], budget: Budget, dialect: Dialect, asks_odds: bool
    ) -> None:
        self.reader = _reader(macros, budget, dialect)
        self._dialect = dialect
        self._asks_odds = asks_odds

    def read(self, typed: str) -> tuple[Meaning, Translation]:
        if sentence := split_sentence(typed):
            return self._read_sentence(sentence)
        text = TypedText(typed)
        habits = habits_in(text, self.reader)
        ours = rewritten(text, habits, self._dialect) if habits else typed
        with _without_a_place(ours != typed):
            found = self._read_ours(text if ours == typed else TypedText(ours))
        if habits and self._dialect is Dialect.DEFAULT:
            self._note_other_readings(text, habits)
        return found

    def _read_sentence(self, sentence: Sentence) -> tuple[Meaning, Translation]:
        readings = [self._afresh() for _ in sentence.rolls]
        with in_another_text():
            pairs = zip(readings, sentence.rolls, strict=True)
            rolls = [reading.read(roll)[1].notation for reading, roll in pairs]
        for index, reading in enumerate(readings):
            for note in reading.reader.notes:
                changed = [*rolls[:index], note.other, *rolls[index + 1 :]]
                other = joined_sentence(sentence.prose, changed) if note.other else ""
                self.reader.note(replace(note, other=other))
        notation = joined_sentence(sentence.prose, rolls)
        return self.reader.read(notation), Translation(notation, "", may_hold_names=True)

    def _afresh(self) -> _Reading:
        resolver = self.reader.resolver
        return _Reading(resolver.macros, resolver.budget, self._dialect, self._asks_odds)

    def _read_ours(self, text: TypedText) -> tuple[Meaning, Translation]:
        """Where a game makes no sense of it, as in "risk 1d20+5", the game's name is a label."""
        try:
            return self._read_with_games(text)
        except Mistake as mistake:
            if mistake.kind is not NotationMistake.OUT_OF_RANGE:
                with suppress(Mistake):
                    if found := self._read_games_as_labels(text):
                        return found
            raise

    def _read_games_as_labels(self, text: TypedText) -> tuple[Meaning, Translation] | None:
        names, resolver = possible_labels(text.plain), self.reader.resolver
        if not names:
            return None
        resolver.games_are_labels = True
        try:
            meaning, translation = self._read_words(text)
        finally:
            resolver.games_are_labels = False
        has_d20 = any("d20" in question.mechanics for question in meaning.questions)
        is_implied = has_d20 and "d20" not in text.plain and not resolver.expanded
        if is_implied and not all(may_label_a_d20(name, text.plain) for name in names):
            return None
        return meaning, replace(translation, may_hold_names=True)

    def _read_with_games(self, text: TypedText) -> tuple[Meaning, Translation]:
        parse = self.reader.resolver.parse(text)
        if parse.is_whole and not _is_crit_of_a_check(parse.tokens):
            meaning = self.reader.read_parsed(text, parse)
            has_word = any(
                token.type in _COULD_BE_NAMES and not self.reader.resolver.check_of(token)
                for token in parse.tokens
            )
            return meaning, Translation(text.typed, "", may_hold_names=has_word)
        if not parse.is_whole and (in_steps := self.reader.read_if_in_steps(text)):
            return in_steps, Translation(text.typed, "", may_hold_names=True)
        return self._read_words(text)

    def _read_words(self, text: TypedText) -> tuple[Meaning, Translation]:
        translation = WordsReader(text, self.reader, self._asks_odds).translate()
        with _without_a_place(True):
            return self.reader.read(translation.notation), translation

    def _note_other_readings(self, text: TypedText, habits: list[Habit]) -> None:
        others = [
            (habit, habit.remark, as_once_read(text, habits, habit))
            for habit in habits
            if habit.remark
        ]
        for dialect, remark in _OTHER_TOOLS.items():
            for habit in habits:
                differs = habit.edits.get(dialect, ()) != habit.edits.get(Dialect.DEFAULT, ())
                if differs and habit.is_worth_a_hint:
                    others.append((habit, remark, rewritten(text, habits, dialect)))
                    break
        for habit, remark, other in others:
            if all(note.remark is not remark for note in self.reader.notes):
                with suppress(Mistake):
                    _, translation = self._afresh()._read_ours(TypedText(other))
                    self.reader.note(Note(remark, habit.written, translation.notation))

    def checked_notes(self, questions: Sequence[Question]) -> Iterator[Note]:
        """With each other reading written out. One that fails, or is nothing new, is left out."""
        resolver = self.reader.resolver
        known = {written_out(questions)} if self.reader.notes else set()
        for note in self.reader.notes:
            if not note.other:
                yield note
                continue
            with suppress(Mistake):
                other = parse_notation(note.other, resolver.macros, resolver.budget, self._dialect)
                if (written := written_out(other.questions)) not in known:
                    known.add(written)
                    yield replace(note, other=other.spelled_out)
