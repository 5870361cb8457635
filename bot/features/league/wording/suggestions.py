"""What to try after a refusal that has no reading to offer.

A command with made-up figures would change the league if it were copied. So only questions are
shown as commands, and changes as the words that follow their subcommand.
"""

from __future__ import annotations

from enum import Enum
from typing import Protocol

from bot.chat.reply import Line
from bot.chat.translator import Translator
from bot.chat.wording.general import example, offer
from bot.features.league.wording import changes, fan_mistakes
from bot.features.league.wording.readings import TEAMS_OFFERED
from core.league.mistakes import LeagueMistake
from core.league.view import LeagueView
from core.messages import N_
from core.mistakes import Mistake
from grammar.league.doubts import speaks_of_walkover

_RESULT = N_("A score is `Reds 2-1 Blues`, and a new date `Reds v Blues moved to 21 Jan`.")
_WALKOVER = N_("Name both teams, as in `Reds v Blues, Blues conceded`.")
_DEDUCTION = N_("As in `Reds 3`, or `Reds 3 on 12 Dec`.")
_ADJUSTMENT = N_("As in `Reds +0.3 for 6`.")
_FORMS: dict[Enum, str] = {
    LeagueMistake.RESULT_WITHOUT_SCORE: _RESULT,
    LeagueMistake.BAD_DEDUCTION: _DEDUCTION,
    LeagueMistake.BAD_ADJUSTMENT: _ADJUSTMENT,
    LeagueMistake.UNKNOWN_RULE: changes.RULES_EXAMPLES,
    LeagueMistake.UNREADABLE_ALIAS: changes.ALIAS_EXAMPLE,
}


class Asked(Protocol):
    """What the offers are made from."""

    subcommand: str
    text: str

    @property
    def view(self) -> LeagueView: ...


def what_to_try(t: Translator, mistake: Mistake, asked: Asked) -> list[Line]:
    lines = []
    if text := _question_to_copy(mistake, asked):
        lines.append(example(t, f"/league {text}"))
    elif texts := _commands(mistake, asked):
        lines.append(offer(t, [f"/league {text}" for text in texts]))
    if form := _form(mistake, asked):
        lines.append(t.line(form).as_optional())
    return lines


def _form(mistake: Mistake, asked: Asked) -> str | None:
    is_result = asked.subcommand == "result"
    match mistake.kind:
        case LeagueMistake.NO_MATCH_GIVEN | LeagueMistake.UNREADABLE_MATCH if is_result:
            is_walkover = speaks_of_walkover(str(mistake.values.get("found", "")))
            return _WALKOVER if is_walkover else _RESULT
        case LeagueMistake.UNKNOWN_TEAM if is_result:
            return changes.ALIAS_EXAMPLE
        case LeagueMistake.NUMBER_IS_OF_NAME:
            return _DEDUCTION if asked.subcommand == "deduct" else _ADJUSTMENT
    return _FORMS.get(mistake.kind)


def _question_to_copy(mistake: Mistake, asked: Asked) -> str | None:
    """It holds figures that nobody typed."""
    if fan_mistakes.has_example(mistake.kind):
        return fan_mistakes.example_for(mistake.kind, asked.view.state)
    is_question = asked.subcommand != "result"
    match mistake.kind:
        case LeagueMistake.NO_MATCH_GIVEN | LeagueMistake.UNREADABLE_MATCH if is_question:
            home, away = asked.view.state.teams[:2]
            middle = "vs" if asked.subcommand == "match" else "2-1"
            return f"{asked.subcommand or 'whatif'} {home} {middle} {away}"
        case LeagueMistake.WHAT_IF_WITHOUT_SCORE:
            return f"whatif {mistake.values['first']} 2-1 {mistake.values['second']}"
    return None


def _commands(mistake: Mistake, asked: Asked) -> list[str]:
    """What could follow /league."""
    match mistake.kind:
        case LeagueMistake.NO_TEAM_GIVEN:
            return [f"{asked.subcommand} {asked.view.state.teams[0]}"]
        case LeagueMistake.UNKNOWN_TEAM | LeagueMistake.AMBIGUOUS_TEAM:
            return ["table"]
        case LeagueMistake.NOT_REMOVED:
            return [f"restore {team}" for team in mistake.offers[:TEAMS_OFFERED]] or ["table"]
        case LeagueMistake.GAME_IS_NO_TEAM:
            return [f"result clear {asked.text}"]
        case LeagueMistake.BAD_DAY:
            return ["asof now"]
    return []
