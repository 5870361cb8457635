"""/pick."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from bot.chat.command import Buttons, Command, Example
from bot.chat.reply import Button, Refused, Reply, Style, stretch
from bot.chat.request import Press, Request
from bot.chat.wording.general import example, offer
from bot.chat.wording.numbers import percent
from bot.features.random_tables import wording
from bot.services import Services
from bot.storage.formats import StoredFormat
from core.chance import Chance
from core.messages import N_
from core.mistakes import Mistake
from core.tabletop.random_tables import MAX_ROWS, chance_of_being_picked
from grammar.random_tables.choices import read_choices

_EXAMPLE = N_("north, south, east")


@dataclass(frozen=True, slots=True)
class PickState:
    options: tuple[str, ...]
    wanted: int
    numbers: tuple[int, int] | None = None  # the ends of a range, in place of options


async def run(request: Request, services: Services) -> Reply:
    t = request.t
    try:
        choices = read_choices(request.text)
    except Mistake as mistake:
        offers = [f"/pick {reading}" for reading in mistake.offers]
        way_on = offer(t, offers) if offers else example(t, f"/pick {t.example(_EXAMPLE)}")
        raise Refused(wording.cause(t, mistake), way_on, offers=offers) from None
    return _pick(request, services, PickState(*choices))


async def _again(pressed: Press[PickState], services: Services) -> Reply:
    return _pick(pressed.request, services, pressed.state)


def _pick(request: Request, services: Services, asked: PickState) -> Reply:
    t = request.t
    options: Sequence[str | int] = asked.options
    among = " / ".join(asked.options)
    if asked.numbers:
        low, high = asked.numbers
        options, among = range(low, high + 1), f"{low}–{high}"
    picked = list(map(str, services.rng.sample(options, asked.wanted)))
    chances = {
        str(option): chance_of_being_picked(copies, len(options), asked.wanted)
        for option, copies in Counter(options if len(options) <= MAX_ROWS else picked).items()
    }
    lines = [
        t.line(
            "{name} picks: {picked}",
            name=request.user.name,
            picked=stretch(t.comma.join(picked), Style.BOLD),
        ),
        t.line(
            "From {options} · {chance} for each place in the list",
            options=stretch(among),
            chance=percent(Chance.exactly(Fraction(asked.wanted, len(options))), 0),
        ),
    ]
    data = {"picked": picked, "outcomes": chances, "method": "exact"}
    return Reply(list(lines), data=data, buttons=[[Button(t("Again"), "again")]], state=asked)


COMMAND = Command(
    "pick",
    N_("Pick one of several things at random"),
    run,
    argument=N_("The things, with commas between them"),
    aliases=("choose",),
    examples=(
        Example(_EXAMPLE, N_("one of three")),
        Example("2 of Ada, Bram, Cole, Dee", N_("two different ones")),
        Example("1-10", N_("a number")),
    ),
    buttons=(Buttons(StoredFormat("pick", PickState), _again),),
    only_reads=True,
)
