"""Typed values as stored JSON, marked with their kind and version.

A value is stored as `{"kind": ..., "version": ..., "value": ...}`. A document without that wrapping
is of version 1, and is recognised by its fields alone.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter, ValidationError

T = TypeVar("T")


class UnreadableDocument(Exception):
    """It is of another kind, or of a version that only a newer Oddsbot knows."""


@dataclass(frozen=True)
class StoredFormat(Generic[T]):
    kind: str
    value_type: type[T]
    # The first takes the JSON of version 1 to that of version 2, and so on. Never remove one.
    upgrades: tuple[Callable[[Any], Any], ...] = ()

    @property
    def version(self) -> int:
        return 1 + len(self.upgrades)

    def to_json(self, value: T) -> dict[str, Any]:
        """Defaults are left out, so changing one needs an upgrade."""
        fields = self._adapter.dump_python(value, mode="json", exclude_defaults=True)
        return {"kind": self.kind, "version": self.version, "value": fields}

    def from_json(self, document: Any) -> T:
        kind, version, fields = self.kind, 1, document
        if isinstance(document, dict) and document.keys() == {"kind", "version", "value"}:
            kind, version, fields = document["kind"], document["version"], document["value"]
        if kind != self.kind or version > self.version:
            raise UnreadableDocument(f"{kind} of version {version}")
        try:
            for upgrade in self.upgrades[version - 1 :]:
                fields = upgrade(fields)
            return self._adapter.validate_python(fields)
        except (KeyError, ValidationError) as error:
            raise UnreadableDocument(f"not a {self.kind}") from error

    @cached_property
    def _adapter(self) -> TypeAdapter[T]:
        return TypeAdapter(self.value_type)
