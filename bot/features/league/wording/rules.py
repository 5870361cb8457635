"""A league's rules and format, and what of them is only assumed."""

from __future__ import annotations

from collections.abc import Iterator

from bot.chat.reply import Line, Reply, stretch
from bot.chat.translator import Translator
from bot.chat.wording.numbers import span
from bot.features.league.wording.phrases import group_name, score_text, zone_name
from core.league.data import Halving, RuleChoices, Split
from core.league.formats import Basis, alternatives
from core.league.rules import EUROPEAN_ZONES, LeagueRules
from core.league.state import LeagueState
from core.league.view import LeagueView
from core.messages import N_
from grammar.league.rules import format_as_typed

_TIEBREAKS = {
    "gd": N_("goal difference"),
    "goals": N_("goals"),
    "wins": N_("wins"),
    "away_goals": N_("away goals"),
    "h2h_points": N_("head-to-head points"),
    "h2h_gd": N_("head-to-head goal difference"),
    "h2h_away_goals": N_("head-to-head away goals"),
}
_KNOWN_FORMATS = {
    Basis.PRESET: N_("Format, as this competition has it: {shape}."),
    Basis.RULES: N_("Format, as it was set: {shape}."),
    Basis.FIXTURE_LIST: N_("Format, as the fixture list has it: {shape}."),
}
_HALVINGS = {
    Halving.DOWN: N_("points halved and rounded down"),
    Halving.UP: N_("points halved and rounded up"),
}


def _round_robin(t: Translator, meetings: int | None) -> str:
    match meetings:
        case None:
            return t("only the listed games")
        case 1:
            return t("a single round robin")
        case 2:
            return t("a double round robin")
    return t("a round robin of {meetings} meetings", meetings=meetings)


def _split(t: Translator, split: Split) -> str:
    points = t(_HALVINGS[split.halving]) if split.halving else t("points kept")
    if split.halving and split.last_keeps_points:
        points = t("{points} except at the bottom", points=points)
    return t(
        "then a split into {sizes} for {games}, with {points}",
        sizes="/".join(map(str, split.sections)),
        games=_round_robin(t, split.meetings),
        points=points,
    )


def shape(t: Translator, view: LeagueView) -> str:
    state = view.state
    text = _round_robin(t, view.schedule.format.meetings)
    if state.groups:
        text = t("{games} in each of {count} groups", games=text, count=len(state.groups))
    return t.comma.join([text, _split(t, state.rules.split)]) if state.rules.split else text


def name_assumption(t: Translator, view: LeagueView, reply: Reply) -> None:
    """It goes first, where shortening cannot lose it, with the likely formats as buttons."""
    found = view.schedule.format
    if not found.is_assumed:
        return
    lines = [t.line("**Assumed format**: {shape}.", shape=shape(t, view))]
    if found.opponents_are_guessed:
        lines.append(
            t.line(
                "The table does not say who has played whom, so I made up the opponents in {count} games. Send the rest of the fixtures with `/league add`",
                count=view.schedule.inferred,
            )
        )
    labels = {
        f"/league rules {format_as_typed(choices)}": _label(t, choices)
        for choices in alternatives(found, view.state.rules.split)
    }
    if found.groups_are_assumed:
        labels["/league rules groups none"] = t("There are no groups")
    reply.blocks[:0] = lines
    reply.offers = reply.offers or list(labels)
    reply.offer_labels |= labels
    reply.data["format_assumed"] = True


def _label(t: Translator, choices: RuleChoices) -> str:
    """Of the button that confirms a format."""
    if split := choices.split:
        points = t(_HALVINGS[split.halving]) if split.halving else t("points kept")
        return t("Split: {points}", points=points)
    match choices.meetings:
        case None:
            return t("Only the listed games count")
        case 1:
            return t("Each pair meets once")
        case 2:
            return t("Each pair meets twice")
    return t("Each pair meets {count} times", count=choices.meetings)


def known_format(t: Translator, view: LeagueView) -> list[Line]:
    found = view.schedule.format
    return [] if found.is_assumed else [t.line(_KNOWN_FORMATS[found.basis], shape=shape(t, view))]


def _places(t: Translator, state: LeagueState, european: bool) -> str:
    return t.comma.join(
        f"{zone_name(t, zone, bool(state.groups))} {span(t, *places)}"
        for zone, places in state.rules.zones.items()
        if (zone in EUROPEAN_ZONES) == european
    )


def assumed_places(t: Translator, state: LeagueState) -> list[Line]:
    european = _places(t, state, european=True)
    return [t.line("Assumed places: {zones}.", zones=european)] if european else []


def zones(t: Translator, state: LeagueState) -> list[Line]:
    domestic = _places(t, state, european=False)
    return [t.line("Zones: {zones}.", zones=domestic or "–"), *assumed_places(t, state)]


def what_is_modelled(t: Translator, view: LeagueView) -> Iterator[Line]:
    """Where a reader might take the chances to cover more, or less."""
    state = view.state
    if state.play_off_places:
        yield t.line(
            "Promotion includes winning the play-offs: two legs in the semis, then one game on neutral ground."
        )
        if state.play_offs:
            yield t.line("Their results so far count, but one on penalties may be taken as open.")
        elif not state.left:
            yield t.line("I have no play-off results. They count only from a file.")
    elif "playoff" in state.rules.zones:
        yield t.line("Play-offs is the chance of reaching them. Their games are not modelled.")
        if "promotion" in state.rules.zones:
            yield t.line("Promotion means going straight up.")
    if "relegation_playoff" in state.rules.zones:
        yield t.line(
            "The relegation play-off is not modelled: Relegation means going straight down."
        )
    if state.groups:
        yield t.line(
            "Places are within each group. Knockouts, and ranking across groups, are not modelled."
        )
    if view.schedule.deciders:
        yield t.line(
            "Deciders after the split, not counted: {count}.", count=view.schedule.deciders
        )


def _points(t: Translator, rules: LeagueRules) -> Iterator[Line]:
    yield t.line(
        "Points: {win} for a win, {draw} for a draw, {loss} for a loss.",
        win=rules.win,
        draw=rules.draw,
        loss=rules.loss,
    )
    if rules.forfeit is not None or any(rules.walkover_score):
        yield t.line(
            "A walkover counts as {score}, and its loser gets {points}.",
            score=score_text(rules.walkover_score),
            points=rules.loss if rules.forfeit is None else rules.forfeit,
        )


def all_rules(t: Translator, view: LeagueView) -> list[Line]:
    state = view.state
    tiebreaks = [t(_TIEBREAKS[name]) for name in state.rules.tiebreaks]
    groups = [
        t.line(
            "**{zone}**: {chances}",
            zone=group_name(t, group.name),
            chances=stretch(t.comma.join(group.teams)),
        )
        for group in state.groups
    ]
    return [
        *known_format(t, view),
        *_points(t, state.rules),
        t.line("Ties: {order}.", order=t.comma.join([*tiebreaks, t("then by lot")])),
        *zones(t, state),
        *what_is_modelled(t, view),
        *groups,
    ]
