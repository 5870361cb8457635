"""Rules, points, aliases and the other short texts."""

import datetime as dt

import pytest

from core.league.competitions import COMPETITIONS
from core.league.data import Halving, RuleChoices, Split
from core.league.mistakes import LeagueMistake
from grammar.league.choices import competition_named, parse_day, parse_model
from grammar.league.rules import parse_rules
from tests.core.league.made_up import mistake_of


def rules(text):
    return parse_rules(text, RuleChoices(), tiebreaks=("gd", "goals"))


@pytest.mark.parametrize(
    ("texts", "choices"),
    [
        (
            ["win 2; draw 0", "Points for a win 2；draws0", "胜2;平0", "勝2;和0"],
            RuleChoices(win=2, draw=0),
        ),
        (["meetings 4", "循环4", "循環 4"], RuleChoices(meetings=4)),
        (
            ["relegation 8-9", "relegated 9 to 8", "降級8到9"],
            RuleChoices(zones={"relegation": (8, 9)}),
        ),
        (
            ["relegation bottom 3", "降级 后3", "降級 後3"],
            RuleChoices(zones={"relegation": (-3, -1)}),
        ),
        (
            ["relegation play-off 16", "保級附加賽16"],
            RuleChoices(zones={"relegation_playoff": (16, 16)}),
        ),
        (["europa none", "el 0", "歐霸 無"], RuleChoices(zones={"europa_league": None})),
        (
            [
                "tiebreak h2h, h2h gd, goals, away goals, goals",
                "tie-breakers head-to-head > head to head aggregate > goals scored > away",
                "同分 對戰積分、對戰淨勝球、進球數、客場進球",
            ],
            RuleChoices(tiebreaks=("h2h_points", "h2h_gd", "goals", "away_goals")),
        ),
        (["win 2; laliga", "preset laliga"], RuleChoices(preset="laliga")),
        (
            ["win 3, loss -1, forfeit -3 points", "胜3；负-1；弃权-3分"],
            RuleChoices(win=3, loss=-1, forfeit=-3),
        ),
        (["walkover 3-0", "forfeit 0:3", "棄權 3比0"], RuleChoices(walkover_score=(3, 0))),
        (["meetings 2; meetings listed", "循环 按赛程"], RuleChoices(listed_only=True)),
        (["listed; meetings 3"], RuleChoices(meetings=3)),
        (["split 6 6", "split 6/6 once", "分区 6+6"], RuleChoices(split=Split((6, 6)))),
        (["split after 6 twice halved"], RuleChoices(split=Split((6,), 2, Halving.DOWN))),
        (
            ["split 6/6/4 twice halved up except bottom", "分區6/6/4雙循環減半向上取整末區除外"],
            RuleChoices(split=Split((6, 6, 4), 2, Halving.UP, last_keeps_points=True)),
        ),
        (["split none"], RuleChoices(split=Split(()))),
        (
            ["group East: Win 3, Brill; Group West：Corve"],
            RuleChoices(groups={"Win 3": "East", "Brill": "East", "Corve": "West"}),
        ),
        (["groups none"], RuleChoices(groups={})),
        (["playoff winner none"], RuleChoices(play_off_promotes=False)),
        (["zone Top 4 1-4", "zone Top 4: top 4"], RuleChoices(zones={"Top 4": (1, 4)})),
        (["zone U12 Plate bottom 2"], RuleChoices(zones={"U12 Plate": (-2, -1)})),
        (["区域 杯赛1到2"], RuleChoices(zones={"杯赛": (1, 2)})),
        (["zone Cup 1-2; zone cup none"], RuleChoices()),
        (["zone promotion 1-2", "promotion top 2"], RuleChoices(zones={"promotion": (1, 2)})),
        (
            [
                "2 points for a win, top 2 promoted, bottom 1 relegated",
                "win 2; top 2 go up; last 1 goes down",
                "胜2分，前2名升级，后1名降级",
            ],
            RuleChoices(win=2, zones={"promotion": (1, 2), "relegation": (-1, -1)}),
        ),
        (
            ["单循环", "單循環", "everyone plays each other once", "single round robin"],
            RuleChoices(meetings=1),
        ),
        (["双循环", "home and away", "meetings twice"], RuleChoices(meetings=2)),
        (["三循环", "teams meet three times", "每兩隊交手3次"], RuleChoices(meetings=3)),
        (
            [
                "前两名升级，最后一名降级",
                "第1至2名升級；倒數第一降級",
                "升级：前两名；垫底降级",
                "the top two go up, bottom team goes down",
            ],
            RuleChoices(zones={"promotion": (1, 2), "relegation": (-1, -1)}),
        ),
        (
            [
                "head to head first",
                "tiebreak h2h first",
                "先比相互战绩",
                "同分先看勝負關係",
                "tiebreak h2h then gd then goals",
            ],
            RuleChoices(tiebreaks=("h2h_points", "gd", "goals")),
        ),
        (["goals scored first"], RuleChoices(tiebreaks=("goals", "gd"))),
        (["custom"], RuleChoices(preset="custom")),
        (["epl; win 2; reset"], RuleChoices()),
    ],
)
def test_rules(texts, choices):
    assert list(map(rules, texts)) == [choices] * len(texts)


@pytest.mark.parametrize(
    ("parse", "text", "read"),
    [
        (parse_model, "ELO", "elo"),
        (parse_model, "預設", "default"),
        (parse_day, "31/03/2024", dt.date(2024, 3, 31)),
        (competition_named, "Premier League", COMPETITIONS["epl"]),
        (competition_named, "La Liga", COMPETITIONS["laliga"]),
        (competition_named, "意甲", COMPETITIONS["seriea"]),
        (competition_named, "義甲", COMPETITIONS["seriea"]),
        (competition_named, "Reds v Blues", None),
    ],
)
def test_what_is_read(parse, text, read):
    assert parse(text) == read


@pytest.mark.parametrize(
    ("parse", "text", "kind"),
    [
        (rules, "win 2; banana", LeagueMistake.UNKNOWN_RULE),
        (rules, "zone Cup none", LeagueMistake.UNKNOWN_RULE),
        (rules, "zone Cup", LeagueMistake.UNKNOWN_RULE),
        (rules, "win 123", LeagueMistake.UNKNOWN_RULE),
        (rules, "倒数第二降级", LeagueMistake.UNKNOWN_RULE),
        (rules, "bottom teams go down", LeagueMistake.UNKNOWN_RULE),
        (rules, "relegation", LeagueMistake.UNKNOWN_RULE),
        (rules, "tiebreak gd, luck", LeagueMistake.UNKNOWN_RULE),
        (parse_model, "magic", LeagueMistake.UNKNOWN_MODEL),
        (parse_day, "01/02/2024", LeagueMistake.BAD_DAY),
    ],
)
def test_what_is_refused(parse, text, kind):
    assert mistake_of(parse, text).kind is kind
