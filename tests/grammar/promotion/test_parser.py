import contextlib
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.mistakes import Mistake
from core.promotion.ladder import SHANGHAI
from core.promotion.planning import plan
from grammar.promotion.ladders import parse_ladder
from grammar.promotion.parser import looks_like_a_question, parse_promotion
from grammar.promotion.spelling import spell
from grammar.vocabulary import VOCABULARIES

ENGLISH = VOCABULARIES["en"]

READINGS = {
    "5of7": "5 of 7|5/7|5OF7|５／７|7局5胜|七局五勝|7轮赢5盘|7盘5胜|7局 5胜|5胜7局|7战5胜|7局胜5局|5 out of 7"
    "|5 wins in 7 games|5 wins out of 7|7 games 5 wins|win 5 of 7|5 of 7 games|7局5胜制|7局要赢5盘"
    "|请问7局5胜能升级吗？|7盘里赢5盘的概率是多少|What are the chances of 5 of 7?|請問七戰五勝晉級的機率是多少？|「7局5勝」|5of7 7局5胜|needs 5 wins in 7 games",
    "2of3": "三局两胜|bo3|best of 3|first to 2|还剩3盘要赢2盘",
    "7of9": "7 wins before 3 losses|3负前7胜|输3盘之前赢7盘",
    "11of21": "二十一局十一胜",
    "5k": "5级|五級|5 kyu|5K|升4级|5级升4级|我家孩子现在5级|5级升级",
    "1k": "1级冲段|冲1段|冲段|1级升1段|升初段|1級晉段|1級昇段",
    "5k 5of7": "5级 7局5胜|5of7, 5k|5级7局5胜",
    "5of7 60%": "5of7 60%|60% 5of7|5of7 0.6|5of7 .6|5of7 0,6|0,6 5of7|5/7,60%|7局5胜胜率六成|7局5胜，胜率：60％"
    "|7局5胜 六成|7局5胜 胜率60|七局五胜，每盘百分之六十|5of7 at 60% a game|7局5胜 六四开|5of7 win rate 60%|7局5胜 6成",
    "5of7 65%": "7局5胜 六成五|7局5胜 胜率6成5|7局5胜 六成半",
    "2of3 70% 60% 40%": "2of3 70%,60%,40%|三局两胜 七成 六成 四成|2of3 0.7 0.6 0.4|2of3 0,7 0,6 0,4|三局两胜 七成六成四成",
    "5of7 3-1": "5of7 3:1|5/7，3-1|3-1,5of7|7局5胜，现在3胜1负|7局5胜3胜1负|5of7 WWLW|5of7 W W L W|5of7 胜胜负胜"
    "|7局5胜 赢了3盘输了1盘|7局5胜 3比1|5of7 3 wins 1 loss|5of7 won 3 lost 1|7局5胜 胜3负1|5of7 3W1L|5of7 3W 1L"
    "|7局5胜 目前三勝一敗|7局5胜 下了4盘赢了3盘|7局5胜 1负3胜|7局5胜 胜、胜、负、胜|3胜1负 7局5胜|7局5胜 4局3胜1负",
    "5of7 3-0": "7局5胜 已经赢了3盘|7局5胜 3连胜|5of7 3 wins so far",
    "5of7 3-0 60%": "5of7 3-0,60%|7局5胜 胜胜胜60%|7局5胜 六成3胜0负",
    "5k 3-1": "5级3胜1负|5k 3-1",
    "5of7 0-0 bye": "5of7 bye|7局5胜 轮空|7局5胜輪空",
    "5of7 2-1 bye": "5of7 2-1 bye|5of7 W bye L W",
    "4.5of7 draw 30%": "4,5of7 draw 30%|4.5/7 draws 0.3|7轮4.5分 和棋率30%|7轮4.5分 和棋三成|7輪4.5分 和局率30%|7輪4.5分 和局三成|4.5 points in 7 games, draw 30%",
    "4.5of7 2W1L1D": "4.5of7 WWDL|7轮4.5分 2胜1和1负|4.5of7 2W1D1L|7輪4.5分 2勝1敗1和局|7輪4.5分 2勝1平手1敗|4.5of7 2.5-1.5|4.5of7 2 wins 1 draw 1 loss",
    "5of7 elo 1500 vs 1400": "5of7 ELO 1500 v 1400|7局5胜 等级分1500对1400|7局5胜 等级分1500对手1400",
    "5of7 gor 2100 vs 2000": "gor 2100 vs 2000 5of7",
    "5of7 form 12/20": "form 12/20 5/7|7局5胜 最近20盘赢12盘|最近20盘赢了12盘 7局5胜|7局5胜 最近12胜8负|5of7 form 12 of 20"
    "|5of7 last 20 games won 12|7局5胜 近二十局十二胜",
    "5of7 tries 3": "7局5胜 考3次|5of7 3 tries|7局5胜 考三次|7局5胜 参加3次|7局5胜 3次机会",
    "5of7 target 80%": "7局5胜 八成把握|7局5胜 要有八成的把握|7局5胜 80%把握|7局5胜 目标80%|5of7 80% sure|7局5胜 把握八成",
    "5of7 60% target 80%": "7局5胜 八成把握 胜率60%|7局5胜 胜率六成 把握八成",
    "5of7 by round": "5of7 each round|7局5胜 每轮|7局5胜 第几轮结束",
    "10k to 1d": "10级到1段|十級到一段|from 10 kyu to 1 dan|10级升1段|从10级到1段",
    "5of7 players 100": "7局5胜 100人|5of7 100 players|7局5胜 一百人参赛|7局5胜 100名选手|7局5胜 参赛人数100",
    "5of7 players 150 spread 200 adjacent": "7局5胜 一百五十人 相邻配对 标准差200|5of7 players 150 pairing adjacent spread 200",
    "5of7 players 105": "7局5胜 一百零五人|7局5胜 一百〇五人",
    "2 dan 6of9": "2段升3段，9轮6胜|6of9 to 3d",
    "top 12 rounds 7 players 100": "100人 7轮 前12名|7轮100人取前十二名|100 players, 7 rounds, top 12",
    "top 20% rounds 7": "7轮 前20%|top 20% rounds 7|7轮 前两成",
}
QUESTIONS_BACK = {
    "5胜": "WINS_ALONE",
    "5级 3胜": "WINS_ALONE",
    "7局5胜 还要赢2盘": "WINS_ALONE",
    "5of7 60": "BARE_NUMBER",
    "5of7 60,5%": "BARE_NUMBER",
    "5of7 4of7": "SAID_TWICE",
    "5级 3级": "SAID_TWICE",
    "5of7 60% form 12/20": "SAID_TWICE",
    "5of7 3-1 WL": "SAID_TWICE",
    "7局5胜2负": "RULE_OR_RECORD",
    "4.5of7 2-1-1": "THREE_NUMBERS",
    "5of7 140%": "NOT_A_CHANCE",
    "5of7 1.5": "NOT_A_CHANCE",
    "5of7 -60%": "WINS_ALONE",
    "4.3of7": "NOT_HALF_POINTS",
    "bo4": "EVEN_BEST_OF",
    "5of7 form 20/12": "IMPOSSIBLE_FORM",
    "5of7 gor 3300 vs 2000": "RATING",
    "0级": "NO_SUCH_RANK",
    "5of7 on tiebreak": "UNEXPECTED",
    "5of7 tries": "HOW_MANY_TRIES",
    "3-1": "NO_RULE",
    "25级": "NOT_ON_LADDER",
    "12k to 1d": "NOT_ON_LADDER",
    "5局7胜": "MORE_WINS_THAN_GAMES",
    "0of0": "NOTHING_TO_WIN",
    "5of5000": "TOO_MANY_GAMES",
    "5级 9轮": "TWO_LENGTHS",
    "5of7 5-4": "RECORD_TOO_LONG",
    "5of7 60% 70%": "FIGURES_PER_GAME",
    "5of7 tries 0": "TRIES",
    "5of7 players 2001": "PLAYERS",
    "top 20%": "NO_ROUNDS",
    "前12名 7轮": "NO_PLAYERS",
    "5of7 top 20%": "CUT_AND_RULE",
    "1k to 5k": "DOWNWARDS",
    "10k to 1d form 12/20": "TOO_MUCH_AT_ONCE",
}


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        (text, meaning)
        for meaning, texts in READINGS.items()
        for text in (meaning, *texts.split("|"))
    ],
)
def test_reads(text, meaning):
    assert spell(parse_promotion(text), ENGLISH) == meaning


