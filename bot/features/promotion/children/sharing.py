"""Let the other parent or a teacher report too: they ask with a button, and the owner agrees."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass, replace
from functools import partial

from bot.chat.command import Buttons
from bot.chat.reply import Button, Reply, toast
from bot.chat.request import Press, Request
from bot.chat.translator import Translator
from bot.features.promotion.children import queries
from bot.features.promotion.children.choosing import children_meant, own_child
from bot.features.promotion.wording import children as wording
from bot.services import Services
from bot.storage.formats import StoredFormat
from core.promotion.children import MOST_CARERS, Child, Person

_ASK = "ask"
_MOST_APPLICANTS = 4  # Discord has five rows of buttons


@dataclass(frozen=True, slots=True)
class Invitation:
    key: str


async def share(request: Request, services: Services) -> Reply:
    return _invitation(request.t, await own_child(request, services))


async def unshare(request: Request, services: Services) -> Reply:
    """The owner ends it for everyone, and anyone else for themself."""
    t, user = request.t, request.user.id
    child, *_ = await children_meant(request, services)

    def step(child: Child) -> Child:
        if child.owner.id == user:
            return replace(child, carers=(), applicants=())
        return child.without(user)

    change = await services.database.write(
        queries.change, request.chat.id, child.key, step, services.now()
    )
    return Reply([wording.reporters(t, change.after) if change else wording.gone(t)])


def _invitation(t: Translator, child: Child) -> Reply:
    how = t.line(
        "The other parent or a teacher presses the button, and then {owner} agrees.",
        owner=child.owner.name,
    )
    buttons = [[Button(t("Let me report too"), _ASK)]]
    buttons += [
        [Button(t("Agree to {name}", name=person.name), _action_for(person))]
        for person in child.applicants
    ]
    return Reply([wording.reporters(t, child), how], buttons=buttons, state=Invitation(child.key))


def _action_for(person: Person) -> str:
    return hashlib.blake2b(person.id.encode(), digest_size=8).hexdigest()


async def _press(pressed: Press[Invitation], services: Services) -> Reply:
    request = pressed.request
    t = request.t
    if pressed.action == _ASK:
        step = partial(_asked_by, Person(request.user.id, request.user.name))
    elif pressed.by_owner:
        step = partial(_agreed_to, pressed.action)
    else:
        return toast(t("Only whoever added the child can agree."))
    change = await services.database.write(
        queries.change, request.chat.id, pressed.state.key, step, services.now()
    )
    if not change:
        return toast(wording.gone(t).text)
    child = change.after
    if child == change.before and len(child.carers) >= MOST_CARERS:
        return toast(t("A child can be shared with at most {limit} people.", limit=MOST_CARERS))
    reply = _invitation(t, child)
    reply.edits = True
    if not child.is_reported_by(request.user.id):
        reply.toast = t("Now {owner} has to agree.", owner=child.owner.name)
    return reply


def _asked_by(person: Person, child: Child) -> Child:
    if child.is_reported_by(person.id) or len(child.carers) >= MOST_CARERS:
        return child
    applicants = (*child.without(person.id).applicants, person)
    return replace(child, applicants=applicants[-_MOST_APPLICANTS:])


def _agreed_to(action: str, child: Child) -> Child:
    for person in child.applicants:
        if _action_for(person) == action and len(child.carers) < MOST_CARERS:
            return replace(child.without(person.id), carers=(*child.carers, person))
    return child


BUTTONS = Buttons(StoredFormat("invitation", Invitation), _press, edits_itself=True)
