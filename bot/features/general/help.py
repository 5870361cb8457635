"""/help, which is written from the commands' declarations."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from bot.chat.command import Command, Commands, Example, Subcommand
from bot.chat.reply import Line, Reply, Span, Style, command_text, joined, line_of
from bot.chat.request import Request
from bot.chat.translator import Translator
from bot.chat.wording import general
from bot.services import Services
from core.messages import N_
from grammar.text import fold
from grammar.vocabulary import words_for

_NOT_IN_OVERVIEW = ("help", "start")


@dataclass(frozen=True, slots=True)
class Audience:
    """Some of the bot's users, and the commands that are for them."""

    name: str  # of its page. Its other names are in the vocabularies
    title: str  # a message
    first: tuple[Command, ...]  # each has a line in the overview
    others: tuple[Command, ...] = ()  # which only names these

    @property
    def all_names(self) -> tuple[str, ...]:
        return self.name, *words_for(f"commands.audiences.{self.name}")


def help_command(all_commands: Callable[[], Commands], audiences: Sequence[Audience]) -> Command:
    """The commands are asked for later, since this is one of them."""

    async def run(request: Request, services: Services) -> Reply:
        return _help(request, all_commands(), audiences)

    async def complete(request: Request, services: Services) -> list[str]:
        typed = fold(request.text).strip("/ ")
        names = _page_names(all_commands().listed_on(request.platform), audiences)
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


def _help(request: Request, commands: Commands, audiences: Sequence[Audience]) -> Reply:
    t, listed = request.t, commands.listed_on(request.platform)
    asked = fold(request.text).lstrip("/").partition("@")[0].strip()
    if not asked:
        return _overview(t, listed, audiences)
    name = asked.split()[0]
    if command := commands.find(name):
        subcommand, _, _ = command.split(asked.removeprefix(name).strip())
        return _subcommand_page(t, command, subcommand) if subcommand else _page(t, command)
    for topic in (topic for command in commands for topic in command.topics):
        if name in topic.names:
            return topic.page(t)
    for audience in audiences:
        if name in audience.all_names:
            return _audience_page(t, audience, listed)
    return general.unknown_command(t, asked, "", _page_names(listed, audiences), "help ")


def _page_names(commands: list[Command], audiences: Sequence[Audience]) -> list[str]:
    topics = [topic.names[0] for command in commands for topic in command.topics]
    return [*(command.name for command in commands), *topics, *(each.name for each in audiences)]


def _example_line(command: Command, example: Example) -> Line:
    return line_of(command_text(f"/{command.name} {example.text}"), " ", example.meaning)


def _summary_line(t: Translator, command: Command) -> Line:
    examples = command.examples_in(t)
    return _example_line(command, Example(examples[0].text if examples else "", t(command.summary)))


def _heading(t: Translator, audience: Audience) -> Line:
    return line_of(Span(t(audience.title), Style.BOLD))


def _names(commands: Iterable[Command]) -> Line:
    return joined((command_text(f"/{command.name}") for command in commands), " ")


def _overview(t: Translator, listed: list[Command], audiences: Sequence[Audience]) -> Reply:
    """It has to fit a phone's screen, so most commands are only named."""
    reply = Reply([t.line("**Oddsbot** rolls real dice and answers “what are the chances?”")])
    named = set(_NOT_IN_OVERVIEW)
    for audience in audiences:
        reply.blocks.append(_heading(t, audience))
        reply.blocks += [_summary_line(t, command) for command in audience.first]
        if others := [command for command in audience.others if command in listed]:
            also = t.line("Also {commands}", commands=_names(others))
            reply.blocks.append(also if audience.first else _names(others))
        named.update(command.name for command in (*audience.first, *audience.others))
    reply.blocks.append(line_of(Span(t("Everyone"), Style.BOLD)))
    reply.blocks += [_summary_line(t, command) for command in listed if command.name not in named]
    reply.blocks.append(t.line("More: `/help roll`, `/help players`, `/help parents`"))
    return reply


def _audience_page(t: Translator, audience: Audience, listed: list[Command]) -> Reply:
    commands = [command for command in (*audience.first, *audience.others) if command in listed]
    if len(commands) == 1:
        return _page(t, commands[0])
    closing = t.line(
        "Each has a page of its own: {command}", command=command_text(f"/help {commands[0].name}")
    )
    return Reply([_heading(t, audience), *(_summary_line(t, each) for each in commands), closing])


def _subcommand_page(t: Translator, command: Command, subcommand: Subcommand) -> Reply:
    name = f"/{command.name} {subcommand.name}"
    reply = Reply([line_of(Span(name, Style.CODE), " ", t(subcommand.summary))])
    if subcommand.page:
        reply.blocks += map(t.line, subcommand.page)
    elif subcommand.example:
        reply.blocks.append(general.example(t, f"{name} {t.example(subcommand.example)}"))
    elif subcommand.argument:
        reply.blocks.append(t.line("After it: {text}", text=t(subcommand.argument)))
    more = command_text(f"/help {command.name}")
    reply.blocks.append(t.line("The rest: {command}", command=more))
    return reply


def _page(t: Translator, command: Command) -> Reply:
    names = [command.name, *command.aliases]
    if own_name := command.name_in(t.language):
        names.append(own_name)
    heading = joined([*(Span(f"/{name}", Style.CODE) for name in names), t(command.summary)], " ")
    examples = [_example_line(command, example) for example in command.examples_in(t)]
    further = [t.line(line) if isinstance(line, str) else line(t) for line in command.page]
    return Reply([heading, *examples, *further])
