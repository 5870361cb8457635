"""Read a message on top of a child's events."""

from __future__ import annotations

from dataclasses import replace

from bot.chat.reply import Block, Line, Refused, Span, Style, command_text
from bot.chat.request import Request
from bot.chat.translator import Translator
from bot.chat.work import Allowance, run_priced
from bot.features.promotion.queries import own_ladder
from bot.features.promotion.reading import read_question
from bot.features.promotion.wording import children as wording
from bot.services import Services
from core.mistakes import Mistake
from core.promotion.children import Child
from core.promotion.event import Rule
from core.promotion.ladder import SHANGHAI, Ladder
from core.promotion.mistakes import ImpossibleQuery, PlanMistake
from core.promotion.planning import plan
from core.promotion.query import Query
from core.promotion.reports import Belongs, Report
from grammar.promotion.names import has_shape_of_name
from grammar.promotion.orders import opening_order
from grammar.promotion.parser import parse_promotion
from grammar.promotion.spelling import spell

_COMMAND = "/promote "
_SECONDS_A_CHARACTER = 1.5e-4  # it is read twice
_COMMON_RULES = (Rule(10, 7), Rule(8, 7), Rule(6, 6), Rule(6, 5))


def is_usable_name(name: str) -> bool:
    """A name is found before any keyword, so one such as "won" would spoil everyone's reports."""
    if not has_shape_of_name(name) or opening_order(name):
        return False
    try:
        return parse_promotion(name) == Query()
    except Mistake:
        return True


def report_of(text: str, child: Child, ladder: Ladder | None, now: int) -> Report:
    """Raises a `Mistake`."""
    if not text:
        return Report(child, child.current.query, child.next_event, ladder, now)
    on_current = parse_promotion(text, child.current.query)
    try:
        on_next = parse_promotion(text, child.next_event)
    except Mistake:  # "lost the second" can only go on from the first
        if child.current.is_idle(now):
            raise
        on_next = on_current
    return Report(child, on_current, on_next, ladder, now)


def _priced_report(
    text: str, child: Child, ladder: Ladder | None, now: int, allowance: Allowance
) -> Report | None:
    allowance.budget().pay(len(text) * _SECONDS_A_CHARACTER)
    try:
        return report_of(text, child, ladder, now)
    except Mistake:
        return None


async def read_report(request: Request, services: Services, child: Child) -> Report:
    """The request's text is without the child's name."""
    ladder = await services.database.read(own_ladder, request.chat.id)
    now = services.now()
    report = await run_priced(request, services, _priced_report, request.text, child, ladder, now)
    if report:
        return report
    try:
        await read_question(request, services, child.current.query)
    except Refused as refused:
        if refused.reply.offers:
            raise _under_name(refused, child.name) from None
        # The buttons that would lead on from here know nothing of the child.
        cause = refused.reply.blocks[0]
        lines = [cause, wording.how_to_report(request.t, child)]
        if child.steps:
            lines.append(wording.how_to_undo(request.t, child))
        raise Refused(*lines) from None
    raise Refused(wording.not_understood(request.t, child))


def checked_question(t: Translator, report: Report, belongs: Belongs) -> Query:
    query = report.question(belongs)
    try:
        return plan(query, report.ladder(belongs) or SHANGHAI).query
    except ImpossibleQuery as mistake:
        guesses = list(mistake.likely)
        if mistake.kind in (PlanMistake.NO_RULE, PlanMistake.NOT_ON_LADDER):
            guesses = [replace(query, rule=rule) for rule in _COMMON_RULES]
        offers = [
            f"{_COMMAND}{report.child.name} {spell(guess, t.language.vocabulary)}"
            for guess in guesses
            if _is_possible(guess, report.ladder(belongs))
        ]
        raise Refused(*wording.impossible(t, mistake, offers), offers=offers) from None


def _is_possible(query: Query, ladder: Ladder | None) -> bool:
    try:
        plan(query, ladder or SHANGHAI)
    except ImpossibleQuery:
        return False
    return True


def _under_name(refused: Refused, name: str) -> Refused:
    """So that what it offers is still about that child."""

    def named(command: str) -> str:
        return command.replace(_COMMAND, f"{_COMMAND}{name} ", 1)

    def renamed(block: Block) -> Block:
        if not isinstance(block, Line):
            return block
        parts = (
            command_text(named(part.text)) if is_command(part) else part for part in block.parts
        )
        return replace(block, parts=tuple(parts))

    reply = refused.reply
    return Refused(*map(renamed, reply.blocks), offers=list(map(named, reply.offers)))


def is_command(part: object) -> bool:
    return isinstance(part, Span) and part.style is Style.COMMAND
