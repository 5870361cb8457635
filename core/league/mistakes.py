"""What can be wrong with a question about a league, or with a change to it."""

from __future__ import annotations

from enum import Enum, auto


class LeagueMistake(Enum):
    # The league as it would be.
    NO_MATCHES = auto()
    OUT_OF_RANGE = auto()
    TOO_MANY_FILES = auto()
    TOO_MANY_SEASONS = auto()
    TOO_MANY_TEAMS = auto()
    TOO_FEW_TEAMS = auto()
    TOO_MANY_MATCHES = auto()
    DIFFERENT_LEAGUES = auto()
    XG_FITS_NO_SEASON = auto()
    NO_FIXTURES = auto()

    # Teams.
    NO_TEAM_GIVEN = auto()
    UNKNOWN_TEAM = auto()
    AMBIGUOUS_TEAM = auto()
    NOT_REMOVED = auto()
    BAD_TEAM_NAME = auto()
    NAME_TAKEN = auto()

    # Matches.
    NO_MATCH_GIVEN = auto()
    UNREADABLE_MATCH = auto()
    DOUBTFUL_WORDS = auto()
    NOT_A_FINAL_SCORE = auto()
    RESULT_IN_FUTURE = auto()
    GAME_IS_NO_TEAM = auto()
    TWO_READINGS = auto()
    SCORE_CONTRADICTS = auto()
    WHO_FORFEITED = auto()
    SCORE_OF_UNFINISHED = auto()
    POSTPONED_BUT_PLAYED = auto()
    REPLACES_OLD_RESULT = auto()
    NOTHING_TO_CORRECT = auto()
    MOVED_TO_THE_PAST = auto()
    WHO_IS_WE = auto()
    ONE_MATCH_ONLY = auto()
    BAD_MATCH_DATE = auto()
    PLAYS_ITSELF = auto()
    NO_SUCH_MATCH = auto()
    NO_MATCH_LEFT = auto()
    AMBIGUOUS_MATCH = auto()
    RESULT_WITHOUT_SCORE = auto()
    WHAT_IF_WITHOUT_SCORE = auto()

    # Matches in play.
    BAD_MINUTE = auto()
    MINUTE_WITHOUT_SCORE = auto()
    NOT_OF_A_LIVE_MATCH = auto()
    WHOSE_RED_CARD = auto()
    TOO_MANY_RED_CARDS = auto()
    TOO_MANY_GOALS_SO_FAR = auto()
    TWO_MATCHES_AT_ONCE = auto()
    STILL_IN_PLAY = auto()
    OVER_OR_IN_PLAY = auto()

    # What-ifs and questions.
    CANNOT_SUPPOSE = auto()
    WHERE_IT_PARTS = auto()
    NEGATED_RESULT = auto()
    UNCLEAR_WORDS = auto()
    WHOSE_GAMES = auto()
    WHICH_GAMES = auto()
    WRONG_NUMBER_OF_GAMES = auto()
    NOT_THE_NEXT_GAME = auto()
    RECORD_DOES_NOT_FIT = auto()
    RECORD_TOO_LONG = auto()
    SUPPOSED_TWICE = auto()
    DEDUCTED_TWICE = auto()
    NO_SUCH_ZONE = auto()

    # Points.
    BAD_DEDUCTION = auto()
    NUMBER_IS_OF_NAME = auto()
    TOO_MUCH_DEDUCTED = auto()
    BAD_ADJUSTMENT = auto()

    # Settings.
    UNKNOWN_RULE = auto()
    BAD_MEETINGS = auto()
    BAD_POINTS = auto()
    BAD_POINTS_FOR_LOSING = auto()
    ZONE_DOES_NOT_FIT = auto()
    TOO_MANY_ZONES = auto()
    SPLIT_DOES_NOT_FIT = auto()
    SPLIT_OF_GROUPS = auto()
    BAD_GROUP = auto()
    UNKNOWN_MODEL = auto()
    NO_XG = auto()
    UNREADABLE_ALIAS = auto()
    ALIAS_OF_RIVAL = auto()
    TOO_MANY_ALIASES = auto()
    UNDATED_RESULTS = auto()
    BAD_DAY = auto()
