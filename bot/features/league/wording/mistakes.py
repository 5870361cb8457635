"""Why a league's subcommand was refused, and what to try in its place."""

from __future__ import annotations

import re
from enum import Enum
from typing import Any

from bot.chat.reply import Refused, stretch
from bot.chat.translator import Translator
from bot.features.league.wording import changes, fan_mistakes, readings
from bot.features.league.wording.phrases import match_text
from bot.features.league.wording.suggestions import Asked, what_to_try
from core.league.data import Match
from core.league.mistakes import LeagueMistake
from core.messages import N_
from core.mistakes import Mistake

_NOT_A_DATE = N_("“{found}” is not a date. Write it as 2024-03-31.")

# What is wrong with the league as a change would leave it.
_BAD_LEAGUES: dict[Enum, str] = {
    LeagueMistake.NO_MATCHES: N_(
        "There are no games in that. Load a league first, then add ratings or xG to it."
    ),
    LeagueMistake.OUT_OF_RANGE: N_(
        "In that export, “{part}” holds a value that no league can have."
    ),
    LeagueMistake.TOO_MANY_FILES: N_(
        "Too many files: the limit is {limit}. Load the league afresh."
    ),
    LeagueMistake.TOO_MANY_SEASONS: N_("Too many seasons: the limit is {limit} earlier ones."),
    LeagueMistake.TOO_MANY_TEAMS: N_("That makes {teams} teams, and the limit is {limit}."),
    LeagueMistake.TOO_FEW_TEAMS: N_("A league needs at least two teams."),
    LeagueMistake.TOO_MANY_MATCHES: N_("Too many matches: the limit is {limit} a season."),
    LeagueMistake.DIFFERENT_LEAGUES: N_(
        "Those files seem to be of different leagues. Load each by itself, as in `/league load as Division 2`"
    ),
    LeagueMistake.XG_FITS_NO_SEASON: N_("The scores in that xG file fit none of the seasons here."),
}
CAUSES: dict[Enum, str] = _BAD_LEAGUES | {
    **fan_mistakes.CAUSES,
    LeagueMistake.NO_FIXTURES: N_(
        "A table alone does not say which games are left. Send them with `/league add`"
    ),
    LeagueMistake.NO_TEAM_GIVEN: N_("Which team?"),
    LeagueMistake.UNKNOWN_TEAM: N_("No team here is called “{name}”."),
    LeagueMistake.AMBIGUOUS_TEAM: N_("Which “{name}”: {teams}?"),
    LeagueMistake.NOT_REMOVED: N_("Name one of the teams that were removed."),
    LeagueMistake.BAD_TEAM_NAME: N_(
        "A team's name needs a letter, and at most {limit} characters."
    ),
    LeagueMistake.NAME_TAKEN: N_("“{name}” already means another team, {team}."),
    LeagueMistake.NO_MATCH_GIVEN: N_("Which game?"),
    LeagueMistake.UNREADABLE_MATCH: N_("“{found}” is not a game that I can read."),
    LeagueMistake.DOUBTFUL_WORDS: N_("I am not sure what “{found}” means here. Is it this?"),
    LeagueMistake.NOT_A_FINAL_SCORE: N_(
        "“{found}” may change what that means. Send just the two teams and the final score, if it is a league game."
    ),
    LeagueMistake.RESULT_IN_FUTURE: N_("{found} is still to come. Was the game played today?"),
    LeagueMistake.GAME_IS_NO_TEAM: N_("“{found}” is a game. Should its result be cleared?"),
    LeagueMistake.TWO_READINGS: N_("“{line}” can be read in two ways. Which one?"),
    LeagueMistake.SCORE_CONTRADICTS: N_("The score and the words disagree in “{line}”."),
    LeagueMistake.WHO_FORFEITED: N_(
        "Who gets the walkover in “{line}”? H-W is the home side, and A-W the away side."
    ),
    LeagueMistake.SCORE_OF_UNFINISHED: N_(
        "“{line}”: is the game to be played again, is it void, or does the score stand?"
    ),
    LeagueMistake.POSTPONED_BUT_PLAYED: N_(
        "{games} is already recorded, so I left it. Should it be cleared?"
    ),
    LeagueMistake.REPLACES_OLD_RESULT: N_(
        "{games} is already recorded, and they have no game due. Should this replace it?"
    ),
    LeagueMistake.NOTHING_TO_CORRECT: N_(
        "No result between those teams is recorded, so there is none to correct. Record this one?"
    ),
    LeagueMistake.MOVED_TO_THE_PAST: N_("{found} is long past. Give the new date with its year."),
    LeagueMistake.WHO_IS_WE: N_("Which team is “{name}”? Send it again with your team's name."),
    LeagueMistake.ONE_MATCH_ONLY: N_("Ask about one game at a time."),
    LeagueMistake.BAD_MATCH_DATE: _NOT_A_DATE,
    LeagueMistake.PLAYS_ITSELF: N_("{name} cannot play itself."),
    LeagueMistake.NO_SUCH_MATCH: N_("No such game between {first} and {second} is in this season."),
    LeagueMistake.NO_MATCH_LEFT: N_("{first} and {second} have no game left to play."),
    LeagueMistake.AMBIGUOUS_MATCH: N_("More than one game fits: {games}. Which one?"),
    LeagueMistake.RESULT_WITHOUT_SCORE: N_(
        "What was the score? “{line}” gives none for the game itself."
    ),
    LeagueMistake.WHAT_IF_WITHOUT_SCORE: N_("How does that game end?"),
    LeagueMistake.BAD_DEDUCTION: N_("Give the team, the points and, if you like, a date."),
    LeagueMistake.NUMBER_IS_OF_NAME: N_("{name} is a team's name. How many points?"),
    LeagueMistake.TOO_MUCH_DEDUCTED: N_("The limit is {limit} points for one team."),
    LeagueMistake.BAD_ADJUSTMENT: N_(
        "Give the team, the change in points a game (up to ±2) and, if you like, for how many games."
    ),
    LeagueMistake.UNKNOWN_RULE: N_("“{found}” is not a rule that I know, so I changed none."),
    LeagueMistake.BAD_MEETINGS: N_("Teams can meet from 1 to {limit} times."),
    LeagueMistake.BAD_POINTS: N_(
        "A win must be worth more than a draw, and at most {limit} points."
    ),
    LeagueMistake.ZONE_DOES_NOT_FIT: N_("Those places do not fit a league of {teams} teams."),
    LeagueMistake.BAD_POINTS_FOR_LOSING: N_(
        "A loss or a forfeit can be worth no more than a draw, and no less than −{limit}."
    ),
    LeagueMistake.TOO_MANY_ZONES: N_(
        "You can name up to {limit} zones, with up to {length} characters each."
    ),
    LeagueMistake.SPLIT_DOES_NOT_FIT: N_(
        "The sections must add up to the {teams} teams, with at least two in each."
    ),
    LeagueMistake.SPLIT_OF_GROUPS: N_(
        "I can model a split only for one table, and only from the results before it."
    ),
    LeagueMistake.BAD_GROUP: N_(
        "A group needs two teams or more, and a name of up to {length} characters. There must be at least two groups."
    ),
    LeagueMistake.UNKNOWN_MODEL: N_("I have no model “{name}”."),
    LeagueMistake.NO_XG: N_("This league has no xG yet. Send a file of it with `/league add`"),
    LeagueMistake.UNREADABLE_ALIAS: N_(
        "Write the other name, then =, then the team. With no team it is forgotten."
    ),
    LeagueMistake.ALIAS_OF_RIVAL: N_(
        "{first} and {second} play each other, so they are two teams."
    ),
    LeagueMistake.TOO_MANY_ALIASES: N_("Too many aliases: the limit is {limit}."),
    LeagueMistake.UNDATED_RESULTS: N_(
        "This league's results have no dates, so I cannot show an earlier day."
    ),
    LeagueMistake.BAD_DAY: _NOT_A_DATE,
}


