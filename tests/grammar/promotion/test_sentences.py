"""Each sentence is held to the standard notation for the same question."""

from dataclasses import replace

import pytest

from core.mistakes import Mistake
from core.promotion.event import Record, RoundResult, Rule, Window
from core.promotion.query import Query
from grammar.promotion.parser import parse_promotion

WIN, LOSS = RoundResult.WIN, RoundResult.LOSS

SAME_AS = {
    # Rules
    "七局五胜能过吗": "5of7",
    "七盘赢四盘就能升": "4of7",
    "一共7盘，最多输两盘": "5of7",
    "7局4胜升一级": "4of7",
    "must go 5-2": "5of7",
    "7轮10分": "5of7",
    "七盤要贏五盤先升到班": "5of7",
    "七轮，赢的比输的多就升级": "4of7",
    "八盘赢一半就能升": "4of8",
    "赢一盘积2分输了没分，下7盘，够10分升级": "5of7",
    "2 points a win, 7 rounds, she needs 6": "3of7",
    "7 rounds, can't lose more than 2": "5of7",
    "she plays 5 games and moves up if she wins at least 2": "2of5",
    "she can lose at most one of her remaining five": "4of5",
    # What is left
    "还剩三盘要赢两盘": "2of3",
    "two games left, must win both": "2of2",
    "7局5胜，还剩三盘要赢两盘": "5of7 3-1",
    "每周上2次课，七盘赢四盘即可": "4of7",
    "今年3月、7月、11月各报一次，7盘赢5盘升级": "5of7 tries 3",
    "下一盘的对手去年赢过他，7轮5胜，目前2胜1负，假如这盘输了": "5of7 2-1 if next L",
    "His big sister needed three tries. Leo is 6 kyu": "6k",
    "5 of 7, 3-2, he needs both to pass": "5of7 3-2",
    "3 games left, she must win all 3 to pass": "3of3",
    # Records
    "7局5胜，上午两盘都输了": "5of7 0-2",
    "7局5胜 先输一盘然后连赢三盘": "5of7 3-1",
    "5of7 ✅❌✅": "5of7 2-1",
    "needs 5 of 7, unbeaten after four": "5of7 4-0",
    "7局5胜，而家赢咗两盘输咗一盘": "5of7 2-1",
    "3级，三战三胜🎉": "3k 3-0",
    "2级，前面赢了仨输了俩": "2k 3-2",
    "5级，先输两盘，好在后面连扳两盘": "5k 2-2",
    "9局6胜，昨天四盘赢了三盘，今早第一盘输了": "6of9 3-2",
    "64人取前10名 7轮 现在4胜1负": "top 10 players 64 rounds 7 4-1",
    "5of7 1-1 bye please": "5of7 1-1 bye",
    "64人取前10名 7轮 4胜1负": "top 10 players 64 rounds 7 4-1",
    "7局5胜 胜胜负轮空 能过吗": "5of7 2-1 bye",
    # Whose numbers, and when
    "乐乐今年7岁，12月20号比赛，7局5胜，报名费200 🙏": "5of7",
    "上次3胜4负没过，这次还是7局5胜": "5of7",
    "7局5胜 现在2胜1负，下一盘对手3胜0负": "5of7 2-1",
    "my 8 year old is at table 12, 5 of 7 to pass": "5of7",
    "just dropped Mia at the hall, she needs 4 of 6": "4of6",
    "上回那次是4胜2负升上来的，现在是5级": "5k",
    "去年6级的时候考了三次才过，现在3级了": "3k",
    # Strength
    "5 of 7, 60% chance to win the next game": "5of7 60%",
    "7局5胜 第一盘输了 胜率60%": "5of7 0-1 60%",
    "she loses about 1 game in 4, and needs 4 of 6": "4of6 75%",
    "she's 60/40 in each game and needs 3 of 5": "3of5 60%",
    "7局5胜，平时十盘赢七盘": "5of7 70%",
    "7局5胜，跟同学下五五开": "5of7 50%",
    "5 of 7, she usually wins 7 of 10": "5of7 70%",
    "最近20盘赢了12盘 7局5胜": "5of7 form 12/20",
    # Several events
    "3月、6月、9月各有一场，每场五盘三胜升级": "3of5 tries 3",
    "5 kyu, and she's in both April and June": "5k tries 2",
    "7局5胜，今年还有三次机会": "5of7 tries 3",
}


