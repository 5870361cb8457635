"""Every team's chances."""

from __future__ import annotations

from collections.abc import Sequence

from bot.chat.reply import Block, Json, Line, Reply, Table, line_of, stretch
from bot.chat.translator import Translator
from bot.chat.wording.numbers import method_data, number, span
from bot.features.league.wording import overview
from bot.features.league.wording.overview import ZONES, chance
from core.chance import Chance
from core.league.data import Match
from core.league.names import short_name
from core.league.projection import MARGIN, Outlook, Projection
from core.league.simulation import SEASONS
from core.league.state import View

_WORTH_A_MENTION = 0.005
_CHANGES_SHOWN = 6


def points_range(outlook: Outlook) -> tuple[int, int]:
    return outlook.points.quantile(0.1), outlook.points.quantile(0.9)


def team_data(outlook: Outlook) -> Json:
    low, high = points_range(outlook)
    return overview.row_data(outlook.row) | {
        "expected_points": outlook.points.mean,
        "points_low": low,
        "points_high": high,
        "positions": outlook.positions.tolist(),
        "zones": {zone: each.p for zone, each in outlook.zones.items()},
    }


def _data(projection: Projection) -> Json:
    fixtures = [
        {"home": match.home, "away": match.away, "date": match.date and str(match.date)}
        | dict(zip(("p_home", "p_draw", "p_away"), chances.tolist(), strict=True))
        for match, chances in projection.fixtures
    ]
    return {"teams": list(map(team_data, projection.teams)), "fixtures": fixtures} | method_data(
        projection.seasons
    )


def verdict(t: Translator, zone: str, value: Chance) -> str:
    if value.certain:
        return (
            t.in_context("verdict", "certain")
            if zone.startswith("relegation")
            else t.in_context("verdict", "clinched")
        )
    if not value.possible:
        return (
            t.in_context("verdict", "ruled out")
            if zone.startswith("relegation")
            else t.in_context("verdict", "out")
        )
    return chance(value)


def footer(t: Translator, view: View, seasons: int | None) -> list[Line]:
    state = view.state
    if not seasons:
        return [
            t.line("The season is over, so this is the final table."),
            *overview.entered(t, state),
        ]
    margin = number(100 * MARGIN * (SEASONS / seasons) ** 0.5, 1)
    simulated = t.line(
        "Simulated {seasons} seasons; chances are within ±{margin} points of the model's.",
        seasons=f"{seasons:,}",
        margin=margin,
    )
    return [
        *overview.entered(t, state),
        *overview.inferred(t, view),
        *overview.assumed_places(t, state),
        overview.model(t, state),
        simulated,
    ]


def _zone(t: Translator, zone: str, teams: Sequence[Outlook]) -> Line:
    ranked = sorted(teams, key=lambda each: -each.zones[zone].p)
    named = [each for each in ranked if each.zones[zone].p >= 0.001][:12]
    rest = [each.zones[zone] for each in ranked[len(named) :]]
    pieces = [f"{short_name(each.row.team)} {verdict(t, zone, each.zones[zone])}" for each in named]
    if rest:
        best = max(rest, key=lambda each: (each.p, each.possible))
        bound = verdict(t, zone, best) if best.p < 0.001 else f"≤{chance(best)}"
        pieces.append(t("the rest {chance}", chance=bound))
    return t.line("**{zone}**: {chances}", zone=t(ZONES[zone]), chances=stretch(" · ".join(pieces)))


def word(t: Translator, view: View, projection: Projection) -> Reply:
    rows = [
        [
            overview.name(each.row.team),
            str(each.row.points),
            number(each.points.mean, 1, trim=False),
            span(t, *points_range(each)),
        ]
        for each in projection.teams
    ]
    blocks: list[Block] = [_zone(t, zone, projection.teams) for zone in view.state.rules.zones]
    blocks.append(
        Table(
            [
                t.in_context("column", "Points"),
                t.in_context("column", "Now"),
                t.in_context("column", "Final"),
                t("80% in"),
            ],
            rows,
            left=(0,),
        )
    )
    return Reply([*blocks, *footer(t, view, projection.seasons)], data=_data(projection))


def what_if(
    t: Translator,
    view: View,
    supposed: Sequence[Match],
    guessed: bool,
    before: Projection,
    after: Projection,
) -> Reply:
    games = t.comma.join(overview.game(t, each) for each in supposed)
    blocks: list[Block] = [t.line("What if {games}?", games=stretch(games))]
    blocks += (
        [t.line("A win without a score is taken as 2-1, and a draw as 1-1.")] if guessed else []
    )
    old, data = {each.row.team: each for each in before.teams}, _data(after)
    for zone in view.state.rules.zones:
        moves = [
            (each.zones[zone].p - old[each.row.team].zones[zone].p, each) for each in after.teams
        ]
        moved = sorted(
            (each for each in moves if abs(each[0]) >= _WORTH_A_MENTION),
            key=lambda each: -abs(each[0]),
        )
        blocks += [t.line("**{zone}**", zone=t(ZONES[zone]))] if moved else []
        for change, each in moved[:_CHANGES_SHOWN]:
            then, now = (verdict(t, zone, one.zones[zone]) for one in (old[each.row.team], each))
            blocks.append(
                line_of(f"{short_name(each.row.team)} {then} → {now} ({100 * change:+.1f})")
            )
    for each, entry in zip(after.teams, data["teams"], strict=True):
        was = old[each.row.team]
        entry["changes"] = {zone: value.p - was.zones[zone].p for zone, value in each.zones.items()}
        if any(each.row.team in (match.home, match.away) for match in supposed):
            means = {"was": number(was.points.mean, 1), "now": number(each.points.mean, 1)}
            blocks.append(
                Line(
                    t.line(
                        "{name}: {was} → {now} points expected",
                        name=short_name(each.row.team),
                        **means,
                    ).parts,
                    optional=True,
                )
            )
    return Reply(
        [*blocks, t.line("Nothing was stored."), *footer(t, view, after.seasons)[-2:]], data=data
    )
