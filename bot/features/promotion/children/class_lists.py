"""From a teacher's list or sheet to the changes that it makes. This runs in a worker."""

from __future__ import annotations

import secrets
from dataclasses import dataclass, field, replace

from bot.chat.decoding import decode
from bot.chat.reply import Refused
from bot.chat.translator import Translator
from bot.features.league.files import sheets
from bot.features.league.files.workbooks.reader import is_workbook, worksheets
from bot.features.promotion.children.choosing import preferred
from bot.features.promotion.children.queries import Change
from bot.features.promotion.children.reading import is_usable_name, report_of
from bot.features.promotion.wording import class_lists as wording
from core.mistakes import Mistake
from core.promotion.board import MOST_ON_BOARD
from core.promotion.children import Attempt, Child, Person
from core.promotion.ladder import Ladder
from core.promotion.query import Query
from core.promotion.reports import Belongs, Report
from grammar.promotion import class_sheet
from grammar.promotion.lists import ListedChild, listed_children
from grammar.promotion.names import has_shape_of_name, mentions, name_key
from grammar.promotion.parser import parse_promotion
from grammar.text import printable

_LONGEST_PLAIN_LIST = 20_000
_LONGEST_DETAILS = 200


def new_key() -> str:
    return secrets.token_urlsafe(9)


@dataclass(slots=True)
class ListChanges:
    changes: list[Change] = field(default_factory=list)
    not_shared: list[str] = field(default_factory=list)  # names that another family has added


@dataclass(frozen=True, slots=True, kw_only=True)
class ClassList:
    t: Translator
    text: str
    file: bytes | None  # with one, the text is a heading for all its rows
    sender: Person
    children: list[Child]  # the chat's
    ladder: Ladder | None
    now: int
    says_add: bool  # so whatever is in place of a name is meant as one

    def read(self) -> ListChanges:
        t = self.t
        rows = self._rows()
        if not rows or any(class_sheet.is_heading(row.name) for row in rows):
            raise Refused(*wording.nobody_listed(t))
        if len(rows) > MOST_ON_BOARD:
            raise Refused(*wording.too_many(t))
        result = ListChanges()
        seen = set()
        for row in rows:
            key = name_key(row.name)
            if row.is_afterthought or not has_shape_of_name(row.name):
                raise Refused(*wording.not_a_name(t, row.name))
            if key in seen:
                raise Refused(*wording.listed_twice(t, row.name))
            seen.add(key)
            namesakes = [child for child in self.children if name_key(child.name) == key]
            theirs = [child for child in namesakes if child.is_reported_by(self.sender.id)]
            known, *others = preferred(theirs, self.sender.id) if theirs else [None]
            if others:
                raise Refused(*wording.two_children(t, row.name))
            if not known:
                self._check_new_name(row)
            if not known and any(not child.is_pasted for child in namesakes):
                result.not_shared.append(row.name)
            try:
                result.changes.append(Change(known, self._after(row, known)))
            except Mistake as mistake:
                raise Refused(*wording.bad_row(t, row, mistake)) from None
        return result

    def _check_new_name(self, row: ListedChild) -> None:
        """It may be an order that is not known, as in "sort" and "promote Ben", or a slip."""
        if not is_usable_name(row.name):
            raise Refused(*wording.keyword_as_name(self.t, row.name))
        if self.says_add or self.file is not None or row.heading:
            return
        others = {name_key(child.name) for child in self.children} - {name_key(row.name)}
        if mentions(row.name, others) or not _could_open_a_row(row.details):
            command = f"/board add {self.text}"
            offers = [command] if len(command) <= _LONGEST_DETAILS else []
            said = wording.is_it_a_child(self.t, row.name, offers[0] if offers else "/board add")
            raise Refused(*said, offers=offers)

    def _rows(self) -> list[ListedChild]:
        try:
            if self.file is None:
                return _rows_of_text(self.text)
            rows = _rows_of_file(self.file)
        except Mistake as mistake:
            raise Refused(*wording.bad_sheet(self.t, mistake)) from None
        return [row._replace(heading=self.text or row.heading) for row in rows]

    def _after(self, row: ListedChild, known: Child | None) -> Child:
        child = known or Child(
            key=new_key(),
            name=row.name,
            owner=self.sender,
            current=Attempt(query=Query(), updated=self.now),
            is_pasted=True,
        )
        if len(row.details) > _LONGEST_DETAILS or (row.details and not _says_anything(row.details)):
            raise Refused(*wording.unread_details(self.t, row))
        if row.heading and parse_promotion(row.heading).record:
            raise Refused(*wording.unread_details(self.t, row._replace(details=row.heading)))
        report = report_of(f"{row.heading} {row.details}".strip(), child, self.ladder, self.now)
        if report.doubtful_game and row.heading and not child.current.is_idle(self.now):
            report = report_of(row.details, child, self.ladder, self.now)
        if not known and not row.heading:
            report = self._in_senders_event(report)
        # A list is about today's event, so nobody is asked about each of its rows.
        after = report.applied(Belongs.NEW if child.current.is_idle(self.now) else Belongs.CURRENT)
        return after if known else replace(after, steps=())

    def _in_senders_event(self, report: Report) -> Report:
        """A row with no rule of its own joins the others that its sender pasted, if they agree."""
        query = report.on_current
        rules = {
            child.current.query.rule
            for child in self.children
            if child.is_pasted and child.owner.id == self.sender.id
        }
        if len(rules) != 1 or query != Query(record=query.record, order=query.order):
            return report
        return replace(report, on_current=replace(query, rule=rules.pop()))


def _says_anything(details: str) -> bool:
    return parse_promotion(details) != Query()


def _could_open_a_row(details: str) -> bool:
    """One game's result is news of a child who should be there already."""
    try:
        query = parse_promotion(details[:_LONGEST_DETAILS])
    except Mistake:  # which is said as the row is read
        return True
    is_one_game = query.order and query == Query().after(query.order[0])
    return bool(details) and not is_one_game


def _rows_of_file(content: bytes) -> list[ListedChild]:
    if not is_workbook(content):
        return _rows_of_text(decode(content))
    rows = []
    for sheet in worksheets(content):
        sheet.require_values(_texts_used)
        rows += _rows_of_sheet(sheet.rows)
    return rows


def _texts_used(sheet: sheets.Sheet) -> list[str]:
    return [f"{row.name} {row.details}" for row in class_sheet.children_in(sheet)]


def _rows_of_sheet(sheet: sheets.Sheet) -> list[ListedChild]:
    title = class_sheet.title_of(sheet)
    heading = title if _gives_rule(title) else ""
    return [row._replace(heading=heading) for row in class_sheet.children_in(sheet)]


def _rows_of_text(text: str) -> list[ListedChild]:
    if "\n" in text and (sheet := sheets.separated(text, class_sheet.is_header)):
        return _rows_of_sheet(sheet)
    if len(text) > _LONGEST_PLAIN_LIST:
        return []
    rows = listed_children(printable(text))
    if len(rows) > 1 and not rows[0].heading and _is_title(rows[0], rows[1]):
        return [row._replace(heading=row.heading or rows[0].details) for row in rows[1:]]
    return rows


def _is_title(first: ListedChild, second: ListedChild) -> bool:
    """As in "Saturday 5of7; Ann 3-1", where the next row has no rule of its own."""
    return _gives_rule(first.details) and not _gives_rule(second.details)


def _gives_rule(text: str) -> bool:
    try:
        query = parse_promotion(text[:_LONGEST_DETAILS])
    except Mistake:
        return False
    return query.rule is not None and query.record is None
