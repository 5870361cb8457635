"""Why a league file cannot be read."""

from __future__ import annotations

from enum import Enum, auto


class LeagueFileMistake(Enum):
    # The whole file.
    BAD_WORKBOOK = auto()
    HAS_PASSWORD = auto()
    UNPACKS_TOO_BIG = auto()
    SHEET_TOO_WIDE = auto()
    NO_STORED_VALUE = auto()
    BAD_JSON = auto()
    TOO_MANY_ROWS = auto()
    NOTHING_FOUND = auto()
    INCOMPLETE_HEADER = auto()
    ONLY_KNOCKOUTS = auto()
    TOO_MANY_PARTS = auto()
    MISSING_COLUMN = auto()
    SEVERAL_SCORES = auto()
    UNCLEAR_TEAMS = auto()
    TEAM_TWICE = auto()

    # An export.
    EXPORT_NOT_ALONE = auto()
    EXPORT_WITHOUT_GAMES = auto()
    NEWER_EXPORT = auto()
    BAD_SETTING = auto()
    NOT_OF_THE_LEAGUE = auto()
    DOUBTFUL_DATE = auto()

    # One row.
    OPEN_QUOTE = auto()
    NOT_A_MATCH = auto()
    STILL_IN_PLAY = auto()
    MISSING_TEAM = auto()
    BAD_TEAM = auto()
    PLAYS_ITSELF = auto()
    BAD_NUMBER = auto()
    BAD_DATE = auto()
    BAD_SCORE = auto()
    HALF_A_SCORE = auto()
    SCORE_TURNED_DATE = auto()
    INCOMPLETE_STANDING = auto()
    WALKOVER_FOR_WHOM = auto()
    ONLY_A_SHOOT_OUT = auto()
