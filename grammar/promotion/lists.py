"""A typed list of children: telling the names from the details beside them."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from grammar.promotion.names import is_dan_as_rank, pattern_of
from grammar.vocabulary.patterns import normalised

_WORD_OR_BREAK = re.compile(r"[;\n。]|,|(?:[^\s,;。:()]|(?<=[0-9]):(?=[0-9]))+")
_NUMBERING = re.compile(r"^ *[0-9]{1,2}[.,)](?![0-9])", re.MULTILINE)


class ListedChild(NamedTuple):
    name: str
    details: str  # for the reader of questions
    heading: str = ""  # the details that stood before it, and serve the names that follow
    is_afterthought: bool = False  # a bare word on someone else's line, which may be no name at all


@dataclass(slots=True)
class _Entry:
    heading: str
    is_afterthought: bool
    name: list[str]
    details: list[str] = field(default_factory=list)


def listed_children(text: str) -> list[ListedChild]:
    """Names, each followed by its details, as in "5of7 Ann 3-1; Ben 2-2"."""
    folded = _NUMBERING.sub(lambda number: " " * len(number[0]), normalised(text))
    entries: list[_Entry] = []
    heading: list[str] = []
    heading_is_used = False
    entry = None  # that is being written
    after_comma = False
    for word in _WORD_OR_BREAK.finditer(folded):
        if word[0] in ";\n。,":
            after_comma = word[0] == ","
            entry = entry if after_comma else None
            continue
        opens_row = entry is None and pattern_of("patterns.result_word").fullmatch(word[0])
        cut = word.end() if opens_row else word.start() + _name_length(word[0])
        if is_dan_as_rank(folded, word.start()):
            cut = word.start()
        name, detail = text[word.start() : cut], text[cut : word.end()]
        if name and entry and not after_comma and _continues_name(entry, name):
            entry.name.append(name)
        elif name:
            is_afterthought = entry is not None
            entry = _Entry(" ".join(heading), is_afterthought, [name])
            entries.append(entry)
            heading_is_used = True
        if detail and entry:
            entry.details.append(detail)
        elif detail:
            heading = [detail] if heading_is_used else [*heading, detail]
            heading_is_used = False
        after_comma = False
    if entries and heading and not heading_is_used:  # it would be lost, so it is refused as a name
        entries.append(_Entry("", True, heading))
    any_details = any(entry.details for entry in entries)
    return [
        ListedChild(
            name=" ".join(entry.name),
            details=" ".join(entry.details),
            heading=entry.heading,
            is_afterthought=entry.is_afterthought and any_details and not entry.details,
        )
        for entry in entries
    ]


def _continues_name(entry: _Entry, word: str) -> bool:
    """Only names in an alphabet have spaces in them."""
    return not entry.details and word[0].lower() != word[0].upper()


def _name_length(word: str) -> int:
    """How much of the word's start is a name."""
    if not word[0].isalpha() or pattern_of("patterns.detail_word").fullmatch(word):
        return 0
    ends = (re.search(r"[0-9]|[^\w'’.·-]", word), pattern_of("patterns.detail_start").search(word))
    return min((end.start() for end in ends if end), default=len(word))
