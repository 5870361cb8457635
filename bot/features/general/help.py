"""/help and /start."""

from __future__ import annotations

from collections.abc import Callable

from bot.chat.command import Command
from bot.chat.reply import Line, Reply, command, joined, line
from bot.chat.request import Request
from bot.chat.wording import general
from bot.locales import Translator, later
from bot.services import Services
from grammar.text import fold


def declare(
    listed: Callable[[str], list[Command]], find: Callable[[str], Command | None]
) -> tuple[Command, Command]:
    async def show_help(request: Request, services: Services) -> Reply:
        commands, name = listed(request.platform), fold(request.text).lstrip("/").partition("@")[0]
        if not name:
            return _overview(request.t, commands)
        if found := find(name.split()[0]):
            return _page(request.t, found)
        return general.unknown_command(
            request.t, name, "", [each.name for each in commands], "help "
        )

    async def complete(request: Request, services: Services) -> list[str]:
        names = (each.name for each in listed(request.platform))
        return [name for name in names if name.startswith(fold(request.text).strip("/ "))]

    async def start(request: Request, services: Services) -> Reply:
        reply = general.greeting(request.t)
        if request.platform == "telegram" and not request.chat.is_private:
            reply.blocks += general.privacy_mode(request.t)
        return reply

    return (
        Command(
            "help",
            ("帮助", "幫助"),
            later("What I can do, with examples to copy"),
            show_help,
            argument=later("A command to explain"),
            examples=(("roll", later("the page about one command")),),
            complete=complete,
        ),
        Command("start", ("开始", "開始"), later("Say hello"), start, platforms=("telegram",)),
    )


def _overview(t: Translator, commands: list[Command]) -> Reply:
    lines = [t.line("**Oddsbot** rolls real dice and answers “what are the chances?”")]
    for each in commands:
        if each.name not in ("help", "start"):
            example = t.example(each.examples[0][0]) if each.examples else ""
            lines.append(line(command(f"/{each.name} {example}"), " ", t(each.summary)))
    return Reply([*lines, t.line("Each has a page of its own: `/help roll`")])


def _page(t: Translator, each: Command) -> Reply:
    names = (each.name, *each.aliases, *each.chinese[: t.language == "zh"])
    lines: list[Line] = [
        joined([joined((command(f"/{n}") for n in names), " "), t(each.summary)], " ")
    ]
    for text, meaning in each.examples:
        lines.append(line(command(f"/{each.name} {t.example(text)}"), " ", t(meaning)))
    return Reply([*lines, *map(t.line, each.page)])
