"""Put the parts of a question together. What could be read in two ways is asked back."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from core.promotion.event import PerGame, Record, Rule, Steady
from core.promotion.query import Query
from grammar.promotion.parts import Part, PartReader, PhrasingMistake

_TALLIES = ("wins", "won", "losses", "draws")
_FIELDS = {"games": "rounds", "ability": "strength", "sought": "goal"}


def assemble(reader: PartReader, parts: list[Part], earlier: Query | None = None) -> Query:
    """With `earlier`, the parts follow up on that question."""
    parts = _with_rules(reader, parts, has_rule=earlier is not None)
    if earlier and earlier.record and earlier.record.games:
        parts = _as_next_game(parts)
    said: dict[str, Part] = {}

    def say(name: str, part: Part) -> None:
        first = said.setdefault(name, part)
        if first.value != part.value:
            mistake = reader.doubt(
                PhrasingMistake.SAID_TWICE, part, "", first=reader.typed[first.start : first.stop]
            )
            mistake.offers += reader.doubt(PhrasingMistake.SAID_TWICE, first, "").offers
            raise mistake

    for part in parts:
        if part.kind == "bare":
            guesses = (
                [f"{part.value}%", f"players {part.value}"]
                if part.value > 10
                else [f"{part.value}0%"]
            )
            raise reader.doubt(PhrasingMistake.BARE_NUMBER, part, *guesses, "")
        if part.kind not in (*_TALLIES, "results", "strength", "so_far", "need"):
            say(_FIELDS.get(part.kind, part.kind), part)
    if figures := [part for part in parts if part.kind == "strength"]:
        ps = tuple(part.value for part in figures)
        say(
            "strength",
            Part("", PerGame(ps) if ps[1:] else Steady(ps[0]), figures[0].start, figures[-1].stop),
        )
    if tally := _tally(reader, parts, "rule" in said or earlier is not None):
        say("record", tally)

    results = [part for part in parts if part.kind == "results"]
    letters = "".join(part.value for part in results)
    played = letters.replace("b", "")
    one_more = (
        earlier is not None
        and len(letters) == 1
        and said.keys().isdisjoint(("record", "rule", "rank"))
    )
    if played and not one_more:
        say("record", Part("", Record().after(played), results[0].start, results[-1].stop))
    values: dict[str, Any] = {name: part.value for name, part in said.items()}
    if "b" in letters and not one_more:
        values["record"] = values.get("record", Record()).after("b" * letters.count("b"))
    query = _with_ranks(reader, Query(**values), said.get("goal"))
    return earlier.updated(query).after(letters * one_more) if earlier else query


def _with_rules(reader: PartReader, parts: list[Part], has_rule: bool) -> list[Part]:
    """Join games and wins that stand side by side, as in 7局5胜 and "5 wins, 7 games"."""
    joined: list[Part] = []
    rest = list(parts)
    has_rule = has_rule or any(part.kind in ("rule", "rank", "sought", "top") for part in parts)
    while rest:
        part = rest.pop(0)
        ahead = [each for each in rest if each.kind != "need"]
        kinds = [part.kind, *(each.kind for each in ahead[:3]), "", "", ""]
        if kinds[:2] == ["games", "won"] and has_rule and part.value >= ahead[0].value // 2:
            wins = ahead[0].value // 2  # "played 4, won 3"
            if kinds[2] not in _TALLIES:
                rest.remove(ahead[0])
                joined.append(
                    Part("record", Record(wins, part.value - wins), part.start, ahead[0].stop)
                )
                continue
        if kinds[0] == "games" and kinds[1] in ("wins", "won") and kinds[2] in ("losses", "draws"):
            tally = _record(ahead[: 3 if kinds[3] in ("losses", "draws") else 2])
            if tally.games == part.value and has_rule:
                continue  # the games are only the record's sum
            if tally.games == part.value or ahead[1].start == ahead[0].stop:
                whole = Part("", None, part.start, ahead[1].stop)
                record = f"{tally.wins}-{tally.losses}"
                offers = (f"{tally.wins}of{part.value} 0-{tally.losses}", f"5of7 {record}")
                raise reader.doubt(PhrasingMistake.RULE_OR_RECORD, whole, *offers)
        games_first = kinds[:2] == ["games", "wins"]
        wins_first = kinds[:2] == ["wins", "games"] and kinds[2] != "wins"
        if games_first or (wins_first and not has_rule):
            games, wins_part = (part, ahead[0]) if games_first else (ahead[0], part)
            del rest[: rest.index(ahead[0]) + 1]
            part = Part("rule", Rule(wins_part.value, games.value), part.start, ahead[0].stop)
            has_rule = True
        joined.append(part)
    return joined


def _as_next_game(parts: list[Part]) -> list[Part]:
    """Part-way through an event, "lost one" alone is the game just played."""
    match [part for part in parts if part.kind != "so_far"]:
        case [Part("won", 2) | Part("losses" | "draws", 1) as only]:
            return [replace(only, kind="results", value=only.kind[0])]
    return parts


def _record(tallies: list[Part]) -> Record:
    counts = {part.kind: part.value for part in tallies}
    halves = counts.get("wins", 0) + counts.get("won", 0)
    return Record(halves // 2, counts.get("losses", 0), counts.get("draws", 0))


def _tally(reader: PartReader, parts: list[Part], has_rule: bool) -> Part | None:
    tallies = [part for part in parts if part.kind in _TALLIES]
    if not tallies:
        return None
    kinds, first = [part.kind.replace("won", "wins") for part in tallies], tallies[0]
    for index, part in enumerate(tallies):
        if kinds[index] in kinds[:index]:
            other = tallies[kinds.index(kinds[index])]
            raise reader.doubt(
                PhrasingMistake.SAID_TWICE, part, "", first=reader.typed[other.start : other.stop]
            )
        before = parts[parts.index(part) - 1].kind if parts.index(part) else ""
        alone = len(tallies) == 1 and part.kind == "wins" and not has_rule and before != "so_far"
        # "Still needs 2 wins" is not a record, and points do not say how many games were played.
        if before == "need" or alone or (kinds[index] == "wins" and part.value % 2):
            wins = part.value // 2
            rule = f"{wins}of{max(wins, 7)}"
            raise reader.doubt(
                PhrasingMistake.WINS_ALONE, part, rule, f"{wins}-0", f"5of7 {wins}-0"
            )
    return Part("", _record(tallies), first.start, tallies[-1].stop)


def _with_ranks(reader: PartReader, query: Query, sought: Part | None) -> Query:
    """A rank that is sought names the event of the rank below."""
    if sought is None:
        return query
    if query.rank is None:
        return replace(query, rank=sought.value - 1, goal=None)
    says_to = (
        reader.typed[sought.start : sought.stop].lower().startswith(("to", "到", "至", "-", "→"))
    )
    return query if says_to or sought.value != query.rank + 1 else replace(query, goal=None)
