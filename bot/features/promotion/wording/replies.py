"""The whole reply to each kind of question about promotion."""

from __future__ import annotations

from dataclasses import replace

from bot.chat.reply import Block, Json, Line, Reply, Table
from bot.chat.translator import Translator
from bot.chat.wording.numbers import in_other_words, method, method_data, number, percent, span
from bot.features.promotion.wording import child, phrases
from bot.features.promotion.wording.phrases import chance
from core.chance import Chance
from core.messages import N_
from core.promotion.answers import Answer
from core.promotion.chances import chance as chance_of
from core.promotion.climb import HORIZON, Climb
from core.promotion.event import Event, Record, Steady
from core.promotion.field import Field, FieldAnswer
from core.promotion.ladder import Ladder
from core.promotion.query import Plan, Query
from grammar.promotion.spelling import spell_ranks

_SCORES_SHOWN = 9


def word(t: Translator, name: str, plan: Plan, answer: Answer, own_ladder: bool) -> Reply:
    query = plan.query
    if answer.climb:
        blocks, last = _climb(t, name, plan, answer.climb), _first_step(t, query)
    elif plan.field and plan.field.cut and answer.field:
        blocks, last = (
            _cut(t, name, plan, plan.field, answer, answer.field),
            _cut_follow_up(t, plan),
        )
    else:
        blocks, last = child.word(t, name, plan, answer), child.follow_up(t, plan)
        if plan.field and answer.field:
            blocks += _field(t, plan.field, answer, answer.field)
    if query.rank is not None and not query.rule and query.top is None:
        blocks.append(phrases.ladder_source(t, own_ladder))
    return Reply([*blocks, Line(last.parts, optional=True)], data=_data(plan, answer))


def _data(plan: Plan, answer: Answer) -> Json:
    data: Json = {"probability": answer.chance.p}
    if answer.after:
        data |= {"after_win": answer.after[0].p, "after_loss": answer.after[1].p}
    if plan.query.target is not None:
        data["win_rate_needed"] = answer.strength_needed
    if answer.endings:
        data["endings"] = [[each.round, each.passes, each.fails] for each in answer.endings]
    if answer.climb:
        low, high = answer.climb.likely
        data |= {"expected_events": answer.climb.expected, "events_low": low, "events_high": high}
    if field := answer.field:
        data |= {"passed_mean": field.passed.mean, "passed_sd": field.passed.sd}
        data["probability_method"] = method_data(answer.chance.trials)["method"]
        if field.by_score:
            data["cut_by_wins"] = [[halves / 2, each.p] for halves, each in field.by_score]
    return data | method_data(answer.field.trials if answer.field else None)


def _setting(t: Translator, field: Field) -> str:
    pairing = t("Swiss pairing") if field.swiss else t("neighbours paired")
    level = (
        t("ratings spread by {spread}", spread=number(field.spread))
        if field.spread
        else t("all equally strong")
    )
    return t("{first}, {second}", first=pairing, second=level)


def _field(t: Translator, field: Field, answer: Answer, result: FieldAnswer) -> list[Block]:
    lines: list[Block] = []
    if result.child and answer.simple:
        message = N_(
            "Winners meet winners, so opponents change. Against the same level in every game it would be {chance}."
        )
        if not field.swiss:
            message = N_(
                "Opponents vary in strength. Against the same level in every game it would be {chance}."
            )
        lines.append(t.line(message, chance=chance(answer.simple)))
    usual = span(t, result.passed.quantile(0.05), result.passed.quantile(0.95))
    return [
        *lines,
        t.line(
            "Of {players} players about **{mean}** move up, usually {usual}.",
            players=field.players,
            mean=number(result.passed.mean, 1),
            usual=usual,
        ),
        t.line(
            "The field is simulated: {trials} events, {setting}, ±{margin} players.",
            trials=f"{result.trials:,}",
            setting=_setting(t, field),
            margin=number(max(result.margin, 0.01)),
        ),
    ]


