"""Read a clause about one game, in the words that fans use beyond those of `lines.lark`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from core.league.data import Score, Side
from core.league.finding import MatchForm, Positions, TypedMatch
from core.league.mistakes import LeagueMistake
from core.league.periods import Period
from core.league.statements import Denied, Extent, TypedRun
from core.mistakes import Mistake
from grammar.league.days import weekday_in
from grammar.league.fan_words import of_kind
from grammar.league.lexer import Word, goals_of
from grammar.league.sayings import DAYS, NOBODY, Clause, Saying, form_of, is_denial, rule_for
from grammar.league.supposed_words import SUBJECTS, is_of_sort
from grammar.vocabulary.patterns import normalised

_ANYWHERE = ("GROUND", "FULL_TIME", "MORE", "NEXT", "LAST", *DAYS)
_LINKS = ("TO", "VERSUS", "AT", "BY")
_STANDINGS = {"ahead": MatchForm.WIN, "behind": MatchForm.LOSS, "level": MatchForm.DRAW}
_OPPOSITE = {MatchForm.WIN: MatchForm.LOSS, MatchForm.LOSS: MatchForm.WIN}


def day_of(saying: Saying) -> Period | int | None:
    """A number is a weekday."""
    for word in of_kind(saying.words, *DAYS):
        return Period(word.meaning) if word.kind == "PERIOD" else weekday_in(normalised(word.text))
    return None


def read_game(saying: Saying, is_live: bool, is_at_a_mark: bool) -> Clause | None:
    words = saying.without(*_ANYWHERE)
    venue = next(iter(of_kind(words, "VENUE")), None)
    if venue:  # which is settled once the sides are known
        place = words.index(venue)
        words = words[: place - (place > 0 and words[place - 1].kind == "AT")] + words[place + 1 :]
    rule = rule_for("game", words)
    if not rule or len(saying.grounds) > 1 or of_kind(words, "COMMA", "VENUE"):
        return None
    names, scores = of_kind(words, *SUBJECTS), of_kind(words, "SCORE")
    verb = next(iter(of_kind(words, "OUTCOME", "STANDING")), None)
    is_told = (scores and not (verb and is_denial(verb))) or (
        not scores and verb and verb.kind == "OUTCOME"
    )
    if len(scores) > 1 or not is_told or not _is_clear(rule, saying, words, verb):
        return None
    goals = goals_of(scores)
    # In "1-0 to Reds", they lead.
    is_in_favour = (
        not verb and words[0].kind == "SCORE" and _has_a_winner(goals) and _favours(words)
    )
    has_subject = bool(names) and (is_in_favour or rule == "pair_after" or words[0] == names[0])
    subjects, opponents = (names[:1], names[1:]) if has_subject else ([], names)
    if not opponents and not venue and not (scores and (is_at_a_mark if verb is None else True)):
        return None
    if rule == "pair_after" and not (is_in_favour or _is_level(verb, goals) or not verb):
        return None
    form = _form(words, verb, rule) or (MatchForm.WIN if is_in_favour else None)
    if goals and form:
        if _has_a_winner(goals) == (form is MatchForm.DRAW):
            return None
        goals = (min(goals), max(goals)) if form is MatchForm.LOSS else (max(goals), min(goals))
    is_result = bool(verb and verb.kind == "OUTCOME")
    match = TypedMatch(
        line=saying.text,
        first="",
        second=opponents[0].text if opponents else "",
        form=form if form and is_result else MatchForm.SCORE,
        goals=goals,
        ground=Side.AWAY if of_kind(words, "AT") else next(iter(saying.grounds), None),
        positions=Positions(saying.words[0].start, 0, opponents[0].start if opponents else 0),
    )
    if opponents or venue:
        statement = Denied(match) if verb and is_denial(verb) else match
        takes_more = rule == "against" and not goals
        return Clause(saying, subjects, statement, is_game=True, takes_more_opponents=takes_more)
    return _against_next_opponent(saying, subjects, match, is_live)


def _against_next_opponent(
    saying: Saying, subjects: list[Word], match: TypedMatch, is_live: bool
) -> Clause | None:
    if match.form is MatchForm.SCORE and not is_live and of_kind(saying.words, "STANDING"):
        no_minute = Mistake(LeagueMistake.NOT_OF_A_LIVE_MATCH, found=saying.text)
        return Clause(saying, subjects, no_minute, is_game=True)
    if is_live and match.form in (MatchForm.SCORE, MatchForm.DRAW):
        return Clause(saying, subjects, match, is_game=True, is_bare=True)
    if match.form is MatchForm.SCORE:
        return None
    is_last = bool(of_kind(saying.words, "LAST"))
    run = TypedRun(
        team=NOBODY,
        form=match.form,
        goals=match.goals,
        extent=Extent.LAST if is_last else Extent.ONLY,
        count=1,
        said=saying.text,
        ground=match.ground,
        day=day_of(saying),
    )
    return Clause(saying, subjects, run, is_bare=True)


def _has_a_winner(goals: Score | None) -> bool:
    return goals is not None and goals[0] != goals[1]


def _is_level(verb: Word | None, goals: Score | None) -> bool:
    return verb.meaning in ("draw", "level") if verb else not _has_a_winner(goals)


def _favours(words: Sequence[Word]) -> bool:
    """Unlike "1-0 at Blues" and "1-0 Reds v Blues"."""
    kinds = [word.kind for word in words]
    return kinds[1:2] == ["TO"] or kinds[1:] in (["TEAM"], ["TEAM", "AT", "TEAM"])


def _is_clear(rule: str, saying: Saying, words: Sequence[Word], verb: Word | None) -> bool:
    links = {word.kind for word in of_kind(words, *_LINKS, "AND")}
    is_level = _is_level(verb, goals_of(words))
    if rule == "pair":
        second = of_kind(words, *SUBJECTS)[1]
        if any(second.end == word.start for word in of_kind(saying.words, "GROUND")):
            return False  # 在蓝队主场
        if is_level or not verb:
            return is_level or links <= {"VERSUS", "AT"}
        # "Reds v Blues won" does not say who did, and 红队对蓝队不败 does.
        return links in ({"VERSUS"}, {"BY"}) and not verb.text.isascii()
    if "BY" in links and not (verb and verb.text.isascii() and verb.start < words[-1].start):
        return False
    if not verb:
        return "TO" not in links or words[0].kind == "SCORE"
    if rule == "alone":
        return (
            verb.meaning != "win"
            or not verb.text.isascii()
            or is_of_sort(verb, "without_object")
            or " " in verb.text
        )
    if verb.meaning == "win" and "TO" in links:
        return words[0].kind == "SCORE" or bool(saying.grounds)  # "win away to Blues"
    return (
        bool(links)
        or verb.kind == "STANDING"
        or not is_of_sort(verb, "without_object")
        or bool(of_kind(words, "SCORE"))
    )


def _form(words: Sequence[Word], verb: Word | None, rule: str) -> MatchForm | None:
    if not verb:
        return None
    if verb.kind == "STANDING":
        return _STANDINGS[verb.meaning]
    form = form_of(verb)
    is_passive = of_kind(words, "BY") and (form is MatchForm.WIN or rule == "pair")
    return _OPPOSITE.get(form, form) if is_passive else form


def read_opponent(saying: Saying, before: Clause) -> Clause | None:
    """One more for the verb of the clause `before`."""
    words = saying.without("GROUND", "AT", "TO", "VERSUS")
    if [word.kind for word in words] != ["TEAM"]:
        return None
    earlier = before.statement.match if isinstance(before.statement, Denied) else before.statement
    assert isinstance(earlier, TypedMatch)
    match = replace(
        earlier,
        line=saying.text,
        second=words[0].text,
        ground=Side.AWAY if of_kind(saying.words, "AT") else next(iter(saying.grounds), None),
        positions=Positions(saying.words[0].start, 0, words[0].start),
    )
    statement = Denied(match) if isinstance(before.statement, Denied) else match
    return before._replace(saying=saying, subjects=[], statement=statement)
