"""Why a teacher's list was not taken, and what it did beyond its own rows."""

from __future__ import annotations

from collections.abc import Sequence

from bot.chat.reply import Line, command_text, stretch
from bot.chat.translator import Translator
from bot.chat.wording.general import example
from bot.features.league.wording.files import cannot_read
from bot.features.promotion.wording import children, mistakes, phrases
from core.messages import N_
from core.mistakes import Mistake
from core.promotion.board import MOST_ON_BOARD
from core.promotion.children import Child
from grammar.promotion.class_sheet import SheetMistake
from grammar.promotion.lists import ListedChild

_SHEET_CAUSES = {
    SheetMistake.NO_NAME: N_("Row {row} has no name."),
    SheetMistake.BAD_CELL: N_("In row {row}, I cannot read “{found}” as games won or lost."),
    SheetMistake.RECORD_TURNED_DATE: N_(
        "In row {row}, the spreadsheet turned the record into “{found}”. Use a column each for wins and losses."
    ),
    SheetMistake.HALF_A_RECORD: N_("Row {row} has wins, but there is no column of losses."),
    SheetMistake.EMPTY_COUNT: N_(
        "Row {row} gives only one of wins and losses. Write 0 if there are none."
    ),
    SheetMistake.NO_RESULTS: N_("Row {row} seems to have a record. Head its column “Record”."),
}


def _refusal(t: Translator, cause: Line) -> list[Line]:
    return [
        cause,
        t.line("Nothing was changed."),
        example(t, t("/board add 5of7 Ann 3-1; Ben 2-2")),
    ]


def nobody_listed(t: Translator) -> list[Line]:
    cause = t.line("I found no children in that. A sheet needs a column headed “Name”.")
    return _refusal(t, cause)


def too_many(t: Translator) -> list[Line]:
    return _refusal(t, t.line("A board holds at most {limit} children.", limit=MOST_ON_BOARD))


def not_a_name(t: Translator, name: str) -> list[Line]:
    return _refusal(t, t.line("I cannot take “{name}” as a child's name.", name=stretch(name)))


def keyword_as_name(t: Translator, name: str) -> list[Line]:
    return _refusal(t, children.about_nicknames(t, name))


def is_it_a_child(t: Translator, name: str, command: str) -> list[Line]:
    message = N_(
        "“{name}” is not on the board, so I changed nothing. If that is a new child: {command}"
    )
    return [t.line(message, name=name, command=command_text(command)), _actions(t)]


def no_such_action(t: Translator, order: str) -> list[Line]:
    return [*children.neither_child_nor_action(t, order), _actions(t)]


def _actions(t: Translator) -> Line:
    return t.line("A board takes: show, add, rename, undo, remove, clear. See `/help board`")


def listed_twice(t: Translator, name: str) -> list[Line]:
    return _refusal(t, t.line("{name} is listed twice. Give each a different name.", name=name))


def two_children(t: Translator, name: str) -> list[Line]:
    return _refusal(t, children.several_shared(t, name))


def unread_details(t: Translator, row: ListedChild) -> list[Line]:
    message = N_("I cannot tell what “{found}” says about {name}.")
    return _refusal(t, t.line(message, found=stretch(row.details), name=row.name))


def bad_row(t: Translator, row: ListedChild, mistake: Mistake) -> list[Line]:
    cause = mistakes.cause(t, mistake)
    return _refusal(t, t.line("For {name}: {cause}", name=row.name, cause=cause))


def bad_sheet(t: Translator, mistake: Mistake) -> list[Line]:
    if isinstance(mistake.kind, SheetMistake):
        return _refusal(t, t.line(_SHEET_CAUSES[mistake.kind], **mistake.values))
    return _refusal(t, cannot_read(t, t("the sheet"), mistake))


def kept_apart(t: Translator, names: Sequence[str]) -> list[Line]:
    if not names:
        return []
    message = N_(
        "A family has added {names} and has not shared with you, so your row is kept apart from theirs."
    )
    return [t.line(message, names=t.comma.join(names))]


def followed_changed(t: Translator, changed: Sequence[tuple[Child, Child]]) -> list[Line]:
    """Each child before and after. A row may have meant a classmate of the same name."""
    if not changed:
        return []
    records = (
        f"{before.name} {phrases.record(t, before.current.record)}"
        f" → {phrases.record(t, after.current.record)}"
        for before, after in changed
    )
    return [
        t.line(
            "This also changed the results kept for children in `/child list`: {records}",
            records=stretch(t.comma.join(records)),
        ),
        t.line(
            "If you meant another child, send {command}, press Undo, and give that row another name.",
            command=command_text(f"/promote {changed[0][0].name}"),
        ),
    ]
