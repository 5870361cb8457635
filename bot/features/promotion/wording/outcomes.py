"""The chance of an outcome, such as exactly five wins."""

from __future__ import annotations

from bot.chat.reply import Block, line_of
from bot.chat.translator import Translator
from bot.features.promotion.wording import phrases
from core.chance import Chance
from core.messages import N_
from core.promotion.event import Event, RoundResult
from core.promotion.outcomes import Bound, PlacedOutcome

_BOUNDS = {
    Bound.EXACTLY: N_("Exactly {results} in {games}"),
    Bound.AT_LEAST: N_("At least {results} in {games}"),
    Bound.AT_MOST: N_("At most {results} in {games}"),
}


def word(t: Translator, event: Event, outcome: PlacedOutcome, value: Chance) -> list[Block]:
    """The usual answer follows it."""
    blocks: list[Block] = [
        t.line(
            "{heading}: **{chance}**{gloss}",
            heading=_title(t, event, outcome),
            chance=phrases.chance(value),
            gloss="",
        )
    ]
    if event.is_settled:  # so nothing else will say what is assumed
        blocks.append(line_of(phrases.assumption(t, event)))
    return [*blocks, t.line("That is with every game played. As for moving up:")]


def _title(t: Translator, event: Event, outcome: PlacedOutcome) -> str:
    games = _games(t, event, outcome.rounds)
    is_of_wins = outcome.result is RoundResult.WIN
    if outcome.count == len(outcome.rounds) and outcome.bound is not Bound.AT_MOST:
        return t("Winning {games}", games=games) if is_of_wins else t("Losing {games}", games=games)
    if len(outcome.rounds) == event.rule.games:
        games = t.plural("{n} game", "{n} games", event.rule.games)
    if is_of_wins:
        results = phrases.wins(t, 2 * outcome.count)
    else:
        results = t.plural("{n} loss", "{n} losses", outcome.count)
    return t(_BOUNDS[outcome.bound], results=results, games=games)


def _games(t: Translator, event: Event, rounds: range) -> str:
    if len(rounds) == 1:
        return t("game {number}", number=rounds[0])
    if len(rounds) == event.rule.games:
        return t("all {number} games", number=len(rounds))
    return t("games {first}–{last}", first=rounds[0], last=rounds[-1])
