"""Why a question cannot be answered, as data. The sentences are in each feature's wording."""

from __future__ import annotations

from collections.abc import Sequence
from enum import Enum


class Mistake(Exception):
    """What is wrong with a question: its kind, its place, the values involved and texts to try."""

    def __init__(
        self,
        kind: Enum,
        position: int | None = None,
        offers: Sequence[str] = (),
        **values: object,
    ) -> None:
        super().__init__(kind)
        self.kind = kind
        self.position = position
        self.offers = tuple(offers)
        self.values = values
