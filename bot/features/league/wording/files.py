"""Why a league file cannot be read."""

from __future__ import annotations

from enum import Enum

from bot.chat.reply import Line, stretch
from bot.chat.translator import Translator
from bot.chat.wording.general import shortened
from bot.features.league.files.mistakes import LeagueFileMistake
from bot.features.league.wording.reading import role_name
from core.messages import N_
from core.mistakes import Mistake

_CAUSES: dict[Enum, str] = {
    LeagueFileMistake.BAD_WORKBOOK: N_(
        "it is not a workbook that I can open. Save it as xlsx or CSV."
    ),
    LeagueFileMistake.UNPACKS_TOO_BIG: N_("it unpacks to more than the limit of 60 MB."),
    LeagueFileMistake.HAS_PASSWORD: N_("it has a password. Save a copy without one."),
    LeagueFileMistake.SHEET_TOO_WIDE: N_(
        "a sheet reaches as far as {cell}, and the limit is 4 million cells, empty ones included. Delete the far rows and columns, or save it as CSV."
    ),
    LeagueFileMistake.NO_STORED_VALUE: N_(
        "cell {cell} of “{sheet}” is a formula with no stored value. Open the file in a spreadsheet and save it again."
    ),
    LeagueFileMistake.EXPORT_NOT_ALONE: N_(
        "it is the export of a whole league. Send it by itself with `/league load`"
    ),
    LeagueFileMistake.EXPORT_WITHOUT_GAMES: N_(
        "an export needs exactly one visible sheet of games, with its headings for teams and goals."
    ),
    LeagueFileMistake.NEWER_EXPORT: N_("a newer Oddsbot exported it."),
    LeagueFileMistake.BAD_SETTING: N_(
        "on the sheet “Oddsbot league”, “{found}” is missing, unknown or wrongly written."
    ),
    LeagueFileMistake.NOT_OF_THE_LEAGUE: N_(
        "row {row}: “{found}” is not one of the league's teams. Correct it, or add or restore the team in the chat and export again."
    ),
    LeagueFileMistake.DOUBTFUL_DATE: N_(
        "row {row}: “{found}” could be day first or month first. Write it like 2024-03-31."
    ),
    LeagueFileMistake.BAD_JSON: N_("it is not valid JSON: see line {row}, column {column}."),
    LeagueFileMistake.TOO_MANY_ROWS: N_("it has more rows than the limit of 60,000."),
    LeagueFileMistake.NOTHING_FOUND: N_(
        "I found no games, table or ratings in it. A sheet needs the columns Home, Away and Score."
    ),
    LeagueFileMistake.INCOMPLETE_HEADER: N_(
        "its header lacks a column. Games need Home and Away, a table Team, P and Pts, and ratings Club and Elo."
    ),
    LeagueFileMistake.ONLY_KNOCKOUTS: N_("it has only knockout games, which make no table."),
    LeagueFileMistake.TOO_MANY_PARTS: N_(
        "it names more divisions and seasons than the limit of {limit}."
    ),
    LeagueFileMistake.TEAM_TWICE: N_("its table has a team twice."),
    LeagueFileMistake.MISSING_COLUMN: N_(
        "I found no column for: {role}. Add one, or head it {heading}."
    ),
    LeagueFileMistake.SEVERAL_SCORES: N_(
        "both “{first}” and “{second}” could be the final score. Head the right one Score, or HG and AG if it is two columns."
    ),
    LeagueFileMistake.UNCLEAR_TEAMS: N_(
        "I cannot tell which columns are the teams ({found}). Head them Home and Away."
    ),
    LeagueFileMistake.WALKOVER_FOR_WHOM: N_(
        "row {row}: “{found}” does not say who won. Write H-W for the home team, A-W for the away team, or a score."
    ),
    LeagueFileMistake.ONLY_A_SHOOT_OUT: N_(
        "row {row}: “{found}” gives only the shoot-out. Write it as 1-1 (4-3 pens)."
    ),
    LeagueFileMistake.OPEN_QUOTE: N_("row {row} has a quotation mark that is never closed."),
    LeagueFileMistake.NOT_A_MATCH: N_(
        "row {row}: “{found}” is not a game such as Reds 2-1 Blues or Reds v Greens."
    ),
    LeagueFileMistake.STILL_IN_PLAY: N_(
        "“{found}” is a match in play. At the end, send the score without the minute."
    ),
    LeagueFileMistake.MISSING_TEAM: N_("row {row}: a team is missing."),
    LeagueFileMistake.BAD_TEAM: N_("row {row}: “{found}” does not look like a team."),
    LeagueFileMistake.PLAYS_ITSELF: N_("row {row}: “{found}” cannot play itself."),
    LeagueFileMistake.BAD_NUMBER: N_("row {row}: “{found}” is not a number that fits there."),
    LeagueFileMistake.BAD_DATE: N_(
        "row {row}: “{found}” is not a date with a day, month and year."
    ),
    LeagueFileMistake.BAD_SCORE: N_("row {row}: “{found}” is not a score such as 2-1."),
    LeagueFileMistake.HALF_A_SCORE: N_("row {row}: only one team has a score."),
    LeagueFileMistake.SCORE_TURNED_DATE: N_(
        "row {row}: the spreadsheet turned a score into the date “{found}”. Format that column as text and type it again."
    ),
    LeagueFileMistake.INCOMPLETE_STANDING: N_(
        "row {row}: a table needs each team's games played and points."
    ),
}
_USUAL_HEADINGS = {
    "home": "Home",
    "away": "Away",
    "score": "Score",
    "home_goals": "HG",
    "away_goals": "AG",
    "team": "Team",
    "played": "P",
    "points": "Pts",
}


def _values(t: Translator, mistake: Mistake) -> dict[str, object]:
    if mistake.kind is LeagueFileMistake.MISSING_COLUMN:
        role = str(mistake.values["role"])
        return {"role": role_name(t, role), "heading": _USUAL_HEADINGS[role]}
    return mistake.values


def cause(t: Translator, mistake: Mistake) -> str:
    return t(_CAUSES[mistake.kind], **_values(t, mistake))


def cannot_read(t: Translator, name: str, mistake: Mistake) -> Line:
    values = {key: shortened(value) for key, value in _values(t, mistake).items()}
    short_cause = t.line(_CAUSES[mistake.kind], **values)
    return t.line("I cannot read {name}: {cause}", name=stretch(name), cause=short_cause)
