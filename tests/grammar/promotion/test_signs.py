import pytest

from grammar.promotion.signs import is_about_promotion

ABOUT = (
    "7局5胜 3胜1负|七局五胜能过吗|7局5勝 3勝1敗|七盘赢四盘就能升|7轮10分|2级|升5级|1级冲段|乐乐又赢了一盘"
    "|64人取前10名 7轮|7盘内连赢3盘|5of7|5 of 7?|5k 3-1|my son needs 5 wins in 7 games|best of 5, 60%"
    "|3 in a row within 7 games|he is 5 kyu|top 20% rounds 7|10k to 1d"
    "|还有三盘必须全赢|七进五难不难|Emma has to win 4 of her 7 games|3 games left and she needs 2 more"
)
NOT_ABOUT = (
    "|谢谢|666|今天几点开始？|第三局10分钟后开始|第3轮12分开始|我们赢了|孩子上三年级|他说了一段话|今天3级风|5/7|hello"
    "|2 of 3 kids are ill|I ran 5k today|we won!|2 games left today|2d6|d20>=11 in 3of5|3 of 5 attacks hit|骰子7局5胜"
)


@pytest.mark.parametrize("message", ABOUT.split("|"))
def test_a_rule_a_rank_or_a_result_is_a_sign(message):
    assert is_about_promotion(message)


@pytest.mark.parametrize("message", NOT_ABOUT.split("|"))
def test_chatter_and_dice_are_not(message):
    assert not is_about_promotion(message)
