"""The words that put a game off, with the reason before them or the new date after them."""

from __future__ import annotations

from grammar.league.days import DAY
from grammar.league.words import written_pattern
from grammar.vocabulary import pattern_for

_MOVING = written_pattern("league.patterns.moving")
_UNTIL = written_pattern("league.patterns.until")
_NEW_DATE = written_pattern("league.patterns.new_date")
_LATER = written_pattern("league.patterns.later")

# As in "moved from 7 Jan to 21 Jan". Without a day it may be the pitch or the hour that moved.
MOVED = (
    rf"(?:{_MOVING}(?: ?(?P<old_day>{DAY}))? ?{_UNTIL}|{_NEW_DATE})"
    rf":? ?(?:the )?(?P<new_day>{DAY}|{_LATER})"
)
REASON = (
    rf"{written_pattern('league.patterns.reason')}"
    rf"(?=,? ?(?:{pattern_for('league.matches.postponed')}|{_MOVING}{_UNTIL}))"
)
