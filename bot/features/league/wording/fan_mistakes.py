"""What can be wrong with a match in play, a what-if or a fan's question."""

from __future__ import annotations

from enum import Enum

from core.league.mistakes import LeagueMistake
from core.league.state import LeagueState
from core.messages import N_

_IN_PLAY: dict[Enum, str] = {
    LeagueMistake.BAD_MINUTE: N_(
        "“{found}” is not a minute of a match. Write 70', 45+1, HT or 90+3'."
    ),
    LeagueMistake.MINUTE_WITHOUT_SCORE: N_("What is the score at “{found}”?"),
    LeagueMistake.NOT_OF_A_LIVE_MATCH: N_(
        "Which match is “{found}” about? Give each one its score and one minute."
    ),
    LeagueMistake.WHOSE_RED_CARD: N_("Which team is “{found}” about?"),
    LeagueMistake.TOO_MANY_RED_CARDS: N_("A team can have from 0 to {limit} red cards."),
}
_RUNS: dict[Enum, str] = {
    LeagueMistake.CANNOT_SUPPOSE: N_(
        "I cannot suppose “{found}”. I can suppose results, runs of results, deductions and scores in play."
    ),
    LeagueMistake.WHOSE_GAMES: N_("Which team is “{found}” about?"),
    LeagueMistake.WHICH_GAMES: N_(
        "“{found}” does not say which games. Name them, or write all, the next 3, the last 2, the rest or 2 of the next 5."
    ),
}
CAUSES: dict[Enum, str] = {
    **_IN_PLAY,
    **_RUNS,
    LeagueMistake.TOO_MANY_GOALS_SO_FAR: N_(
        "In a match in play, the limit is {limit} goals a team."
    ),
    LeagueMistake.TWO_MATCHES_AT_ONCE: N_("{game} and {other} cannot both be in play."),
    LeagueMistake.STILL_IN_PLAY: N_(
        "“{found}” is a match in play, so I recorded nothing. At the end, send the score without the minute."
    ),
    LeagueMistake.OVER_OR_IN_PLAY: N_("Is “{found}” still in play, or is that the final score?"),
    LeagueMistake.WHERE_IT_PARTS: N_(
        "“{found}” can be read in two ways. Put a comma between one result and the next."
    ),
    LeagueMistake.NOT_THE_NEXT_GAME: N_("{name} have no such game. Their next is {game}."),
    LeagueMistake.RECORD_DOES_NOT_FIT: N_("{name} cannot get that from the {count} games meant."),
    LeagueMistake.RECORD_TOO_LONG: N_("A record can cover up to {limit} games."),
    LeagueMistake.WRONG_NUMBER_OF_GAMES: N_(
        "That does not fit the games left for {name}. It has {count} to choose from."
    ),
    LeagueMistake.SUPPOSED_TWICE: N_(
        "That supposes two things of {game}. For a team's other games, write “win the rest”."
    ),
    LeagueMistake.UNCLEAR_WORDS: N_(
        "“{found}” may change the question, and I cannot read it. Reword it or leave it out."
    ),
    LeagueMistake.NEGATED_RESULT: N_(
        "“{line}” leaves more than one result open. Say which one to suppose."
    ),
    LeagueMistake.DEDUCTED_TWICE: N_("{name} is given two deductions. Send their total."),
    LeagueMistake.NO_SUCH_ZONE: N_(
        "This league has no such places. `/league rules` shows its zones, and how to set them."
    ),
}


def example_for(kind: Enum, state: LeagueState) -> str:
    """What could follow /league, for a mistake that `has_example`."""
    home, away = state.left[0].sides if state.left else state.teams[:2]
    if kind in _RUNS:
        return f"whatif {home} win all"
    if kind is LeagueMistake.WHOSE_RED_CARD:
        return f"match {home} 1-0 {away} 70', {away} red card"
    return f"match {home} 1-0 {away} 70'"


def has_example(kind: Enum) -> bool:
    return kind in _IN_PLAY or kind in _RUNS
