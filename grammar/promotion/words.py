"""Characters and numbers as parents type them."""

from __future__ import annotations

import re

from grammar.text import fold

_TRADITIONAL = "勝負敗贏輸盤輪場戰級衝沖兩現當經績嗎請問幫們寶兒會過錄幾機約設賽規則總參對陣編謝開點連搶數擊晉試標個選積鄰順準實還裡裏製後〇從結"
_SIMPLIFIED = "胜负败赢输盘轮场战级冲冲两现当经绩吗请问帮们宝儿会过录几机约设赛规则总参对阵编谢开点连抢数击晋试标个选积邻顺准实还里里制后零从结"
_SIMPLIFY = str.maketrans(_TRADITIONAL, _SIMPLIFIED)

_DIGITS = {character: value for value, character in enumerate("零一二三四五六七八九")} | {
    "两": 2,
    "初": 1,
}
_UNITS = {"十": 10, "百": 100, "千": 1000}
_DIGIT = "[一二两三四五六七八九]"

# Only well-formed Chinese numbers, so that 五六局 ("five or six games") is not read as one.
_TENS = f"{_DIGIT}?十{_DIGIT}?|{_DIGIT}"
_HUNDREDS = f"{_DIGIT}百(?:零?(?:{_TENS}))?"
NUMERAL = f"(?:[0-9]{{1,9}}(?![0-9])|初(?=段)|零|{_DIGIT}千(?:{_HUNDREDS})?|{_HUNDREDS}|{_TENS})"


def simplified(text: str) -> str:
    return fold(text).translate(_SIMPLIFY)


def whole(text: str) -> int:
    if text.isascii():
        return int(text)
    total, digit, unit = 0, 0, 10
    for character in text:
        if character in _UNITS:
            unit = _UNITS[character]
            total, digit = total + (digit or 1) * unit, 0
        else:
            digit = _DIGITS[character]
            unit = 10 if character == "零" else unit
    return total + digit * unit // 10  # 一百五 is 150


def amount(text: str) -> float:
    if "点" in text:
        return whole(text.partition("点")[0]) + 0.5
    return float(text.replace(",", ".")) if text.isascii() else whole(text)


def share(text: str) -> float:
    """60%, 0.6, 百分之六十, 六成, 六成五, 六四开."""
    if found := re.fullmatch(r"(?:百分之(.+)|(.+?)\s*(?:%|percent))", text):
        return round(amount(found[1] or found[2]) / 100, 12)
    if found := re.fullmatch(r"(.+?)\s*成(.?)", text):
        extra = 5 if found[2] == "半" else whole(found[2] or "0")
        return round((amount(found[1]) * 10 + extra) / 100, 12)
    if text.endswith("开"):
        return whole(text[0]) / (whole(text[0]) + whole(text[1]))
    return 0.5 if text == "一半" else amount(text)
