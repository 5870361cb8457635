"""A set of whole numbers, such as "8 to 12" or "anything but 7"."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple


class Span(NamedTuple):
    low: float  # a whole number, or infinite. Both ends are in it
    high: float


@dataclass(frozen=True, slots=True)
class Spans:
    spans: tuple[Span, ...]  # in rising order, with a gap between each and the next

    @classmethod
    def union(cls, spans: Iterable[Span]) -> Spans:
        merged: list[Span] = []
        for span in sorted(span for span in spans if span.low <= span.high):
            if merged and span.low <= merged[-1].high + 1:
                merged[-1] = Span(merged[-1].low, max(merged[-1].high, span.high))
            else:
                merged.append(span)
        return cls(tuple(merged))

    @classmethod
    def listed(cls, values: Iterable[int]) -> Spans:
        return cls.union(Span(value, value) for value in values)

    @classmethod
    def between(cls, one_end: int, other_end: int) -> Spans:
        return cls((Span(min(one_end, other_end), max(one_end, other_end)),))

    @classmethod
    def meeting(cls, relation: str, value: int) -> Spans:
        match relation:
            case ">=":
                return cls((Span(value, math.inf),))
            case "<=":
                return cls((Span(-math.inf, value),))
            case "=":
                return cls.listed([value])
        opposite = {"<": ">=", ">": "<=", "!=": "="}[relation]
        return cls.meeting(opposite, value).complement

    @property
    def complement(self) -> Spans:
        lows = [-math.inf, *(span.high + 1 for span in self.spans)]
        highs = [*(span.low - 1 for span in self.spans), math.inf]
        gaps = map(Span, lows, highs)
        return Spans(tuple(gap for gap in gaps if gap.low < math.inf and gap.high > -math.inf))

    @property
    def is_bounded(self) -> bool:
        return all(math.isfinite(span.high - span.low) for span in self.spans)

    @property
    def values(self) -> list[int]:
        """Of a bounded set."""
        return [value for low, high in self.spans for value in range(int(low), int(high) + 1)]

    @property
    def edges(self) -> list[int]:
        """Each number at which the set begins or stops holding."""
        edges = (edge for span in self.spans for edge in (span.low, span.high + 1))
        return [int(edge) for edge in edges if math.isfinite(edge)]

    def holds(self, value: Any) -> Any:
        """For a whole number or an array of them."""
        found = value != value  # False, in the shape of `value`
        for low, high in self.spans:
            found = found | ((value >= low) & (value <= high))
        return found

    def within(self, low: float, high: float) -> Spans:
        return Spans.union(Span(max(span.low, low), min(span.high, high)) for span in self.spans)

    def __bool__(self) -> bool:
        return bool(self.spans)
