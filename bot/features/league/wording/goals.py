"""How many goals a game will have."""

from __future__ import annotations

from bot.chat.reply import Reply
from bot.chat.translator import Translator
from bot.features.league.wording.match import counted
from core.league.goal_counts import both_score, more_goals_than
from core.league.models import MatchOdds


def open_with_goals(
    t: Translator, reply: Reply, odds: MatchOdds, line: int | None, asks_both: bool
) -> None:
    """Puts them under the title of a match's reply. A `line` of 2 is over or under 2.5."""
    if asks_both:
        p = both_score(odds.scores)
        reply.blocks.insert(1, t.line("Both teams score: **{chance}**", chance=counted(p)))
        reply.data["p_both_score"] = p
    if line is not None:
        p = more_goals_than(odds.scores, line)
        said = t.line(
            "Over {line} goals **{over}** · under **{under}**",
            line=str(line + 0.5),
            over=counted(p),
            under=counted(1 - p),
        )
        reply.blocks.insert(1, said)
        reply.data |= {"goal_line": line + 0.5, "p_over": p}
