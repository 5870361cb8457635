"""Add up what a parent tells of the games so far."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field

from core.promotion.event import Record, RoundResult
from grammar.promotion.mistakes import PhrasingMistake
from grammar.promotion.sentences.frames import BYE, LOSS, WIN, Frame
from grammar.promotion.sentences.tokens import pattern, unclear
from grammar.vocabulary.patterns import normalised

_MOST_GAMES = 10_000


@dataclass(slots=True)
class Story:
    results: list[RoundResult] = field(default_factory=list)
    is_in_order: bool = True
    # If not, only wins or only losses were counted, and more may have been played.
    is_complete: bool = True

    @property
    def record(self) -> Record:
        return Record().after(*self.results)

    def fill_to(self, played: int) -> bool:
        """The games that were not told went the other way. False if that cannot be."""
        missing = played - len(self.results)
        if missing and (missing < 0 or missing > _MOST_GAMES or self.is_complete):
            return False
        self.results += [WIN if LOSS in self.results else LOSS] * missing
        self.is_in_order &= not missing
        self.is_complete = True
        return True


def results_of(frame: Frame, size: int | None = None) -> list[RoundResult]:
    """`size` is how many games it is about, if it does not say."""
    size = frame.size or size
    if max([size or 0, *frame.counts.values()]) > _MOST_GAMES or any(
        count % 1 for count in frame.counts.values()
    ):
        raise unclear(frame.excerpt)
    if frame.run:
        results = list(frame.run)
    elif frame.counts:
        results = [result for result, count in frame.counts.items() for _ in range(int(count))]
    elif frame.has("split") and size:
        results = [WIN, LOSS] * (size // 2)
    elif frame.has("all") and not size:
        raise unclear(frame.excerpt)
    else:
        results = [frame.verb or WIN] * (size or 1)
    counts_one_side = len(frame.counts) == 1 and frame.verb in (WIN, LOSS)
    if frame.size and counts_one_side:
        results += [LOSS if frame.verb is WIN else WIN] * (frame.size - len(results))
    if frame.size and len(results) != frame.size:
        raise unclear(frame.excerpt)
    return results


def story_of(told: list[Frame], played: int | None) -> Story:
    """`played` is the number of games so far, if that was said apart from any result."""
    summaries = [frame for frame in told if _is_summary(frame, told)]
    if summaries:
        return _from_summary(summaries[-1], told)
    if played and _names_exceptions(told):
        exceptions = [frame for frame in told if frame.places]
        story = Story(
            [result for frame in exceptions for result in results_of(frame)], False, False
        )
        if not story.fill_to(played):
            raise unclear(exceptions[0].excerpt)
        return story
    stray = next(filter(is_a_stray_verb, told), None)
    if stray and not (played and len(told) == 1):
        raise unclear(stray.excerpt)
    if len(told) > 1 and told[0].has("never") and not told[0].size:  # which only sums up the rest
        told = [*told[1:], told[0]]
    story = Story()
    opening = [frame for frame in told if _counts_from_the_start(frame)]
    is_told_backwards = opening and told[0].places and told[0].places[0] > 1
    if is_told_backwards:
        told = sorted(told, key=lambda frame: frame not in opening)
    elif all(frame.places for frame in told):
        told = sorted(told, key=lambda frame: frame.places)
    if all(frame.places for frame in told):
        return _game_by_game(told)
    for index, frame in enumerate(told):
        _add(story, frame, told[index - 1] if index else None, played)
    kinds = set(story.results)
    story.is_complete = (
        any(frame.scope or frame.run or frame.has("never") for frame in told)
        or len(kinds - {BYE}) > 1
    )
    return story


def is_a_stray_verb(frame: Frame) -> bool:
    """Nothing says which game it was, and the clause goes on, as in 输了别哭 and 赢了请客."""
    says_which = frame.scope or frame.counts or frame.run or frame.has("then", "all", "definite")
    if says_which or frame.verb not in (WIN, LOSS):
        return False
    rest = normalised(frame.excerpt.message)[frame.excerpt.stop :]
    return not pattern("after_report").match(rest)


def _is_summary(frame: Frame, told: list[Frame]) -> bool:
    """Of all the games so far, rather than of one morning's."""
    if not frame.is_a_score and not (frame.run and len(told) > 1 and frame.has("now")):
        return False
    is_one_of_several = any(
        other is not frame and (other.is_a_score or other.scope) for other in told
    )
    return frame.has("now") or (
        not (frame.has("time", "then") and len(told) > 1)
        and not (is_one_of_several and frame.scope)
    )


