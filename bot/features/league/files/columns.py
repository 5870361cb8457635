"""What a sheet's columns are called."""

from __future__ import annotations

import re
from collections.abc import Sequence

from grammar.text import fold

_NAMES = {
    "home": "home hometeam homeside homename team1 teama host heim local ht 主队 主隊 主场",
    "away": "away awayteam awayside awayname team2 teamb visitor visitors guest gast visitante at 客队 客隊 客场",
    "score": "score result ft fulltime finalscore ftscore fulltimescore res ergebnis 比分 赛果 结果",
    "home_goals": "fthg hg homegoals homescore hometeamscore hometeamgoals goalshome scorehome score1 goals1 scorea 主队进球 主队得分",
    "away_goals": "ftag ag awaygoals awayscore awayteamscore awayteamgoals goalsaway scoreaway score2 goals2 scoreb 客队进球 客队得分",
    "date": "date matchdate gamedate dateutc datetime datum fecha 日期 比赛日期",
    "home_xg": "xghome homexg hxg xgh xg1",
    "away_xg": "xgaway awayxg axg xga xg2",
    "division": "div division league competition",
    "stage": "stage",
    "round": "round roundnumber wk week matchday 轮次",
    "status": "status notes note comment comments 备注 状态",
    "team": "team club squad teamname name 球队 球隊 队伍",
    "played": "played p pld pl mp gp games matches 场次 已赛 赛",
    "points": "points pts pt 积分 積分",
    "difference": "gd goaldifference goaldiff diff 净胜球 淨勝球",
    "for": "gf f goalsfor for scored 进球 進球",
    "against": "ga a goalsagainst against conceded 失球",
    "wins": "w won wins 胜",
    "elo": "elo elorating rating",
    "from": "from",
}
_ROLE_OF = {name: role for role, names in _NAMES.items() for name in names.split()}
# Bookmakers' columns, the sharpest first. Closing prices know more than opening ones.
MARKETS = [
    tuple(f"{book}{each}" for each in "hda")
    for book in ("psc", "avgc", "b365c", "ps", "avg", "bbav", "b365", "wh")
]
TOTALS = [
    (f"{book}>25", f"{book}<25") for book in ("pc", "avgc", "b365c", "p", "avg", "bbav", "b365")
]
_PRICES = {name for group in (*MARKETS, *TOTALS) for name in group}


def header_of(cells: Sequence[str]) -> dict[str, int] | None:
    """Each role's column, if these cells head games, a table or ratings."""
    names = [re.sub(r"\(.*\)|[^\w<>]|_", "", fold(cell)) for cell in cells]
    for shared, role in (("xg", "xg"), ("score", "goals"), ("goals", "goals")):
        if names.count(shared) == 2:  # one for each side, in their order
            names[names.index(shared)] = f"home{role}"
            names[names.index(shared)] = f"away{role}"
    if "xg" in names and "xg1" in names:  # as pandas renames the pair
        names = [{"xg": "homexg", "xg1": "awayxg"}.get(name, name) for name in names]
    columns: dict[str, int] = {}
    for index, name in sorted(
        enumerate(names), key=lambda each: each[1] in ("ht", "at", "result", "res")
    ):
        if found := _ROLE_OF.get(name) or (name if name in _PRICES else None):
            columns.setdefault(found, index)
    is_known = columns.keys() >= {"home", "away"} or (
        "team" in columns and columns.keys() & {"points", "elo"}
    )
    return columns if is_known else None
