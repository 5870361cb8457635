"""What a sentence means when it follows up on an earlier question."""

from __future__ import annotations

from core.mistakes import Mistake
from core.promotion.event import Record, RoundResult
from core.promotion.query import Query
from grammar.promotion.mistakes import PhrasingMistake
from grammar.promotion.sentences.frames import LOSS, WIN, Frame, Marked
from grammar.promotion.sentences.sorting import Sorted
from grammar.promotion.sentences.story import as_scored, is_a_stray_verb, results_of
from grammar.promotion.sentences.tokens import pattern, unclear
from grammar.promotion.spelling import spell
from grammar.vocabulary import VOCABULARIES
from grammar.vocabulary.patterns import normalised


def take_next_games(
    frames: Sorted, others: list[Marked], earlier: Query
) -> tuple[RoundResult, ...]:
    """Part-way through an event, what is told may be the games since, rather than the record.

    Those are taken out of `frames`, and so are questions and cheers.
    """
    told = frames.told
    told[:] = [frame for frame in told if not frame.has("asked") and not is_a_stray_verb(frame)]
    for frame in told:
        if _is_one_game_not_won(frame, earlier):
            frame.marks -= {"never", "all"}
    if not frames.lengths:  # 下一盘一定要赢 is no rule
        frames.needs[:] = [frame for frame in frames.needs if frame.counts]
    played = earlier.record.games if earlier.record else 0
    is_beside_a_rule = frames.rules and not all(frame.has("then") for frame in told)
    if not frames.rules and len(told) == 1:
        _check_no_game_is_left_out(told[0], earlier)
    if not played or is_beside_a_rule or _is_a_whole_record(told, played):
        return ()
    for marked in others:
        if marked.token.meaning == "undo" or (told and marked.token.meaning == "correction"):
            raise marked.token.excerpt.mistake(PhrasingMistake.CORRECTION)
    games: list[RoundResult] = []
    for frame in told:
        games += _new_games(frame, earlier, played + len(games))
    told.clear()
    return tuple(games)


def names_the_same_event(query: Query, earlier: Query) -> bool:
    return query.rule in (None, earlier.rule) and query.rank in (None, earlier.rank)


def _is_one_game_not_won(frame: Frame, earlier: Query) -> bool:
    """A bare "didn't win" is a loss, unless games can be drawn."""
    has_draws = earlier.draw or (earlier.rule and earlier.rule.halves % 2)
    return not has_draws and bool(pattern("not_won").fullmatch(normalised(frame.excerpt.text)))


def _check_no_game_is_left_out(frame: Frame, earlier: Query) -> None:
    """With only one left out, it is offered both ways."""
    played = (earlier.record or Record()).games
    if not frame.places or frame.places[0] <= played + 1:
        return
    guesses = (WIN, LOSS) if frame.places[0] == played + 2 else ()
    records = (earlier.after(guess, *results_of(frame)).record for guess in guesses)
    offers = [spell(Query(record=record), VOCABULARIES["en"]) for record in records]
    raise Mistake(PhrasingMistake.GAME_LEFT_OUT, frame.excerpt.start, offers, game=played + 1)


def _is_a_whole_record(told: list[Frame], played: int) -> bool:
    starts_from_the_first = bool(told) and told[0].places == [1] and len(told) >= played
    return starts_from_the_first or any(
        frame.is_a_score or frame.run or frame.scope == "first" or frame.has("played")
        for frame in told
    )


def _new_games(frame: Frame, earlier: Query, played: int) -> list[RoundResult]:
    results = results_of(frame)
    if frame.places and frame.places[-1] <= played:
        known = dict(enumerate(as_scored(list(earlier.known_order or ())), 1))
        retold = zip(frame.places, as_scored(results), strict=True)
        if any(known.get(place, result) is not result for place, result in retold):
            raise frame.excerpt.mistake(PhrasingMistake.CORRECTION)
        return []
    if frame.places:
        is_next = frame.places[0] == played + 1
    else:
        is_next = len(results) == 1 or frame.has("then")
    may_be_a_total = frame.counts and frame.has("now", "only") and not frame.has("then")
    if not is_next or may_be_a_total:
        raise unclear(frame.excerpt)
    return results
