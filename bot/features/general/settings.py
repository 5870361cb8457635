"""/settings."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial

from bot.chat.command import Buttons, Command, Subcommand
from bot.chat.permissions import admins_only
from bot.chat.reply import Button, Line, Refused, Reply, Span, Style, command_text, joined, stretch
from bot.chat.request import Press, Request
from bot.chat.translator import Translator
from bot.chat.wording import listening
from bot.features.dice.wording.detail import Detail
from bot.features.general import language, time_zone
from bot.services import Services
from bot.storage import chats, time_zones
from bot.storage.chats import Choices
from bot.storage.formats import StoredFormat
from core.messages import N_
from grammar.commands import FirstWordReader
from grammar.dice.habits import Dialect
from grammar.vocabulary import words_for


def _name_in(t: Translator, setting: str) -> str:
    return t.language.vocabulary.text(f"commands.subcommands.settings.{setting}") or setting


@dataclass(frozen=True, slots=True)
class Setting:
    name: str  # a field of `Choices`
    summary: str
    meanings: dict[str, str]  # of each value, the first of which holds until another is chosen
    named_on_buttons: bool = False  # since its values alone say too little

    @property
    def default(self) -> str:
        return next(iter(self.meanings))

    def value_in(self, choices: Choices) -> str:
        chosen: str | None = getattr(choices, self.name)
        return chosen or self.default

    def name_in(self, t: Translator) -> str:
        return _name_in(t, self.name)

    def word_for(self, t: Translator, value: str) -> str:
        """As it can be typed in that language."""
        return t.language.vocabulary.text(f"commands.settings.{self.name}.{value}") or str(value)

    def value_named(self, text: str) -> str | None:
        key = f"commands.settings.{self.name}"
        reader = FirstWordReader({value: words_for(f"{key}.{value}") for value in self.meanings})
        value, rest = reader.split("".join(text.split()))
        return None if rest else value


_LANGUAGE = FirstWordReader({"language": ("lang", *language.COMMAND.all_names)})

_LISTEN = Setting(
    "listen",
    N_("whether ordinary messages can roll dice"),
    {
        "off": N_("In a group I answer only commands."),
        "on": N_("I also roll [[1d20+5]] in any message, and answer those that begin like .r 2d6."),
    },
    named_on_buttons=True,
)

SETTINGS = (
    Setting(
        "notation",
        N_("whose meaning holds where dice bots differ"),
        {
            Dialect.DEFAULT: N_("I read dice my own way, and say where another bot differs."),
            Dialect.DICEMAIDEN: N_("I read dice as Dice Maiden does."),
            Dialect.ROLL20: N_("I read dice as Roll20 does."),
            Dialect.FOUNDRY: N_("I read dice as Foundry does."),
        },
    ),
    Setting(
        "odds",
        N_("how much a roll says of its odds"),
        {
            Detail.FULL: N_("Each roll shows its odds in full."),
            Detail.SHORT: N_("Each roll shows one figure of its odds."),
            Detail.OFF: N_("A roll shows its odds only behind the Odds button."),
        },
    ),
    _LISTEN,
)


@dataclass(frozen=True, slots=True)
class SettingsCard:
    """It has nothing to remember, since each press shows the settings as they then are."""


def _described(t: Translator, setting: Setting, choices: Choices) -> Line:
    value = setting.value_in(choices)
    meaning = t(setting.meanings[value])
    return t.line(
        "`{name} {value}` {meaning}",
        name=setting.name_in(t),
        value=setting.word_for(t, value),
        meaning=meaning,
    )


def _row(t: Translator, setting: Setting, choices: Choices) -> list[Button]:
    chosen = setting.value_in(choices)
    row = []
    for value in setting.meanings:
        action = f"{setting.name} {value}"
        label = setting.word_for(t, value)
        if setting.named_on_buttons:
            label = f"{setting.name_in(t)} {label}"
        row.append(Button(f"✓ {label}" if value == chosen else label, action))
    return row


async def _what_is_missing(request: Request, choices: Choices) -> list[Line]:
    """For a chat that has the bot listen, where it cannot."""
    obstacle = await request.obstacle_to_listening() if choices.listen else None
    return listening.what_is_missing(request.t, obstacle) if obstacle else []


def _data(choices: Choices) -> dict[str, str]:
    return {setting.name: str(setting.value_in(choices)) for setting in SETTINGS}


async def _card(request: Request, services: Services, choices: Choices) -> Reply:
    t = request.t
    lines = [_described(t, setting, choices) for setting in SETTINGS]
    zone = await services.database.read(time_zones.zone_of, request.chat.id)
    lines.append(
        joined(
            [
                Span(_name_in(t, "timezone"), Style.CODE),
                time_zone.described(t, zone, services.now()),
            ],
            " ",
        )
    )
    return Reply(
        [t.line("**This chat's settings**"), *lines, *await _what_is_missing(request, choices)],
        data=_data(choices) | {"timezone": zone.key},
        buttons=[_row(t, setting, choices) for setting in SETTINGS],
        state=SettingsCard(),
    )


async def _choose(request: Request, services: Services, setting: Setting, value: str) -> Choices:
    await admins_only(request, services)
    stored = None if value == setting.default else str(value)
    choices = await services.database.write(chats.choose, request.chat.id, setting.name, stored)
    services.note_choices(request.chat.id, choices)
    return choices


async def _show(request: Request, services: Services) -> Reply:
    t = request.t
    is_language, choice = _LANGUAGE.split(request.text)
    if is_language:  # which has a command of its own
        return await language.run(replace(request, text=choice), services)
    if request.text:
        commands = joined(command_text(f"/settings {setting.name}") for setting in _SUBCOMMANDS)
        said = t.line("There is no setting “{name}”.", name=stretch(request.text))
        raise Refused(said, t.line("Admins can choose: {commands}", commands=commands))
    choices = await services.database.read(chats.choices_of, request.chat.id)
    return await _card(request, services, choices)


async def _change(setting: Setting, request: Request, services: Services) -> Reply:
    t = request.t
    if not request.text:
        return await _show(request, services)
    value = setting.value_named(request.text)
    if not value:
        commands = joined(
            command_text(f"/settings {setting.name} {choice}") for choice in setting.meanings
        )
        said = t.line("“{value}” is not one of the choices.", value=stretch(request.text))
        raise Refused(said, t.line("Admins can choose: {commands}", commands=commands))
    choices = await _choose(request, services, setting, value)
    missing = await _what_is_missing(request, choices) if setting is _LISTEN else []
    return Reply([t.line(setting.meanings[value]), *missing], data=_data(choices))


async def _complete(setting: Setting, request: Request, services: Services) -> list[str]:
    return [str(value) for value in setting.meanings if value.startswith(request.text.lower())]


async def _press(pressed: Press[SettingsCard], services: Services) -> Reply:
    name, _, value = pressed.action.partition(" ")
    choices = pressed.request.choices
    for setting in SETTINGS:
        if setting.name == name and value in setting.meanings:
            choices = await _choose(pressed.request, services, setting, value)
    reply = await _card(pressed.request, services, choices)
    reply.edits = True
    return reply


_SUBCOMMANDS = (
    *(
        Subcommand(
            setting.name,
            setting.summary,
            partial(_change, setting),
            example=str(list(setting.meanings)[1]),
            complete=partial(_complete, setting),
        )
        for setting in SETTINGS
    ),
    time_zone.SUBCOMMAND,
)

COMMAND = Command(
    "settings",
    N_("This chat's dice and time zone (admins)"),
    _show,
    subcommands=_SUBCOMMANDS,
    page=(N_("`/settings` alone shows the choices, with buttons."),),
    buttons=(Buttons(StoredFormat("settings", SettingsCard), _press, edits_itself=True),),
    in_order=True,
)
