"""/help, which is written from the commands' declarations."""

from __future__ import annotations

from collections.abc import Callable

from bot.chat.command import Command, Commands, Example
from bot.chat.reply import Line, Reply, Span, Style, command_text, joined, line_of
from bot.chat.request import Request
from bot.chat.translator import Translator
from bot.chat.wording import general
from bot.services import Services
from core.messages import N_
from grammar.text import fold

_NOT_IN_OVERVIEW = ("help", "start")


def help_command(all_commands: Callable[[], Commands]) -> Command:
    """The commands are asked for later, since this is one of them."""

    async def run(request: Request, services: Services) -> Reply:
        return _help(request, all_commands())

    async def complete(request: Request, services: Services) -> list[str]:
        typed = fold(request.text).strip("/ ")
        names = _page_names(all_commands().listed_on(request.platform))
        return [name for name in names if name.startswith(typed)]

    return Command(
        "help",
        N_("What I can do, with examples to copy"),
        run,
        argument=N_("A command to explain"),
        examples=(
            Example("roll", N_("the page about one command")),
            Example("games", N_("the games that I can roll")),
        ),
        complete=complete,
    )


def _help(request: Request, commands: Commands) -> Reply:
    t, listed = request.t, commands.listed_on(request.platform)
    asked = fold(request.text).lstrip("/").partition("@")[0].strip()
    if not asked:
        return _overview(t, listed)
    name = asked.split()[0]
    if command := commands.find(name):
        return _page(t, command)
    for topic in (topic for command in commands for topic in command.topics):
        if name in topic.names:
            return topic.page(t)
    return general.unknown_command(t, asked, "", _page_names(listed), "help ")


def _page_names(commands: list[Command]) -> list[str]:
    topics = [topic.names[0] for command in commands for topic in command.topics]
    return [*(command.name for command in commands), *topics]


def _example_line(command: Command, example: Example) -> Line:
    return line_of(command_text(f"/{command.name} {example.text}"), " ", example.meaning)


def _overview(t: Translator, commands: list[Command]) -> Reply:
    reply = Reply([t.line("**Oddsbot** rolls real dice and answers “what are the chances?”")])
    for command in commands:
        if command.name not in _NOT_IN_OVERVIEW:
            examples = command.examples_in(t)
            text = examples[0].text if examples else ""
            reply.blocks.append(_example_line(command, Example(text, t(command.summary))))
    reply.blocks.append(t.line("Each has a page of its own: `/help roll`"))
    return reply


def _page(t: Translator, command: Command) -> Reply:
    names = [command.name, *command.aliases]
    if own_name := command.name_in(t.language):
        names.append(own_name)
    heading = joined([*(Span(f"/{name}", Style.CODE) for name in names), t(command.summary)], " ")
    examples = [_example_line(command, example) for example in command.examples_in(t)]
    further = [t.line(line) if isinstance(line, str) else line(t) for line in command.page]
    return Reply([heading, *examples, *further])
