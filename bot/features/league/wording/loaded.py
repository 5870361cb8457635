"""What was understood of the files that were loaded."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence

from bot.chat.reply import Block, Line, Reply, stretch
from bot.chat.translator import Translator
from bot.chat.wording.general import offer
from bot.features.league.wording import overview
from core.league.data import Source
from core.league.view import LeagueView
from core.messages import N_

_REMARKS = {
    "bye": N_("Byes skipped: {count}."),
    "play_off": N_("Play-off games left out: {count}."),
    "repeat": N_("Repeated rows counted once: {count}."),
}
_ALIKE = 0.85


def word(
    t: Translator,
    view: LeagueView,
    new: Sequence[Source],
    remarks: Counter[str],
    before: LeagueView | None = None,
) -> Reply:
    state = view.state
    counts = {"teams": len(state.teams), "played": len(state.played), "left": len(state.left)}
    blocks: list[Block] = [
        t.line("Teams: {teams} · results: {played} · still to play: {left}", **counts)
    ]
    if state.start:
        blocks.append(t.line("The table is the starting point, so past results are not needed."))
    if state.start and not state.left:
        blocks.append(
            t.line("A table alone does not say which games are left. Send them with `/league add`")
        )
    if earlier := [each.label or "?" for each in view.seasons if each is not view.season]:
        blocks.append(
            t.line("Earlier seasons, for the ratings: {seasons}.", seasons=t.comma.join(earlier))
        )
    blocks += overview.inferred(t, view)
    blocks += [
        t.line(message, count=remarks[kind]) for kind, message in _REMARKS.items() if remarks[kind]
    ]
    if remarks["day_first"] or remarks["month_first"]:
        order = t("day first") if remarks["day_first"] else t("month first")
        blocks.append(
            t.line(
                "The dates could be read in two ways, and I read them {order}. 2024-03-31 is always safe.",
                order=order,
            )
        )
    if xg := sum(match.xg is not None for match in state.played):
        blocks.append(t.line("Results with xG: {count}.", count=xg))
    if any(source.ratings for source in new):
        rated = {each.team for each in state.ratings}
        blocks.append(
            t.line(
                "Teams with an Elo rating: {count}. To use them: `/league model elo`",
                count=len(rated),
            )
        )
        blocks += _names(t, N_("Without a rating: {names}"), set(state.teams) - rated)
    blocks += _unmatched(t, view, new, before)
    blocks += (
        [*overview.zones(t, state.rules), overview.model(t, state)]
        if not before
        else [overview.model(t, state)]
    )
    data = {
        "season": view.season.label or None,
        "teams": list(state.teams),
        "played": len(state.played),
        "left": len(state.left),
    }
    return Reply([*blocks, offer(t, ["/league odds", "/league table"])], data=data)


def _names(t: Translator, message: str, names: Iterable[str]) -> list[Line]:
    listed = t.comma.join(sorted(names))
    return [t.line(message, names=stretch(listed))] if listed else []


def _unmatched(
    t: Translator, view: LeagueView, new: Sequence[Source], before: LeagueView | None
) -> list[Line]:
    directory, teams = view.directory, set(view.state.teams)
    known = {team for season in view.seasons for team in season.teams}
    in_xg = {
        directory.name(team)
        for source in new
        if source.xg_only
        for each in source.matches
        for team in (each.home, each.away)
    }
    same_season = before is not None and before.edits_key == view.edits_key
    added = (
        teams - set(map(directory.name, before.state.teams)) if before and same_season else set()
    )
    lines = _names(t, N_("Names that match no team: {names}"), in_xg - known)
    lines += _names(t, N_("New to this season: {names}"), added)
    if view.state.earlier:
        veterans = {
            team
            for season in view.state.earlier
            for each in season
            for team in (each.home, each.away)
        }
        lines += _names(
            t, N_("Not in the earlier seasons, so taken as newcomers: {names}"), teams - veterans
        )
    rivals = {
        frozenset((each.home, each.away)) for season in view.seasons for each in season.matches
    }
    games = Counter(team for each in view.season.matches for team in (each.home, each.away))
    guesses = []
    for name in sorted((in_xg - known) | teams, key=games.__getitem__):
        strangers = [
            team
            for team in teams
            if team != name and frozenset((name, team)) not in rivals and games[team] > games[name]
        ]
        near = directory.suggest(name, strangers, _ALIKE if name in teams - added else 0.6)
        guesses += [f"/league alias {name} = {team}" for team in near[:1]]
    return (
        [*lines, t.line("Is one of these the same team?"), offer(t, guesses[:3])]
        if guesses
        else lines
    )
