"""How figures are written. Halves round up, and rounding never says "never" or "always"."""

from __future__ import annotations

import math
from decimal import ROUND_CEILING, ROUND_HALF_UP, Decimal

from bot.chat.translator import Translator
from core.chance import Chance

_SUPERSCRIPT = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_MOST_DECIMALS = 4


def _decimal(value: float) -> Decimal:
    """Without the noise in a float's last digits, which would turn 13.825 into 13.82."""
    return Decimal(f"{value:.13g}" if abs(value) < 1e9 else repr(float(value)))


def _rounded(value: Decimal, decimals: int, rounding: str = ROUND_HALF_UP) -> Decimal:
    return value.quantize(Decimal(1).scaleb(-decimals), rounding)


def _trimmed(text: str) -> str:
    return text.rstrip("0").removesuffix(".") if "." in text else text


def number(value: float, decimals: int = 2, trim: bool = True) -> str:
    rounded = _rounded(_decimal(value), decimals) + 0  # adding zero drops the sign of -0
    text = f"{rounded:,f}" if abs(rounded) >= 10_000 else f"{rounded:f}"
    return _trimmed(text) if trim else text


def whole(value: int) -> str:
    return f"{value:,}" if abs(value) >= 10_000 else str(value)


def _small(share: Decimal, rounding: str = ROUND_HALF_UP) -> str:
    """Two significant digits."""
    share = _rounded(share.scaleb(-share.adjusted()), 1, rounding).scaleb(share.adjusted())
    if share.adjusted() >= -_MOST_DECIMALS:
        return _trimmed(f"{share:f}")
    digits = _trimmed(f"{share.scaleb(-share.adjusted()):f}")
    return f"{digits}×10{str(share.adjusted()).translate(_SUPERSCRIPT)}"


def percent(chance: Chance | float, decimals: int = 2, trim: bool = True) -> str:
    chance = chance if isinstance(chance, Chance) else Chance.of(chance)
    if chance.certain or not chance.possible:
        return "100%" if chance.certain else "0%"
    share = _rounded(_decimal(chance.p) * 100, decimals)
    if 0 < share < 100:
        return f"{_trimmed(f'{share:f}') if trim else share}%"
    rare = min(chance.p, chance.q)
    unknown = rare < chance.resolution * 0.999
    # What a simulation never saw is, with 95% confidence, rarer than three in its trials.
    bound = _decimal(chance.resolution * (3 if chance.trials else 1)) * 100
    if unknown and chance.trials:
        bound = max(bound, Decimal(1).scaleb(-max(decimals, 1)))
    if share == 0:
        return (
            f"<{_small(bound, ROUND_CEILING)}%" if unknown else f"{_small(_decimal(rare) * 100)}%"
        )
    miss = bound if unknown else _decimal(rare) * 100
    for places in range(max(decimals, 1), _MOST_DECIMALS + 1):
        if unknown and _rounded(miss, places) > 0:
            return f">{100 - _rounded(miss, places, ROUND_CEILING)}%"
        if (share := _rounded(100 - miss, places)) < 100:
            return f"{share}%"
    return f">99.{'9' * _MOST_DECIMALS}%"


def margin(half_width: float) -> str:
    """In percentage points, rounded outwards."""
    return f"±{_small(_decimal(half_width) * 100, ROUND_CEILING)}"


def span(t: Translator, low: int | None, high: int | None) -> str:
    if low is None:
        return t("any total") if high is None else t("{total} or less", total=whole(high))
    if high is None:
        return t("{total} and up", total=whole(low))
    if low == high:
        return whole(low)
    if low < 0:
        return t("{low} to {high}", low=whole(low), high=whole(high))
    return f"{whole(low)}–{whole(high)}"


def in_other_words(t: Translator, chance: Chance) -> str:
    """Such as " (29/128, about 1 in 4.4)", or nothing."""
    words = [str(chance.fraction)] if chance.fraction else []
    is_one_in = chance.fraction and chance.fraction.numerator == 1
    if max(1e-12, chance.resolution * 30) < chance.p < 0.45 and not is_one_in:
        times = 1 / chance.p
        rough = round(times, 2 - math.floor(math.log10(times))) if times >= 1000 else times
        words.append(t("about 1 in {times}", times=number(rough, 1 if times < 10 else 0)))
    if len(words) == 2:
        return t(" ({first}, {second})", first=words[0], second=words[1])
    return t(" ({words})", words=words[0]) if words else ""


def method(t: Translator, trials: int | None, half_width: float | None = None) -> str:
    if not trials:
        return t("exact")
    half_width = Chance.of(0.5, trials).margin if half_width is None else half_width
    return t(
        "simulated, {trials} trials, {margin} points",
        trials=f"{trials:,}",
        margin=margin(half_width),
    )


def method_data(trials: int | None) -> dict[str, object]:
    return {"method": "simulated", "trials": trials} if trials else {"method": "exact"}
