"""Words that tell the bot what to do, typed where a name, a result or a rule would stand."""

from __future__ import annotations

from grammar.promotion.names import pattern_of
from grammar.vocabulary.patterns import normalised


def opening_order(text: str) -> str | None:
    """The first word as it was typed, if it is one such as "export", which is no child's name."""
    found = pattern_of("orders.any").match(normalised(text))
    return text[: found.end()] if found else None


def asks_to_undo(text: str) -> bool:
    return _is_all("undo", text)


def asks_to_show(text: str) -> bool:
    return _is_all("show", text)


def is_everyone(text: str) -> bool:
    return _is_all("everyone", text)


def is_all_my_data(text: str) -> bool:
    return _is_all("my_data", text)


def new_name_in(text: str) -> str:
    """From what follows the old name, as in "to Emmy"."""
    link = pattern_of("orders.before_new_name").match(normalised(text))
    return text[link.end() if link else 0 :].strip(' "“”「」')


def _is_all(key: str, text: str) -> bool:
    words = " ".join(normalised(text).strip(" ,.。!").split())
    return bool(pattern_of(f"orders.{key}").fullmatch(words))