@pytest.mark.parametrize(("text", "kind"), QUESTIONS_BACK.items())
def test_asks_rather_than_guessing(text, kind):
    with pytest.raises(Mistake) as raised:
        plan(parse_promotion(text), SHANGHAI)
    assert raised.value.kind.name == kind


@pytest.mark.parametrize(
    ("earlier", "text", "meaning"),
    [
        ("5of7 60%", "3胜1负", "5of7 3-1 60%"),
        ("5k 2-1", "又赢了", "5k 3-1"),
        ("5k 2-1", "输了一盘", "5k 2-2"),
        ("5k 2-1", "又贏了", "5k 3-1"),
        ("5k 2-1", "和局", "5k 2W1L1D"),
        ("5k 2-1", "平手了", "5k 2W1L1D"),
        ("5k 2-1", "轮空", "5k 2-1 bye"),
        ("5k 2-1", "胜率七成", "5k 2-1 70%"),
        ("5k 2-1 60%", "2级", "2k 60%"),
        ("2of3 70% 60% 40%", "1-0", "2of3 1-0 60% 40%"),
    ],
)
def test_a_follow_up_changes_only_what_it_says(earlier, text, meaning):
    assert spell(parse_promotion(text, parse_promotion(earlier)), ENGLISH) == meaning


