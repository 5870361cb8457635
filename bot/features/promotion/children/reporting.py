"""/promote with a child's name in it."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import timedelta

from bot.chat.command import Buttons
from bot.chat.reply import Button, Refused, Reply, toast
from bot.chat.request import Press, Request
from bot.features.promotion.children import asking_back, queries, undoing
from bot.features.promotion.children.cards import BOARD, child_card
from bot.features.promotion.children.choosing import preferred
from bot.features.promotion.children.reading import checked_question, read_report
from bot.features.promotion.state import PromotionState
from bot.features.promotion.wording import children as wording
from bot.services import Services
from bot.storage.database import StorageError
from bot.storage.formats import StoredFormat
from core.promotion.children import Child
from core.promotion.reports import Belongs, Report
from grammar.promotion import names
from grammar.promotion.orders import asks_to_undo
from grammar.promotion.parser import looks_like_a_question

_MOST_ATTEMPTS = 5  # at a child that other processes keep changing first
_MOST_CHOICES = 5
_QUESTION_LIFETIME = timedelta(days=1)


@dataclass(frozen=True, slots=True)
class HeldMessage:
    """Until its sender says which child or which event it is about."""

    text: str  # without the name
    key: str | None = None  # once the child is known


async def about_named_child(
    request: Request, services: Services, is_follow_up: bool = False
) -> Reply | None:
    """None if the message names no child of this chat."""
    named = queries.Named([], [])
    if request.text and request.storage_works:
        with suppress(StorageError):  # a question that names nobody needs no storage
            named = await services.database.read(
                queries.named_in, request.chat.id, request.text, services.now()
            )
    if not named.children:
        return None
    subjects = [mention for mention in named.mentions if not mention.is_opponent]
    typed = request
    request = replace(request, text=names.without(request.text, named.mentions))
    child, *namesakes = preferred(named.children, request.user.id)
    if is_follow_up and await is_chatter(request, services, child):
        return Reply()
    if len({mention.key for mention in subjects}) > 1:
        raise asking_back.one_at_a_time(typed, subjects)
    await asking_back.check_whose(typed, services, child, named.mentions)
    if not namesakes:
        return await about_child(request, services, child.key)
    buttons = [
        [Button(wording.with_owner(request.t, candidate), candidate.key)]
        for candidate in (child, *namesakes)[:_MOST_CHOICES]
    ]
    return Reply(
        [request.t.line("Which {name} do you mean?", name=child.name)],
        buttons=buttons,
        state=HeldMessage(request.text),
        lifetime=_QUESTION_LIFETIME,
    )


async def about_child(
    request: Request, services: Services, key: str, belongs: Belongs | None = None
) -> Reply:
    """`belongs` is the sender's own choice, once they have been asked."""
    t, chat, database = request.t, request.chat.id, services.database
    if asks_to_undo(request.text):
        return await undoing.card_after_undo(request, services, key)
    async with services.lock(key):
        for _ in range(_MOST_ATTEMPTS):
            child = await database.read(queries.find, chat, key, services.now())
            if not child:
                raise Refused(wording.gone(t))
            report = await read_report(request, services, child)
            may_report = child.is_reported_by(request.user.id)
            if report.tells_games and not may_report:
                raise asking_back.not_theirs(request, report)
            looks_ahead = not belongs and _looks_ahead(request.text, report)
            event = Belongs.NEW if looks_ahead else belongs or report.belongs()
            if not event:
                return _which_event(request, child)
            if event is Belongs.CURRENT and (game := report.doubtful_game):
                raise asking_back.next_game_or_all(request, child, game)
            query = checked_question(t, report, event)
            is_stored = may_report and not looks_ahead and report.is_news(event)
            after = report.applied(event) if is_stored else child
            change = queries.Change(child, after)
            if after == child or await database.write(queries.store, chat, [change], report.now):
                break
        else:
            raise StorageError
    asked = PromotionState(query=query, name=child.name, own_ladder=report.ladder(event))
    reply = await child_card(request, services, after, asked)
    if after != child:
        reply.outdates = BOARD
    is_all_as_it_was = query == child.current.query == after.current.query
    if request.text and may_report and is_all_as_it_was:
        reply.blocks.append(t.line("I found no new result in that, so nothing was changed."))
    return reply


def _looks_ahead(text: str, report: Report) -> bool:
    """A question about the next event, while games of the decided one may still be reported."""
    child = report.child
    is_just_decided = child.current.is_over and not child.is_between_events(report.now)
    return is_just_decided and not report.tells_games and names.speaks_of_next_event(text)


async def is_chatter(request: Request, services: Services, child: Child) -> bool:
    """Thanks, cheers and what other parents ask each other are not for the bot."""
    is_theirs = child.is_reported_by(request.user.id)
    if is_theirs and (looks_like_a_question(request.text) or asks_to_undo(request.text)):
        return False
    try:
        report = await read_report(request, services, child)
    except Refused:
        return True
    if report.tells_games:
        return not is_theirs and not looks_like_a_question(request.text)
    return report.on_current == child.current.query


def _which_event(request: Request, child: Child) -> Reply:
    t = request.t
    buttons = [
        Button(t("A new event"), Belongs.NEW.name),
        Button(t("The same event"), Belongs.CURRENT.name),
    ]
    return Reply(
        [wording.which_event(t, child)],
        buttons=[buttons],
        state=HeldMessage(request.text, child.key),
        lifetime=_QUESTION_LIFETIME,
    )


async def _press(pressed: Press[HeldMessage], services: Services) -> Reply:
    held = pressed.state
    if not pressed.by_owner:
        return toast(pressed.request.t("This question is for whoever sent the command."))
    request = replace(pressed.request, text=held.text)
    if pressed.stale:
        return toast(request.t("That has been answered."))
    if held.key:
        belongs = Belongs.NEW if pressed.action == Belongs.NEW.name else Belongs.CURRENT
        reply = await about_child(request, services, held.key, belongs)
    else:
        reply = await about_child(request, services, pressed.action)
    reply.edits = True
    return reply


BUTTONS = Buttons(StoredFormat("held message", HeldMessage), _press, edits_itself=True)
