"""Why a file cannot be read."""

from __future__ import annotations


class Unreadable(Exception):
    """`message` is marked with `later`, and worded by whoever knows the reader's language."""

    def __init__(self, message: str, **values: object) -> None:
        super().__init__(message)
        self.message, self.values = message, values