@pytest.mark.parametrize(
    "text",
    [
        "1-2k 5of7; 3-5k 4/7\n6k-8k 3 of 6, 9-10 kyu 2of5",
        "九到十级 五局两胜；6-8级 6局3胜 3至5級：7局4胜 1～2级 7局5胜",
    ],
)
def test_reads_a_ladder(text):
    assert parse_ladder(text) == SHANGHAI


@pytest.mark.parametrize("text", ["reset", "Default", "重置", "默认", "恢復", "重設", "預設"])
def test_a_word_for_reset_is_an_empty_ladder(text):
    assert parse_ladder(text) == ()


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("1-3k 5of7; 3-5k 4of7", "LADDER_OVERLAP"),
        ("1k", "LADDER_RUNG"),
        ("1k 60%", "LADDER_RUNG"),
        ("1k 8of7", "MORE_WINS_THAN_GAMES"),
        ("31k 5of7", "NO_SUCH_RANK"),
        ("5of7", "UNEXPECTED"),
    ],
)
def test_refuses_a_bad_ladder(text, kind):
    with pytest.raises(Mistake) as raised:
        parse_ladder(text)
    assert raised.value.kind.name == kind


def test_a_mistake_points_into_the_text_as_it_was_typed():
    with pytest.raises(Mistake) as raised:
        parse_promotion("七局五勝，請問 對手分 60％")
    assert raised.value.position == 8
    assert raised.value.values["found"] == "對手分"
    assert raised.value.offers == ()


def test_a_question_is_told_from_a_cheer():
    for question in ("3-1", "5 of 7?", "2k", "三胜", "兩勝", "1敗", "六成"):
        assert looks_like_a_question(question), question
    for cheer in ("thanks", "666", "2 kids", "加油", "謝謝"):
        assert not looks_like_a_question(cheer), cheer


PIECES = "5 7 0 3 100 0.5 4,5 十 五 两 of / - % 成 局 胜 负 和 赢 赢了 级 段 到 升 前 名 人 次 把握 最近 轮空 w l d k"
PIECES += " form elo vs top draw tries bo wins before losses 5of7 现在 要 百分之 点五 开"


@given(
    st.lists(st.sampled_from([*PIECES.split(), " "]), max_size=9).map("".join)
    | st.text(max_size=20)
)
def test_any_text_gives_a_plan_or_a_mistake(text):
    with contextlib.suppress(Mistake):
        query = parse_promotion(text)
        assert plan(query, SHANGHAI).event.rule.games > 0
        again = parse_promotion(spell(query, ENGLISH))
        assert replace(again, order=query.order) == query
    with contextlib.suppress(Mistake):
        assert all(rung.lowest <= rung.highest for rung in parse_ladder(text))
