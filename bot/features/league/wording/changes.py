"""What was entered or chosen."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from bot.chat.reply import Line, Refused, Reply, command_text, stretch
from bot.chat.translator import Translator
from bot.features.league.wording.phrases import match_count, match_text, point_count
from bot.features.league.wording.readings import MATCHES_OFFERED, shown_offers
from core.league.choices import Alias
from core.league.data import Match, Side
from core.league.edits import Deducted, TypedAdjustment
from core.league.meetings import ResultVerb
from core.league.models import MODELS
from core.league.names import short_name
from core.league.results import RecordedResult
from core.league.view import LeagueView
from core.messages import N_
from grammar.league.standard import line_for_match

RULES_EXAMPLES = N_(
    "Rules are written as `everyone plays each other once`, `top 2 go up`, `bottom 2 go down`, `win 2`, `walkover 3-0` or `head to head first`, with ; between them."
)
ALIAS_EXAMPLE = N_("`/league alias` gives a team another name, as in `Our lot = Reds`.")


def results(t: Translator, recorded: Sequence[RecordedResult], unused: Sequence[str]) -> Reply:
    reply = Reply()
    offers = []
    for one in recorded:
        reply.blocks.append(_result(t, one))
        if one.ground_assumed:
            reply.blocks.append(
                t.line("I took {name} to be at home.", name=one.after.home).as_optional()
            )
        if one.other:
            question, command = _other_game(t, one, one.other)
            reply.blocks.append(t.line(question, command=command_text(command)).as_optional())
            offers.append(command)
    if any(one.after.postponed for one in recorded):
        hint = t.line("Once it has a new date, send that after the game: `moved to 21 Jan`")
        reply.blocks.append(hint.as_optional())
    if not offers and any(_is_replaced(one) for one in recorded):
        reply.blocks.append(t.line("If that is wrong: `/league undo`").as_optional())
    reply.blocks += not_used(t, unused)
    reply.offers = offers[:MATCHES_OFFERED]
    return reply


def _is_replaced(recorded: RecordedResult) -> bool:
    before, after = recorded.before, recorded.after
    return before.is_settled and after.is_settled and before.goals != after.goals


def _result(t: Translator, recorded: RecordedResult) -> Line:
    before, after = recorded.before, recorded.after
    game = game_text(t, after)
    if after.postponed:
        return t.line("{game} is postponed, so it is still to play.", game=game)
    if recorded.is_put_off:
        return t.line("{game} is moved to {date}.", game=game_text(t, before), date=after.date)
    if not after.goals and not after.void:
        return t.line("Cleared {game}. It is still to play.", game=game_text(t, before))
    if not before.goals and not before.void:
        return t.line("Recorded {game}.", game=game)
    if game == game_text(t, before):
        return t.line("{game} was already recorded.", game=game)
    if before.goals and not before.forfeited_by:
        home, away = before.goals
        return t.line("Corrected to {game}. It was {home}-{away}.", game=game, home=home, away=away)
    return t.line("Corrected to {game}. It was {old}.", game=game, old=game_text(t, before))


def game_text(t: Translator, match: Match) -> str:
    if match.void:
        return t("{game}, void", game=match_text(t, match))
    if not match.forfeited_by:
        return match_text(t, match)
    shown = replace(match, goals=None) if match.goals == (0, 0) else match
    loser = match.home if match.forfeited_by is Side.HOME else match.away
    return t("{game}, forfeited by {name}", game=match_text(t, shown), name=short_name(loser))


def _other_game(t: Translator, recorded: RecordedResult, other: Match) -> tuple[str, str]:
    """A question, and the command that moves the result there."""
    before, language = recorded.before, t.language.vocabulary
    if not before.goals and not before.void:
        fixture = Match(*before.sides, recorded.after.date)
        undoing = line_for_match(fixture, ResultVerb.CLEAR, language)
        return (
            N_("Their other game has just had the same result. If this repeats it: {command}"),
            f"/league result {undoing}",
        )
    lines = [line_for_match(replace(other, date=None), ResultVerb.NEW, language)]
    if game_text(t, before) != game_text(t, recorded.after):
        lines.insert(0, line_for_match(before, ResultVerb.CORRECT, language))
    return (
        N_("If this was their other game, keep both: {command}"),
        f"/league result {'; '.join(lines)}",
    )


def not_used(t: Translator, unused: Sequence[str]) -> list[Line]:
    """Being optional keeps it, and the people whom it may name, out of the league's history."""
    if not unused:
        return []
    words = stretch(" · ".join(dict.fromkeys(unused)))
    return [t.line("Not used: {words}", words=words).as_optional()]


def near_misses(t: Translator, misses: dict[str, str], offers: Sequence[str]) -> Refused:
    questions = [
        t.line("Is “{name}” {team}, or a new team?", name=stretch(name), team=stretch(team))
        for name, team in list(misses.items())[:MATCHES_OFFERED]
    ]
    how = t.line("Nothing was changed. Mend the name, or put `exactly:` before the games.")
    return Refused(*questions, how, *shown_offers(t, offers), offers=offers)


def deduction(t: Translator, deducted: Deducted) -> Line:
    points = point_count(t, deducted.total)
    return t.line("{name} now has {points} deducted in all.", name=deducted.team, points=points)


def adjustment(t: Translator, team: str, typed: TypedAdjustment) -> Line:
    if not typed.points:
        return t.line("{name} is no longer adjusted.", name=team)
    if typed.matches:
        span = t("the next {games}", games=match_count(t, typed.matches))
    else:
        span = t("the rest of the season")
    change = f"{typed.points:+g}"
    return t.line("{name}: {change} points a game for {span}.", name=team, change=change, span=span)


def model_choices(t: Translator) -> Line:
    return t.line("The models: {names}. Choose with `/league model goals`", names=", ".join(MODELS))


def alias(t: Translator, understood: Alias) -> Line:
    if not understood.team:
        return t.line("“{name}” is no longer an alias.", name=understood.name)
    return t.line("“{name}” now means {team}.", name=understood.name, team=understood.team)


def all_aliases(t: Translator, view: LeagueView) -> Reply:
    listed = t.comma.join(f"{name} = {team}" for name, team in view.league.aliases.items())
    return Reply(
        [
            t.line("Aliases: {aliases}", aliases=stretch(listed or "–")),
            t.line(ALIAS_EXAMPLE),
        ]
    )
