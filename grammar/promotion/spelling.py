"""Write a question out again, in a form that parses back to it."""

from __future__ import annotations

from core.promotion.event import Form, PerGame, Rated, Record, Rule, Steady, Strength
from core.promotion.ladder import Ladder, Rung
from core.promotion.query import Query

_WORDS = {  # English, Chinese
    "rounds": ("rounds {}", "{}轮"),
    "draw": ("draw {}", "和棋率{}"),
    "tries": ("tries {}", "考{}次"),
    "target": ("target {}", "{}把握"),
    "by_round": ("by round", "每轮"),
    "players": ("players {}", "{}人"),
    "spread": ("spread {}", "差距{}"),
}


def _plain(value: float) -> str:
    return f"{value:.10f}".rstrip("0").rstrip(".")


def _percent(share: float) -> str:
    return f"{_plain(share * 100)}%"


def spell_rank(rank: int, chinese: bool) -> str:
    return (
        f"{rank}{'段' if chinese else 'd'}" if rank > 0 else f"{1 - rank}{'级' if chinese else 'k'}"
    )


def spell_ranks(rung: Rung, chinese: bool, dash: str = "-") -> str:
    low, high = (spell_rank(rank, chinese) for rank in (rung.lowest, rung.highest))
    if low == high:
        return low
    if low[-1] != high[-1]:
        return f"{low}{dash}{high}"
    first, last = (high, low) if rung.highest <= 0 else (low, high)
    return f"{first[:-1]}{dash}{last}"


def spell_rule(rule: Rule, chinese: bool) -> str:
    if chinese:
        return f"{rule.games}局{_plain(rule.points)}{'分' if rule.halves % 2 else '胜'}"
    return f"{_plain(rule.points)}of{rule.games}"


def spell_ladder(ladder: Ladder, chinese: bool) -> str:
    return "; ".join(
        f"{spell_ranks(rung, chinese)} {spell_rule(rung.rule, chinese)}" for rung in ladder
    )


def _record(record: Record, chinese: bool) -> str:
    wins, losses, draws = record.wins, record.losses, record.draws
    if chinese:
        text = f"{wins}胜{losses}负" + f"{draws}和" * bool(draws)
    else:
        text = f"{wins}W{losses}L{draws}D" if draws else f"{wins}-{losses}"
    return text + (" 轮空" if chinese else " bye") * record.byes


def _strength(strength: Strength, chinese: bool) -> str:
    match strength:
        case Steady(p):
            return "胜率" * chinese + _percent(p)
        case PerGame(ps):
            return " ".join(map(_percent, ps))
        case Rated(system, own, other):
            return f"{system} {_plain(own)} vs {_plain(other)}"
        case Form(wins, games):
            return f"最近{games}盘赢{wins}盘" if chinese else f"form {wins}/{games}"


def spell(query: Query, chinese: bool = False) -> str:
    parts = []
    if query.rank is not None:
        goal = (
            ""
            if query.goal is None
            else ("到" if chinese else " to ") + spell_rank(query.goal, chinese)
        )
        parts.append(spell_rank(query.rank, chinese) + goal)
    parts += [spell_rule(query.rule, chinese)] if query.rule else []
    parts += [_record(query.record, chinese)] if query.record else []
    parts += [_strength(query.strength, chinese)] if query.strength else []
    if query.top is not None:
        places = (
            _percent(query.top) if isinstance(query.top, float) else f"{query.top}{'名' * chinese}"
        )
        parts.append(("前" if chinese else "top ") + places)
    for name, words in _WORDS.items():
        if (value := getattr(query, name)) is not None:
            parts.append(
                words[chinese].format(
                    _percent(value) if name in ("draw", "target") else _plain(value)
                )
            )
    if query.swiss is not None:
        parts.append((("adjacent", "swiss"), ("相邻配对", "瑞士制"))[chinese][query.swiss])
    return " ".join(parts)
