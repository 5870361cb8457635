"""/forget."""

from __future__ import annotations

from datetime import timedelta

from bot.chat.command import Command, require_person
from bot.chat.reply import Button, Reply, toast
from bot.chat.request import Press, Request
from bot.locales import later
from bot.services import Services
from bot.storage import upkeep


async def run(request: Request, services: Services) -> Reply:
    t = request.t
    require_person(request)
    return Reply(
        [
            t.line(
                "{name}, delete your macros, rolls and buttons in every chat? This cannot be undone.",
                name=request.user.name,
            )
        ],
        buttons=[[Button(t("Delete"), "delete"), Button(t("Cancel"), "cancel")]],
        state={"open": True},
        lifetime=timedelta(minutes=15),
    )


async def press(pressed: Press, services: Services) -> Reply:
    t = pressed.request.t
    if not pressed.by_owner:
        return toast(t("This question is for whoever sent the command."))
    if pressed.action != "delete" or not pressed.state["open"]:
        return Reply([t.line("Nothing was deleted.")], state={"open": False}, edits=True)
    await services.database.write(upkeep.forget, pressed.request.user.id)
    return Reply([t.line("Your data has been deleted.")], edits=True)


COMMAND = Command(
    "forget",
    ("删除数据", "刪除資料"),
    later("Delete everything I have stored about you"),
    run,
    page=(
        later("It asks before it deletes. Messages that were already sent stay in their chats."),
    ),
    press=press,
    edits_itself=True,
)
