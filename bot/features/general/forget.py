"""/forget."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import Connection

from bot.chat.command import Buttons, Command
from bot.chat.permissions import people_only
from bot.chat.reply import Button, Refused, Reply, toast
from bot.chat.request import Press, Request, User
from bot.chat.wording.general import offer
from bot.features.fights import queries as fights
from bot.features.league import people as league_people
from bot.features.promotion.children import queries as children
from bot.features.promotion.children.cards import BOARD
from bot.services import Services
from bot.storage import erasure, upkeep
from bot.storage.formats import StoredFormat
from core.messages import N_
from grammar.promotion.orders import is_all_my_data

_MOST_OFFERS = 3


@dataclass(frozen=True, slots=True)
class Confirmation:
    open: bool  # until it is cancelled


async def run(request: Request, services: Services) -> Reply:
    t = request.t
    if request.text and not is_all_my_data(request.text):
        raise await _only_everything(request, services)
    question = t.line(
        "{name}, delete your macros, characters, rolls, children and buttons in every chat? This cannot be undone.",
        name=request.user.name,
    )
    return Reply(
        [question],
        buttons=[[Button(t("Delete"), "delete"), Button(t("Cancel"), "cancel")]],
        state=Confirmation(open=True),
        lifetime=timedelta(minutes=15),
    )


async def _only_everything(request: Request, services: Services) -> Refused:
    """Whoever names one thing does not mean to lose the rest."""
    t = request.t
    named = await services.database.read(
        children.named_in, request.chat.id, request.text, services.now()
    )
    said = t.line("`/forget` takes no name: it deletes everything of yours. Nothing was deleted.")
    theirs = [child.name for child in named.children if child.owner.id == request.user.id]
    if offers := [f"/child remove {name}" for name in theirs[:_MOST_OFFERS]]:
        return Refused(said, offer(t, offers), offers=offers)
    return Refused(
        said, t.line("For one thing, use `/child remove`, `/char delete` or `/macro delete`")
    )


async def press(pressed: Press[Confirmation], services: Services) -> Reply:
    t = pressed.request.t
    if not pressed.by_owner:
        return toast(t("This question is for whoever sent the command."))
    if pressed.action != "delete" or not pressed.state.open:
        return Reply([t.line("Nothing was deleted.")], state=Confirmation(open=False), edits=True)
    while await services.database.write(_forget, pressed.request.user):
        pass
    await erasure.erase(services.database, erasure.REBUILT_AT_ONCE)
    return Reply([t.line("Your data has been deleted.")], edits=True, outdates=BOARD)


def _forget(connection: Connection, user: User) -> bool:
    """True if there is more to do."""
    if upkeep.forget(connection, user.id):
        return True
    fights.withdraw(connection, user.id)
    children.withdraw(connection, user.id)
    league_people.withdraw(connection, user)
    return False


COMMAND = Command(
    "forget",
    N_("Delete everything I have stored about you"),
    run,
    page=(N_("It asks before it deletes. Messages that were already sent stay in their chats."),),
    permission=people_only,
    buttons=(Buttons(StoredFormat("confirmation", Confirmation), press, edits_itself=True),),
)
