"""What the first release made of a macro's text, which it stored as it was typed.

It read some notation, then took any words as a label. This finds the same cut and writes the result
in standard notation. It is history: it shares no pattern with today's grammar, and never changes.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Container
from typing import NamedTuple

from core.dice.game import Game
from core.dice.questions import labelled
from grammar.text import fold

_CONDITION = r"(?:(?:[<>]=?|[=≥≤])\s*-?[0-9]+|[0-9]+)"
_MODIFIER = (
    rf"(?:(?:min|max|mi|ma)-?[0-9]+|(?:k[hlm]?|[dp][hl])[0-9]*|(?:r[or]?|ir|cs|ds|t|f){_CONDITION}"
    rf"|d[0-9]+|x\s+[0-9]+|(?:![op!]|xo|ie|[!ex])(?![lh]){_CONDITION}?)"
)
_MODIFIERS = (
    rf"(?:(?>{_MODIFIER}+)(?![a-z0-9])|\s+(?!!=|!\s+\S)(?=(?>{_MODIFIER})(?![a-z])|[a-z]*[0-9!<>=≥≤])"
    rf"(?>{_MODIFIER}+)(?![\w'’]|-[a-ce-z]))*+"
)
_KEYWORDS = "[优優][势勢]|劣[势勢]|暴[击擊]|[难難]度"
_NAME = re.compile(rf"[^\W0-9](?:(?!{_KEYWORDS})\w)*")
_OPENING = re.compile(r"(?:\s*(?:[-+({]|(?:floor|ceil|round|abs|min|max)\s*\(|[0-9]*d[({]))*+\s*")
_OPERAND = re.compile(rf"[0-9]*d(?:[0-9]+|%|f){_MODIFIERS}|[0-9]+")
_CLOSING = re.compile(rf"(?:\s*\[[^\[\]]*\]|\s*[)}}](?:d(?:[0-9]+|%|f))?{_MODIFIERS})*+")
_OPERATOR = re.compile(r"\s*(?:[-+/]|\*(?!\*))|(?<=\))(?:\s*x(?=\s*[0-9])|(?=d[({]))")
_COMMA = re.compile(r"\s*,")
_REPEATS = re.compile(
    r"\s*(?:([0-9]+)(?:\s*#|x(?=\s)|(?=\s+(?:[0-9]+d[0-9%f({]|[({]|[^\W0-9]))))?\s*"
)
_END_OF_ROLL = re.compile(r"(?:\[[^\[\]]*\]|(?!(?<!\S)!\s+\S)[^;#])*+")

_SWITCHES = {
    "dis": r"(?:with\s+)?dis(?:adv(?:antage)?)?(?![a-z0-9'’]|-[a-z])|劣[势勢]",
    "adv": r"(?:with\s+)?adv(?:antage)?(?![a-z0-9'’]|-[a-z])|[优優][势勢]",
    "crit": r"crit(?![a-z0-9'’]|-[a-z])|暴[击擊]",
}
_SWITCH = re.compile("|".join(f"(?P<{name}>{pattern})" for name, pattern in _SWITCHES.items()))
_TARGET = re.compile(
    r"(?P<dc>(?:vs\.?\s*)?(?:dc|[难難]度):?)|(?P<vs>vs\.?|versus)|[<>!=]=|=[<>]|<>|[<>=≥≤≠]"
)
_TRIES = re.compile(r"in\s*[0-9]+(?:\s*(?:of|/)\s*[0-9]+)?(?:\s+(?:tries|rolls|throws))?\s*$")
_WORD = re.compile(rf"(?:(?!{_KEYWORDS}|[<>=≥≤≠]+\s*[0-9]|(?<![a-z])dc\s*[0-9])\S)+|\S")
_REFUSED_AFTER_DICE = re.compile(r"[0-9]|x\s*[0-9]+$|[-+*/<>=(){}]+$")
_REFUSED_IN_LABEL = re.compile(
    r"(?<![a-z0-9])(?:[0-9]*d(?:[0-9]+|%)|(?:k[hlm]?|d[hl])[0-9]+(?![a-z0-9]))"
    r"|(?:(?<![a-z])(?:vs\.?|versus|ac|dc|plus|minus)[\s:]*|[-+*/<>=≥≤≠加减減]\s*)[0-9]"
    r"|(?<![a-z])(?:keep|drop)\s*(?:the\s+)?(?:(?:high|low)est|(?:high|low)?\s*[0-9])"
    r"|(?<![a-z])(?:(?:dis)?adv(?:antage)?|dis|crit)(?![a-z'’]|-[a-z])|[优優劣][势勢]|暴[击擊]"
)

_GAME = re.compile("(attack|攻[击擊]|blades|coc|fate|pbta|sr|stats|swade|sw|v5|wod)(?![a-z_])")
_GAME_SWITCHES = {
    "attack": r"(?:dis)?adv(?:antage)?|dis|[优優劣][势勢]",
    "coc": "bonus|penalty|[奖獎][励勵]骰?|[惩懲][罚罰]骰?",
}
_GAME_OPTIONS = {
    "attack": "ac|vs|dc",
    "sr": "threshold|dc|vs",
    "sw": "tn|dc|vs",
    "v5": "hunger|[饥飢]渴|difficulty|diff|dc|vs|[难難]度",
    "wod": "again",
}
_NUMBER = r"[0-9]+(?![0-9.]|d[0-9%])"
_UNNAMED = re.compile(rf"\s*[-+]?\s*{_NUMBER}|[\s,]*(?:with\s+)?1?d[0-9]+")
_DAMAGE = re.compile(r"\s*(?:dmg|damage|[伤傷]害):?")
_AFTER_DAMAGE = re.compile(
    r"(?<![a-z])(?:(?:ac|vs)\s*[0-9]|(?:dis)?adv(?:antage)?\b|dis\b|with\s)|[优優劣][势勢]|$"
)


class FirstReading(NamedTuple):
    notation: str
    was_accepted: bool  # if not, the text was never saved or exported then


def as_first_release_read(
    typed: str, names: Container[str], game_of: Callable[[str], Game | None]
) -> FirstReading:
    folded, rolls, start = fold(typed), [], 0
    was_accepted = True
    while start <= len(typed):
        found = _END_OF_ROLL.match(folded, _end_of(_REPEATS, folded, start))
        stop = found.end() if found else len(typed)
        is_last = folded[stop : stop + 1] != ";"
        comment = typed[stop + 1 :] if is_last else ""
        roll = _Roll(typed[start:stop], names, game_of)
        notation, label = roll.read()
        was_accepted &= not roll.was_refused
        has_comment = is_last and stop < len(typed)
        if notation or label or has_comment:
            label = " ".join(f"{label} {comment}".split())
            rolls.append(labelled(notation or "1d20", label, is_last))
        start = len(typed) + 1 if is_last else stop + 1
    return FirstReading("; ".join(rolls), was_accepted)


def is_first_release_game(name: str) -> bool:
    """No macro could have such a name then."""
    return bool(_GAME.fullmatch(name))


def _end_of(pattern: re.Pattern[str], text: str, position: int) -> int:
    found = pattern.match(text, position)
    return found.end() if found else position


class _Roll:
    def __init__(
        self, typed: str, names: Container[str], game_of: Callable[[str], Game | None]
    ) -> None:
        self._typed = typed.rstrip()
        self._folded = fold(self._typed)
        self._names = names
        self._game_of = game_of
        self.was_refused = False

    def read(self) -> tuple[str, str]:
        """Its notation and its label."""
        text, found = self._folded, _REPEATS.match(self._folded)
        assert found
        start, repeats = found.end(), f"{found[1]}#" if found[1] else ""
        name, game = self._name_at(start), _GAME.match(text, start)
        if (
            repeats
            and found[0].strip().isdecimal()
            and text[start].isalpha()
            and not (name or game)
        ):
            start, repeats = (start, repeats) if "(" in text[start : start + 6] else (0, "")
        if name and (played := self._game_of(name)):
            notation, label = self._game(played.name, start, start + len(name))
        elif game and not name:
            known = {"swade": "sw", "攻击": "attack", "攻擊": "attack"}.get(game[0], game[0])
            notation, label = self._game(known, start, game.end())
        else:
            notation, label = self._dice(start)
        self.was_refused |= bool(_REFUSED_IN_LABEL.search(fold(label).strip()))
        return repeats + notation, label

    def _name_at(self, position: int) -> str | None:
        found = _NAME.match(self._folded, position)
        if not found or is_first_release_game(found[0]):
            return None
        return found[0] if found[0].lower() in self._names else None

    def _end_of_sum(self, start: int) -> int:
        """`start` itself if none begins there."""
        text, stop, position = self._folded, start, start
        while True:
            position = _end_of(_OPENING, text, position)
            name = self._name_at(position)
            end = position + len(name) if name else _end_of(_OPERAND, text, position)
            if end == position and stop > start and (unknown := _NAME.match(text, position)):
                end = unknown.end()  # a macro that is not here, which is reported when it is rolled
            if end == position:
                return stop
            stop = _end_of(_CLOSING, text, end)
            is_inside = sum(map(text[start:stop].count, "({")) > sum(
                map(text[start:stop].count, ")}")
            )
            link = _OPERATOR.match(text, stop) or (is_inside and _COMMA.match(text, stop))
            if not link:
                return stop
            position = link.end()

    def _sum(self, start: int, stop: int) -> str:
        written = re.sub(r"(?<![a-z])([kK])(?=[<>=≥≤])", r"\1h", self._typed[start:stop].strip())
        return f"({written})" if re.fullmatch("[0-9]+/[0-9]+", written) else written

    def _dice(self, start: int) -> tuple[str, str]:
        """Mechanics may stand before the label and after it, but a "vs" only before."""
        text, position = self._folded, self._end_of_sum(start)
        head = self._sum(start, position)
        mechanics: list[str] = []
        label_start = label_stop = before_label = 0
        while position < len(text):
            position += len(text[position:]) - len(text[position:].lstrip())
            target = _TARGET.match(text, position)
            end = self._end_of_sum(target.end()) if target else position
            if target and end > target.end() and not (label_stop and target["vs"]):
                right = self._sum(target.end(), end)
                mechanics.append(f"{'dc' if target['dc'] else target[0]} {right}")
                if re.fullmatch("[-+][0-9 ]+", fold(head)) and re.search("d[0-9%f]", fold(right)):
                    head = f"({head})"  # against dice, a bonus implied no d20
            elif switch := _SWITCH.match(text, position):
                mechanics.append(switch.lastgroup or "")
                end = switch.end()
            elif (tries := _TRIES.match(text, position)) and (mechanics or not label_stop):
                mechanics.append(tries[0])
                end = tries.end()
            else:
                if not label_stop:
                    label_start, before_label = position, len(mechanics)
                del mechanics[before_label:]
                end = label_stop = _end_of(_WORD, text, position)
            position = end
        if label_stop:
            has_no_dice = not (head or before_label)
            self.was_refused |= has_no_dice or bool(_REFUSED_AFTER_DICE.match(text, label_start))
        label = self._typed[label_start:label_stop].strip(",，、:：").removeprefix("!")
        return " ".join([head, *mechanics]).strip(), label

    def _game(self, game: str, start: int, position: int) -> tuple[str, str]:
        """Every signed number went to the bonus, wherever it stood."""
        text, labels = self._folded, []
        switches, options = _GAME_SWITCHES.get(game, "(?!)"), _GAME_OPTIONS.get(game, "(?!)")
        option = re.compile(
            rf"[\s,]*(?:with\s+|vs\s+)?"
            rf"((?:{switches})(?![a-z])(?:[\s:]*{_NUMBER})?|(?:{options})[\s:]*{_NUMBER})"
        )
        unnamed, named = [self._typed[start:position]], []
        while position < len(text):
            if game == "attack" and (word := _DAMAGE.match(text, position)):
                after = _AFTER_DAMAGE.search(text, word.end())
                position = after.start() if after else len(text)
                damage = _Roll(self._typed[word.end() : position], self._names, self._game_of)
                notation, label = damage.read()
                self.was_refused |= damage.was_refused
                named.append(f"dmg {notation}")
                labels.append(label)
            elif found := option.match(text, position):
                is_switched_on = game == "attack" and re.fullmatch(rf"(?:{switches})\W*1", found[1])
                named.append(found[1][:-1] if is_switched_on else found[1])
                position = found.end()
            elif found := _UNNAMED.match(text, position):
                number = re.sub(r"with|[\s,]", "", found[0])
                unnamed.append(number)
                position = found.end()
            else:
                labels.append(self._typed[position:])
                break
        unnamed[1:] = sorted(unnamed[1:], key=lambda number: number[0] in "+-")
        return " ".join([*unnamed, *named]), " ".join(labels)
