"""What opens and closes an answer about a league."""

from __future__ import annotations

import datetime as dt

from bot.chat.reply import Line, joined, line_of, stretch
from bot.chat.translator import Translator
from core.league.data import DEFAULT_MODEL, dates_of
from core.league.evidence import Evidence, has_own_odds, is_little_known, main_evidence
from core.league.names import short_name
from core.league.state import LeagueState
from core.league.view import LeagueView
from core.messages import N_

_MODELS = {
    "goals": N_("attack and defence from goals"),
    "xg": N_("attack and defence from xG"),
    "elo": N_("Elo ratings"),
    "simple": N_("season averages, taken as certain, so the ranges are too narrow"),
    "form": N_("season and last-ten averages, taken as certain, so the ranges are too narrow"),
}
_DEFAULT_MODEL_BY_EVIDENCE = {
    Evidence.GOALS: _MODELS["goals"],
    Evidence.SHOTS: N_("attack and defence from goals and shots"),
    Evidence.XG: N_("attack and defence from goals and xG"),
    Evidence.ODDS: N_("attack and defence from goals and past odds"),
}
# Those that fans call by a name in their own language.
_COMPETITIONS = (
    N_("Premier League"),
    N_("Championship"),
    N_("League One"),
    N_("League Two"),
    N_("Scottish Premiership"),
    N_("La Liga"),
    N_("Segunda División"),
    N_("Serie A"),
    N_("Bundesliga"),
    N_("2. Bundesliga"),
    N_("Ligue 1"),
    N_("Eredivisie"),
    N_("Primeira Liga"),
    N_("Austrian Bundesliga"),
    N_("Belgian Pro League"),
    N_("Süper Lig"),
    N_("Brasileirão"),
)


def title(t: Translator, view: LeagueView) -> str:
    competition = view.state.competition
    name = view.league.name or (competition.name if competition else t("League"))
    if competition and competition.name.casefold() not in name.casefold():
        name = f"{name} · {competition.name}"
    if competition and competition.name in _COMPETITIONS and name.endswith(competition.name):
        name = name.removesuffix(competition.name) + t(competition.name)
    label = view.season.label
    return name if label in name else f"{name} {label}"


def as_of(t: Translator, date: dt.date) -> Line:
    return t.line("**As of {date}**", date=date)


def heading(t: Translator, view: LeagueView, today: dt.date) -> Line:
    asof = view.league.asof
    pieces = [as_of(t, asof)] if asof else []
    pieces.append(line_of(title(t, view)))
    if dates := dates_of(view.state.played):
        pieces.append(t.line("last result {date}", date=max(dates)))
    scheduled = (match for match in view.state.left if not match.postponed)
    if overdue := sum(date < (asof or today) for date in dates_of(scheduled)):
        games = t.plural(
            "{n} match past its date without a result",
            "{n} matches past their date without a result",
            overdue,
        )
        pieces.append(line_of(games))
    return joined(pieces)


def entered(t: Translator, state: LeagueState) -> list[Line]:
    lines = []
    if state.deductions:
        teams = t.comma.join(
            f"{short_name(deduction.team)} −{deduction.points}" for deduction in state.deductions
        )
        lines.append(t.line("Points deducted: {teams}", teams=stretch(teams)))
    if state.adjustments:
        teams = t.comma.join(
            f"{short_name(adjustment.team)} {adjustment.points:+g}"
            for adjustment in state.adjustments
        )
        lines.append(t.line("Adjusted, in points a game: {teams}", teams=stretch(teams)))
    return lines


def no_deductions(t: Translator, state: LeagueState) -> list[Line]:
    """A real league may have some that its results do not show. A loaded table has them in it."""
    if state.competition and state.played and not state.deductions and not state.start:
        return [t.line("I know of no points deductions.")]
    return []


def model(t: Translator, state: LeagueState) -> Line:
    if not is_little_known(state):
        return _model(t, state)
    warning = t.line(
        "**Early days**: with few results and no earlier season, little is known of the teams."
    )
    return joined([warning, _model(t, state)], t.space)


def _model(t: Translator, state: LeagueState) -> Line:
    if state.model == DEFAULT_MODEL:
        description = _DEFAULT_MODEL_BY_EVIDENCE[main_evidence(state)]
    else:
        description = _MODELS[state.model]
    if any(has_own_odds(match, state.model) for match in state.left):
        return t.line(
            "Model: {model}. A game to come that has odds in the file gets the bookmakers' chances.",
            model=t(description),
        )
    return t.line("Model: {model}.", model=t(description))
