"""The readings of an unclear message, each as a whole command with its other games kept."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from bot.chat.reply import Line
from bot.chat.translator import Translator
from bot.chat.wording.general import offer
from core.league.data import Side
from core.league.finding import MatchForm, TypedMatch
from core.league.meetings import ResultVerb
from core.league.mistakes import LeagueMistake
from core.mistakes import Mistake
from grammar.league.doubts import reverses
from grammar.league.standard import line_for_match, line_for_typed, with_new_date
from grammar.league.supposed_words import text_for_offer

TEAMS_OFFERED = 3
MATCHES_OFFERED = 4
_LONGEST_SHOWN = 400  # a longer command is only on its button
WITH_THEIR_OWN_OFFERS = (
    LeagueMistake.NEGATED_RESULT,
    LeagueMistake.OVER_OR_IN_PLAY,
    LeagueMistake.WHOSE_RED_CARD,
)


def replacements(t: Translator, mistake: Mistake) -> list[str]:
    """What could stand in the place of the unclear part."""
    values, language = mistake.values, t.language.vocabulary
    typed = values.get("typed")
    if isinstance(typed, TypedMatch):
        verb = str(values.get("verb") or _verb_meant(mistake, typed))
        return [line_for_typed(one, verb, language) for one in _corrected(mistake, typed)]
    if isinstance(candidates := values.get("candidates"), list):
        if isinstance(asked := values.get("asked"), TypedMatch) and not asked.goals:
            grounds = ("home" if one.match.home == asked.first else "away" for one in candidates)
            words = (text_for_offer(ground, asked.line) for ground in dict.fromkeys(grounds))
            return [f"{asked.line} {ground}" for ground in words]
        return [
            with_new_date(line_for_match(one.after, one.verb, language), one.new_date, language)
            for one in candidates[:MATCHES_OFFERED]
        ]
    if isinstance(readings := values.get("readings"), list):
        return [
            "; ".join(line_for_typed(one, language=language) for one in reading)
            for reading in readings
        ]
    if mistake.kind is LeagueMistake.WHO_IS_WE:  # all of the likely ones, or none
        return list(mistake.offers) if len(mistake.offers) <= MATCHES_OFFERED else []
    if mistake.kind in (LeagueMistake.UNKNOWN_TEAM, LeagueMistake.AMBIGUOUS_TEAM):
        name = str(values.get("name", ""))
        return [team for team in mistake.offers if not reverses(name, team)][:TEAMS_OFFERED]
    if mistake.kind in WITH_THEIR_OWN_OFFERS:
        return list(mistake.offers)
    return []


def _verb_meant(mistake: Mistake, typed: TypedMatch) -> str:
    if typed.is_correction and mistake.kind is not LeagueMistake.NOTHING_TO_CORRECT:
        return ResultVerb.CORRECT
    return ResultVerb.NEW if typed.is_return else ""


def _corrected(mistake: Mistake, typed: TypedMatch) -> list[TypedMatch]:
    match mistake.kind:
        case LeagueMistake.DOUBTFUL_WORDS | LeagueMistake.NOTHING_TO_CORRECT:
            return [typed]
        case LeagueMistake.RESULT_IN_FUTURE:
            return [replace(typed, date=None, date_text="")]
        case LeagueMistake.WHO_FORFEITED:
            forms = MatchForm.WIN, MatchForm.LOSS
            ground = typed.ground or Side.HOME
            return [replace(typed, form=form, walkover=True, ground=ground) for form in forms]
        case LeagueMistake.SCORE_OF_UNFINISHED:
            postponed = replace(typed, goals=None)
            typed = replace(typed, new_date=None)
            void = replace(typed, form=MatchForm.VOID, goals=None)
            return [postponed, void, replace(typed, form=MatchForm.SCORE)]
        case LeagueMistake.SCORE_CONTRADICTS if typed.goals:
            # Goals are often written winner first, so the words are believed.
            goals = typed.goals if typed.form is MatchForm.DRAW else typed.goals[::-1]
            return [replace(typed, form=MatchForm.SCORE, goals=goals, walkover=False)]
    return []


def shown_offers(t: Translator, commands: Sequence[str]) -> list[Line]:
    fit = commands and max(map(len, commands)) <= _LONGEST_SHOWN
    return [offer(t, commands)] if fit else []


def rewritten(t: Translator, mistake: Mistake, text: str) -> list[str]:
    unclear = str(mistake.values.get("line") or mistake.values.get("name") or "")
    start = text.find(unclear, mistake.position or 0)
    if start < 0:
        return []
    before, after = text[:start], text[start + len(unclear) :]
    return [f"{before}{clear}{after}" for clear in replacements(t, mistake)]


def commands(t: Translator, mistake: Mistake, subcommand: str, text: str) -> list[str]:
    command = f"/league {subcommand}".strip()
    return [f"{command} {one}" for one in rewritten(t, mistake, text)]
