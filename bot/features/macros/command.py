"""/macro."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches

from bot.chat.command import Command, require_admin, require_person, subcommand
from bot.chat.reply import File, Line, Refused, Reply, Span, Style, command, line, stretch
from bot.chat.request import Request
from bot.chat.uploads import read_uploads
from bot.chat.wording.general import offer
from bot.features.dice import reading as dice_text
from bot.features.macros import checks as macro_import
from bot.features.macros import export_file as macro_file
from bot.features.macros import queries as macros
from bot.features.macros.queries import MAX_MACROS, Shelf
from bot.locales import later
from bot.services import Services
from core.mistakes import Problem
from grammar.dice.macros import painted, usable_name
from grammar.dice.parser import parse_dice
from grammar.text import fold

_WORDS = {
    "save": "set add 保存 儲存",
    "delete": "remove del rm 删除 刪除",
    "list": "列表",
    "export": "导出 匯出",
    "import": "导入 匯入",
}
_FOR_CHAT = {"chat": "--chat 本群"}


@dataclass(frozen=True, slots=True)
class _Target:
    shelf: Shelf
    held: dict[str, str]
    usable: dict[str, str]  # what its macros may refer to
    prefix: str  # of the commands that act on it


async def run(request: Request, services: Services) -> Reply:
    t = request.t
    before, text = subcommand(request.text, _FOR_CHAT)
    action, text = subcommand(text, _WORDS)
    after, text = subcommand(text, _FOR_CHAT) if action else (None, text)
    shared_shelf, own_shelf = dice_text.shelves(request)
    shared, own = await services.database.read(macros.read, shared_shelf, own_shelf)
    if action == "list" or not (action or text):
        return _listing(request, own, shared)
    if not action:
        raise Refused(
            t.line("A macro can be saved, listed, deleted, exported or imported."),
            offer(t, ["/macro save sword 1d20+7"]),
        )
    if before or after:
        target = _Target(shared_shelf, shared, shared, "macro chat")
        if action != "export":
            await require_admin(request)
    else:
        require_person(request)
        target = _Target(own_shelf, own, shared | own, "macro")
    return await {"save": _save, "delete": _delete, "export": _export, "import": _import}[action](
        request, services, target, text
    )


def _listing(request: Request, own: Mapping[str, str], shared: Mapping[str, str]) -> Reply:
    t, reply = request.t, Reply(data={"macros": dict(own), "chat_macros": dict(shared)})
    for title, held in ((t("Your macros"), own), (t("This chat's macros"), shared)):
        reply.blocks += [line(Span(title, Style.BOLD))] * bool(held)
        reply.blocks += [line(f"{name} = ", stretch(text)) for name, text in held.items()]
    reply.blocks = reply.blocks or [t.line("No macros yet. Save one: `/macro save sword 1d20+7`")]
    return reply


async def _store(
    request: Request, services: Services, target: _Target, new: Mapping[str, str]
) -> list[Line]:
    """What is replaced is shown, so that nothing is lost."""
    replaced = await services.database.write(macros.save, target.shelf, new)
    if replaced is None:
        raise Refused(
            request.t.line(
                "Nothing was saved: the limit is {limit} macros. Delete some first.",
                limit=MAX_MACROS,
            )
        )
    return [
        request.t.line("{name} used to be {text}", name=name, text=stretch(text))
        for name, text in replaced.items()
    ]


async def _save(request: Request, services: Services, target: _Target, text: str) -> Reply:
    t = request.t
    found = re.fullmatch(r"([^\s=＝]+)[\s=＝]+(\S.*)", " ".join(text.split()))
    if not found:
        raise Refused(
            t.line("Give a name and then the roll."),
            offer(t, [f"/{target.prefix} save sword 1d20+7"]),
        )
    name, body = fold(found[1]).lower(), found[2]
    if fault := macro_import.name_fault(t, name):
        raise Refused(fault, offer(t, [f"/{target.prefix} save {usable_name(name)} {body[:200]}"]))
    known = target.usable | {name: body}
    try:
        if not re.fullmatch("[0-9]+", fold(body)):  # a number can stand for a bonus
            parse_dice(body, known)
        understood = "; ".join(
            each.mechanics
            for each in parse_dice(f"{name}+0" if body.isdecimal() else name, known).questions
        )
    except Problem as problem:
        raise dice_text.refused(
            request, problem, f"{target.prefix} save {name}", body, target.usable
        ) from None
    replaced = await _store(request, services, target, {name: body})
    saved = t.line(
        "Saved {name} = {text}", name=name, text=stretch(body if body.isdecimal() else understood)
    )
    use = command(f"/roll {'1d20+' * body.isdecimal()}{name}")
    return Reply(
        [saved, *replaced, t.line("Roll it with {command}", command=use)], data={"name": name}
    )


async def _delete(request: Request, services: Services, target: _Target, text: str) -> Reply:
    t, name = request.t, fold(text).lower()
    if name not in target.held:
        offers = [
            f"/{target.prefix} delete {each}" for each in get_close_matches(name, target.held, 1)
        ]
        offers += [f"/macro chat delete {name}"] * (name in target.usable)
        raise Refused(
            t.line("There is no macro “{name}” to delete here.", name=stretch(text)),
            offer(t, offers or ["/macro list"]),
        )
    await services.database.write(macros.remove, target.shelf, name)
    reply = Reply(
        [t.line("Deleted {name}, which was {text}", name=name, text=stretch(target.held[name]))]
    )
    users = [
        other
        for other, body in target.held.items()
        if other != name and painted(fold(body), {name}) != fold(body)
    ]
    if users:
        reply.blocks.append(
            t.line("These still mention it: {names}", names=stretch(t.comma.join(users)))
        )
    return reply


async def _export(request: Request, services: Services, target: _Target, text: str) -> Reply:
    t = request.t
    if not target.held:
        raise Refused(t.line("No macros yet. Save one: `/macro save sword 1d20+7`"))
    said = t.line("To load this file, send it with `/{prefix} import`", prefix=target.prefix)
    return Reply([said], files=[File("macros.txt", macro_file.write(target.held))])


async def _import(request: Request, services: Services, target: _Target, text: str) -> Reply:
    t = request.t
    if not request.uploads:
        raise Refused(
            t.line("Attach the file to that command. It has one `name = roll` on each line.")
        )
    ((_, content),) = await read_uploads(request)
    new, faults, warnings = await services.workers.quick.run(
        request.user.id, macro_import.check, t, content, target.usable
    )
    if faults:
        raise Refused(t.line("Nothing was imported."), *faults)
    replaced = await _store(request, services, target, new)
    done = t.line("Imported {macros}.", macros=t.count("{n} macro", "{n} macros", len(new)))
    return Reply([done, *replaced, *warnings], data={"macros": new})


async def complete(request: Request, services: Services) -> list[str]:
    action, text = subcommand(request.text, _WORDS)
    names = await dice_text.macros_of(request, services) if action == "delete" else {}
    return [f"delete {name}" for name in names if name.startswith(fold(text))]


COMMAND = Command(
    "macro",
    ("宏", "巨集"),
    later("Save rolls under a name"),
    run,
    argument=later("save NAME ROLL, list, delete NAME, export or import"),
    examples=(
        ("save sword 1d20+7", later("then roll it by its name")),
        ("list", later("yours and this chat's")),
        ("export", later("as a file; attach one to import it")),
        ("delete sword", later("remove one")),
        ("chat save fireball 8d6", later("for everyone here (admins)")),
    ),
    page=(
        later(
            "A macro stands as if in brackets: `sword+2`, `sword adv`, `sword dc 15`. It can hold other macros, a game, labels or several rolls."
        ),
        later("Your own macros follow you from chat to chat."),
    ),
    complete=complete,
    uploads=1,
    in_order=True,
)