def refusal(t: Translator, mistake: Mistake, asked: Asked) -> Refused:
    values: dict[str, Any] = dict(mistake.values)
    if mistake.kind is LeagueMistake.AMBIGUOUS_TEAM:
        values["teams"] = t.comma.join(mistake.offers)
    if candidates := values.get("candidates"):
        is_of_one = mistake.kind is LeagueMistake.POSTPONED_BUT_PLAYED
        matches = [one.match for one in candidates[: 1 if is_of_one else readings.MATCHES_OFFERED]]
        values["games"] = t.comma.join(changes.game_text(t, match) for match in matches)
    for key in ("found", "line"):
        if isinstance(values.get(key), str):
            values[key] = _as_typed(values[key], asked.text)
    shown = {key: _shown(t, value) for key, value in values.items()}
    lines = [t.line(CAUSES[mistake.kind], **shown)]
    offers = readings.commands(t, mistake, asked.subcommand, asked.text)
    if mistake.kind in _BAD_LEAGUES:
        lines.append(t.line("Nothing was changed."))
    elif mistake.kind is LeagueMistake.UNKNOWN_MODEL:
        lines.append(changes.model_choices(t))
    elif offers:
        choices = stretch(t(" or ").join(readings.replacements(t, mistake)))
        lines += readings.shown_offers(t, offers) or [t.line("Try {commands}", commands=choices)]
    elif mistake.kind is LeagueMistake.STILL_IN_PLAY:
        offers = [f"/league match {values['found']}"]
        lines += readings.shown_offers(t, offers)
    else:
        lines += what_to_try(t, mistake, asked)
    return Refused(*lines, offers=offers)


def _as_typed(quoted: str, message: str) -> str:
    """Readers put spaces in place of the words that they have dealt with."""
    if quoted in message or " " not in quoted:
        return quoted
    whole = re.search(".".join(map(re.escape, quoted.split(" "))), message)
    return whole[0] if whole else re.sub(" +", " ", quoted)


def _shown(t: Translator, value: object) -> object:
    """Any text is someone's own, and may be too long for a reply."""
    if isinstance(value, Match):
        return match_text(t, value)
    if isinstance(value, str):
        return stretch(value)
    return f"{value:,}" if isinstance(value, int) else value