def doubtful_scores(result: FieldAnswer) -> list[tuple[int, Chance]]:
    """The scores around the cut, from the highest."""
    scores = list(result.by_score)[::-1]
    border = next((index for index, (_, each) in enumerate(scores) if each.p < 0.5), len(scores))
    start = max(0, min(border - _SCORES_SHOWN // 2, len(scores) - _SCORES_SHOWN))
    shown = scores[start : start + _SCORES_SHOWN]
    hopeless = next((index for index, (_, each) in enumerate(shown) if each.p == 0), len(shown))
    return shown[: hopeless + 1]


def _cut(
    t: Translator, name: str, plan: Plan, field: Field, answer: Answer, result: FieldAnswer
) -> list[Block]:
    event = plan.event
    asked = t(
        "Top {places} of {players} after {rounds}",
        places=field.cut,
        players=field.players,
        rounds=t.plural("{n} round", "{n} rounds", event.rule.games),
    )
    if event.tries > 1:
        asked = t("{rule}, at least once in {tries} tries", rule=asked, tries=event.tries)
    gloss = in_other_words(t, answer.chance)
    assumed = phrases.assumption(t, replace(event, rule=replace(event.rule, halves=2)))
    if not plan.simulates_child:
        assumed = t("Assumes the same chance as everyone else.")
    elif event.record.games:
        assumed = t("{record} so far.", record=phrases.record(t, event.record)) + t.space + assumed
    rows = [
        [phrases.wins(t, halves, event.draw > 0), chance(each)]
        for halves, each in doubtful_scores(result)
    ]
    return [
        t.line(
            "{heading}: **{chance}**{gloss}",
            heading=asked,
            chance=chance(answer.chance),
            gloss=gloss,
        ),
        t.line("For {name}: {assumption}", name=name, assumption=assumed),
        Table([t("Final score"), t("Makes the cut")], rows, left=(0,)),
        t.line(
            "Everyone plays every round, and opponents' scores break ties. {setting} ({method}).",
            setting=_setting(t, field).capitalize(),
            method=method(t, result.trials),
        ),
    ]


def _cut_follow_up(t: Translator, plan: Plan) -> Line:
    if plan.query.strength is None:
        stronger = replace(plan.query, strength=Steady(0.6))
        return t.line("Stronger than most? {command}", command=phrases.suggestion(t, stronger))
    record = (plan.query.record or Record()).after("w" * (plan.event.left > 0))
    later_on = replace(plan.query, record=record, tries=None)
    return t.line("Part-way through? {command}", command=phrases.suggestion(t, later_on))


def _climb(t: Translator, name: str, plan: Plan, climb: Climb) -> list[Block]:
    first = plan.query.rank or 0
    asked = t(
        "{rank} to {higher}",
        rank=phrases.rank(t, first),
        higher=phrases.rank(t, first + len(plan.steps)),
    )
    assumed = phrases.assumption(t, plan.event) + t.space + t("Counted exactly.")
    assumption = t.line("For {name}: {assumption}", name=name, assumption=assumed)
    if climb.expected is None:
        return [t.line("{heading}: out of reach at that win rate.", heading=asked), assumption]
    low, high = climb.likely
    likely = span(t, low, high) if low else t("{total} and up", total=f"{HORIZON:,}")
    hardest = t.line(
        "The hardest step is {step}: {rule}, {chance} each time.",
        step=phrases.step(t, first + climb.hardest),
        rule=phrases.rule(t, plan.steps[climb.hardest].rule),
        chance=chance(climb.steps[climb.hardest]),
    )
    events = t.plural("{n} event", "{n} events", climb.within)
    return [
        t.line(
            "{heading}: about **{events} events**, likely {likely}.",
            heading=asked,
            events=number(climb.expected, 1),
            likely=likely,
        ),
        assumption,
        hardest,
        t.line(
            "Getting there within {events}: {chance}",
            events=events,
            chance=chance(climb.chance_within),
        ),
    ]


def _first_step(t: Translator, query: Query) -> Line:
    first = replace(query, goal=None, tries=None)
    return t.line("The next event: {command}", command=phrases.suggestion(t, first))


def ladder_table(t: Translator, ladder: Ladder, own_ladder: bool) -> Reply:
    chances = [chance_of(Event(rung.rule)) for rung in ladder]
    rows = [
        [
            spell_ranks(rung, t.language.code.startswith("zh"), "–"),
            t("{wins} of {games}", wins=number(rung.rule.points), games=rung.rule.games),
            percent(each),
        ]
        for rung, each in zip(ladder, chances, strict=True)
    ]
    rungs = [
        {
            "ranks": spell_ranks(rung, False),
            "wins": rung.rule.points,
            "games": rung.rule.games,
            "probability": each.p,
        }
        for rung, each in zip(ladder, chances, strict=True)
    ]
    example = phrases.suggestion(t, Query(rank=ladder[0].highest))
    blocks: list[Block] = [
        t.line("The exact chance of moving up one rank, at 50% a game:"),
        Table([t("Rank"), t("Rule"), t("Chance")], rows, left=(0, 1)),
        phrases.ladder_source(t, own_ladder),
        t.line("Ask about yours: {command} or `/promote 5of7 60% 3-1`", command=example),
    ]
    return Reply(blocks, data={"ladder": rungs, "method": "exact"})