@pytest.mark.parametrize(("sentence", "notation"), SAME_AS.items())
def test_a_sentence_asks_what_its_notation_does(sentence, notation):
    assert replace(parse_promotion(sentence), order=None) == parse_promotion(notation)


FIVE_OF_SEVEN = Query(rule=Rule(10, 7))
STREAK, NINE_OF_TWELVE = Window(6, 6), Window(9, 12)


@pytest.mark.parametrize(
    ("sentences", "query"),
    [
        (["3 in a row within 7 games", "7盘内连赢3盘"], Query(windows=(Window(3, 3),), rounds=7)),
        (
            ["6 in a row or 9 of any 12 within 20 games", "20盘内连赢6盘或任意12盘赢9盘"],
            Query(windows=(STREAK, NINE_OF_TWELVE), rounds=20),
        ),
        (["3, 4 or 5 of 5", "5局3、4或5胜"], Query(rule=Rule(6, 5), tiers=(3, 4, 5))),
        (["5of7 chance to fail", "7局5胜不过的概率"], replace(FIVE_OF_SEVEN, asks_failing=True)),
        (["5of7 how many tries", "7局5胜一般要考几次"], replace(FIVE_OF_SEVEN, asks_wait=True)),
        (["5of7 failed 4 times", "7局5胜考了4次没过正常吗"], replace(FIVE_OF_SEVEN, failures=4)),
        (
            ["5of7 or 6of9", "7局5胜和9局6胜哪个容易"],
            replace(FIVE_OF_SEVEN, other_rule=Rule(12, 9)),
        ),
        (["5of7 12 pupils", "班上12个孩子，7局5胜能过几个"], replace(FIVE_OF_SEVEN, pupils=12)),
        (
            ["5of7 3-1, what if he loses the next game", "7局5胜 3胜1负 如果下一盘输了呢"],
            replace(FIVE_OF_SEVEN, record=Record(3, 1), suppose=(LOSS,)),
        ),
    ],
)
def test_further_rules_and_questions_in_both_languages(sentences, query):
    assert [parse_promotion(sentence) for sentence in sentences] == [query] * len(sentences)


def test_a_story_keeps_its_order_and_a_tally_has_none():
    assert parse_promotion("7局5胜 先输一盘然后连赢两盘").order == (LOSS, WIN, WIN)
    assert parse_promotion("7局5胜 赢了两盘输了一盘").order is None


@pytest.mark.parametrize(
    ("sentence", "kind"),
    [
        ("9轮6分升段吗", "POINTS"),
        ("7局5胜，同分看小分", "UNEXPECTED"),
        ("7局5胜，下了四盘，3胜2负", "UNEXPECTED"),
        ("7局5胜，胜率不到一半", "UNEXPECTED"),
        ("5级，寒假考一次，不行暑假再考", "HOW_MANY_TRIES"),
        ("我们九级，十盘也就赢三盘", "RULE_OR_RECORD"),
        ("7局5胜，上午赢了两盘，下午也是", "UNEXPECTED"),
        ("7局5胜，四盘只赢了一半", "UNEXPECTED"),
        ("5 of 7, Amy is 3-0 but mine is 2-1", "UNEXPECTED"),
        ("5 of 7, Emma won and Zoe lost", "WHOSE_RESULT"),
        ("7局5胜，乐乐赢了，小明输了", "WHOSE_RESULT"),
        ("needs more than 4 wins in 7 games", "UNEXPECTED"),
        ("she needs 5 of 7, the class has 14", "BARE_NUMBER"),
    ],
)
def test_what_is_doubtful_or_does_not_add_up_is_asked_back(sentence, kind):
    with pytest.raises(Mistake) as raised:
        parse_promotion(sentence)
    assert raised.value.kind.name == kind


