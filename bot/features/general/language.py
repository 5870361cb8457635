"""/language."""

from __future__ import annotations

from bot.chat.command import Command, Example
from bot.chat.permissions import admins_only
from bot.chat.reply import Line, Refused, Reply, command_text, joined, stretch
from bot.chat.request import Request
from bot.chat.translator import Translator
from bot.locales.languages import LANGUAGES, language_by_code
from bot.services import Services
from bot.storage import chats
from core.messages import N_
from grammar.text import fold
from grammar.vocabulary import words_for

_AUTO = "auto"
_CHOICES = (*(language.code for language in LANGUAGES), _AUTO)
_CHOICE_BY_NAME = {
    name: choice
    for choice in _CHOICES
    for name in (choice, *words_for(f"commands.languages.{choice}"))
} | {fold(language.name): language.code for language in LANGUAGES}


async def run(request: Request, services: Services) -> Reply:
    t = request.t
    if request.text:
        await _choose(request, services)
    code = await services.database.read(chats.setting, request.chat.id, "language")
    if language := language_by_code(code):
        said = Translator(language).line("I answer in {language} here.", language=language.name)
    else:
        said = t.line("I answer everyone here in their own language.")
    reply = Reply([said], data={"language": code or _AUTO})
    if not request.text:
        reply.blocks.append(_choices(t))
    return reply


async def _choose(request: Request, services: Services) -> None:
    t = request.t
    choice = _CHOICE_BY_NAME.get(fold(request.text))
    if not choice:
        raise Refused(t.line("I do not speak “{name}”.", name=stretch(request.text)), _choices(t))
    await admins_only(request, services)
    code = None if choice == _AUTO else choice
    choices = await services.database.write(chats.choose, request.chat.id, "language", code)
    services.note_choices(request.chat.id, choices)


def _choices(t: Translator) -> Line:
    commands = joined(command_text(f"/language {choice}") for choice in _CHOICES)
    return t.line("Admins can choose: {commands}", commands=commands)


async def complete(request: Request, services: Services) -> list[str]:
    return [choice for choice in _CHOICES if choice.startswith(fold(request.text))]


COMMAND = Command(
    "language",
    N_("Choose this chat's language (admins)"),
    run,
    argument=N_("A language's code, or auto"),
    examples=(
        *(Example(language.code, language.in_help) for language in LANGUAGES),
        Example(_AUTO, N_("each asker's own language")),
    ),
    complete=complete,
    in_order=True,
)