def _from_summary(summary: Frame, told: list[Frame]) -> Story:
    story = Story(results_of(summary), is_in_order=bool(summary.run))
    for frame in told:
        if frame is summary or (frame.has("never") and not frame.size):
            continue
        comes_later = frame.excerpt.start > summary.excerpt.start
        results = results_of(frame)
        is_another_score = frame.is_a_score and not frame.scope and not frame.has("time")
        is_another_run = frame.run and not frame.marks
        if (is_another_score or is_another_run) and Counter(results) != Counter(story.results):
            raise unclear(frame.excerpt)
        if is_another_run:
            story = Story(results)
        elif _goes_on_from(summary, frame, results, len(story.results)):
            story.results += results
        elif not _is_a_detail(frame, story) or (
            comes_later and frame.has("then") and not frame.places
        ):
            raise unclear(frame.excerpt)
    return story


def _goes_on_from(summary: Frame, frame: Frame, results: list[RoundResult], played: int) -> bool:
    if frame.places:
        return frame.places[0] == played + 1
    # This adds to a score in standard notation too.
    is_a_lone_bye = results == [BYE] and not frame.scope and frame.marks == {"past"}
    is_later = frame.has("then", "time") and not summary.has("now")
    return frame.excerpt.start > summary.excerpt.start and (is_a_lone_bye or is_later)


def _is_a_detail(frame: Frame, story: Story) -> bool:
    """Of what has been told, and in agreement with it."""
    detail, whole = as_scored(results_of(frame)), as_scored(story.results)
    if max(frame.places, default=0) > len(whole):
        return False
    if frame.places and story.is_in_order:
        whole = [whole[place - 1] for place in frame.places]
    return not Counter(detail) - Counter(whole)


def as_scored(results: list[RoundResult]) -> list[RoundResult]:
    return [WIN if result is BYE else result for result in results]


def _names_exceptions(told: list[Frame]) -> bool:
    """As in "five games, and she only lost the second"."""
    placed = [frame for frame in told if frame.places]
    others = [frame for frame in told if not frame.places]
    says_only = any(frame.has("only") for frame in placed) or any(
        frame.has("all") for frame in others
    )
    is_the_rest = all(frame.has("all") and not frame.scope and not frame.counts for frame in others)
    return len({frame.verb for frame in placed}) == 1 and says_only and is_the_rest


def _counts_from_the_start(frame: Frame) -> bool:
    if frame.scope == "first":
        return True
    return frame.scope == "count" and frame.has("played", "now") and not frame.has("time", "then")


def _game_by_game(told: list[Frame]) -> Story:
    games: dict[int, RoundResult] = {}
    for frame in told:
        for place, result in zip(frame.places, results_of(frame), strict=True):
            if as_scored([games.setdefault(place, result)]) != as_scored([result]):
                raise unclear(frame.excerpt)
    if untold := [place for place in range(1, len(games) + 1) if place not in games]:
        raise told[-1].excerpt.mistake(PhrasingMistake.GAME_LEFT_OUT, game=untold[0])
    return Story([games[place] for place in sorted(games)])


def _add(story: Story, frame: Frame, before: Frame | None, played: int | None) -> None:
    so_far = len(story.results)
    if frame.has("never") and not frame.size and so_far and not played:
        if set(as_scored(story.results)) != {frame.verb}:
            raise unclear(frame.excerpt)
        return
    is_the_rest = frame.has("all") and not frame.scope and not frame.counts
    if is_the_rest and frame.has("never"):
        results = results_of(frame, played)
    else:
        results = results_of(frame, played - so_far if played and is_the_rest else None)
    starts_a_day = frame.has("time") and frame.places[:1] == [1] and before and before.has("time")
    if frame.places and frame.places[-1] <= so_far and not starts_a_day:
        # With a time, it may be counted from the start of that day.
        if frame.has("time", "then") or not _is_a_detail(frame, story):
            raise unclear(frame.excerpt)
        return
    first = 1 if starts_a_day else so_far + 1
    if frame.places and frame.places != list(range(first, first + len(results))):
        raise unclear(frame.excerpt)
    story.is_in_order &= bool(frame.run) or len(set(results)) == 1
    if so_far and (_counts_from_the_start(frame) or frame.has("never")):
        # A bye may or may not be among the wins of "won one of the first two".
        is_bye_in_doubt = BYE in story.results and len(frame.counts) == 1 and LOSS in results
        if is_bye_in_doubt or Counter(as_scored(story.results)) - Counter(as_scored(results)):
            raise unclear(frame.excerpt)
        story.results = results
        return
    may_repeat = (
        before and before.verb is frame.verb and not (frame.places or frame.scope == "next")
    )
    if may_repeat and not frame.has("then", "time", "more"):
        raise unclear(frame.excerpt)
    if before and before.verb is not frame.verb and frame.counts and not frame.scope:
        is_recounted = frame.has("now") and frame.verb in story.results
        if is_recounted:
            raise unclear(frame.excerpt)
        story.is_in_order &= frame.has("then", "time", "streak")
    story.results += results