@pytest.mark.parametrize(
    "sentence",
    [
        "2 kyu, had a bye and a win in his first two rounds",
        "1 kyu, he played four and won all but one",
        "5of7, a hat trick of wins, then a loss",
        "9 kyu, won his first, then got thumped",
        "4 of 6 needed, won two and lost one. If he goes down in the next, what then?",
        "needs 5 of 8 and my phone's on 9%",
        "1 kyu, fell at the first hurdle, then won four",
        "8 kyu but this club wants 4 wins from 5",
        "7盘5胜，四轮下来还没尝过输的滋味",
        "7盘5胜，头两盘赢了，第三盘被人反胜了",
        "7盘5胜，头两盘赢了，第三盘让人家翻盘了",
        "7盘5胜，连下三城",
        "十盘赢六盘升级 下了一半 赢了三盘",
        "八轮，胜2负0，十分升级",
        "3级，昨天四盘只丢了一盘，今早头一盘又栽了",
        "7盘5胜，网上连输3盘不算，今天第一轮赢了",
        "7盘4胜，下了四盘，赢一半输一半",
        "7盘4胜，他中午哭了两次，能升吗",
        "7盘4胜，今年还有两次比赛，这次能升吗",
    ],
)
def test_words_that_may_tell_of_a_game_are_not_passed_over(sentence):
    with pytest.raises(Mistake) as raised:
        parse_promotion(sentence)
    assert raised.value.kind.name in ("UNEXPECTED", "RULE_OR_RECORD")


ONE_WIN_SHORT = replace(FIVE_OF_SEVEN, record=Record(4, 1))
NO_REPORTS = """能赢吗 | 赢了吗？ | 赢了没 | 赢了？ | 是不是赢了 | 一定要赢 | 加油，必胜 | 差点赢了 | 快赢了 | 赢了请客
| 胜算大吗 | 是4胜2负吗 | 如果下一盘输了呢 | 赢 | can he win | did he win? | has he won | who won | 4-2?
| 下一盘一定要赢 | he nearly won | I hope she won | what if he loses the next one | win"""


@pytest.mark.parametrize("message", [message.strip() for message in NO_REPORTS.split("|")])
def test_only_a_report_changes_the_record(message):
    assert parse_promotion(message, ONE_WIN_SHORT).record == Record(4, 1)


@pytest.mark.parametrize(
    ("message", "record"),
    [
        ("赢了", Record(5, 1)),
        ("宝宝赢啦😄", Record(5, 1)),
        ("又赢了一盘", Record(5, 1)),
        ("7局5胜 又输了一盘", Record(4, 2)),
        ("说错了，是3胜2负", Record(3, 2)),
        ("输给了一个小男孩", Record(4, 2)),
        ("第六盘输了", Record(4, 2)),
        ("现在4胜2负", Record(4, 2)),
        ("he won!", Record(5, 1)),
        ("lost again", Record(4, 2)),
    ],
)
def test_a_report_adds_to_the_record_or_replaces_it(message, record):
    assert parse_promotion(message, ONE_WIN_SHORT).record == record


def test_a_far_rank_is_a_climb_from_the_one_that_is_known():
    assert parse_promotion("升1段要多久", Query(rank=-1)) == Query(rank=-1, goal=1)


@pytest.mark.parametrize(
    "message",
    [
        "说错了，是赢了",
        "上一盘其实输了",
        "不是输了是赢了",
        "撤销",
        "第二盘输了",
        "she actually won",
    ],
)
def test_a_correction_is_not_taken_for_another_game(message):
    with pytest.raises(Mistake) as raised:
        parse_promotion(message, replace(FIVE_OF_SEVEN, record=Record(3, 0)))
    assert raised.value.kind.name == "CORRECTION"


def test_a_cheer_for_the_next_game_is_no_rule():
    assert parse_promotion("下一盘一定要赢", ONE_WIN_SHORT) == ONE_WIN_SHORT
