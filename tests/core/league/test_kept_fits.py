from dataclasses import replace

import numpy as np
import pytest

from core.league import kept_fits
from core.league.competitions import COMPETITIONS
from core.league.fit import Fit
from core.league.focus import focus
from core.league.models import forecast
from tests.core.league.amateurs import after_round, whole_season

EPL = COMPETITIONS["epl"]
SEASON = replace(
    whole_season(1, 0.3)[0],
    earlier=(whole_season(2, 0.3)[0].played,),
    competition=EPL,
    rules=EPL.rules,
)


def forget_fits():
    kept_fits._season.cache_clear()


@pytest.fixture
def learnt(monkeypatch):
    """Every result that a fit has been taught."""
    results, learn = [], Fit.learn

    def counting(fit, new):
        results.extend(new)
        learn(fit, new)

    monkeypatch.setattr(Fit, "learn", counting)
    forget_fits()
    return results


def with_result(state, index, **changes):
    played = list(state.played)
    played[index] = replace(played[index], **changes)
    return replace(state, played=tuple(played))


def test_each_result_is_learnt_once_through_a_season(learnt):
    for rounds in (*range(18), 17, 3):
        forecast(after_round(SEASON, rounds))
    assert learnt == [*SEASON.earlier[0], *SEASON.played[:85]]


def test_a_correction_goes_back_only_a_little_before_it(learnt):
    state = after_round(SEASON, 16)
    forecast(state)
    learnt.clear()
    forecast(with_result(state, 70, goals=(9, 9)))
    assert 10 <= len(learnt) <= 21


def test_a_teams_page_uses_the_fit_that_is_kept(learnt):
    state = after_round(SEASON, 16)
    forecast(state)
    learnt.clear()
    assert 1 <= focus(state, state.teams[0], seed=1).hardness <= 10
    assert not learnt


def test_what_was_asked_before_changes_no_forecast():
    late = after_round(SEASON, 16)
    priced = replace(late.left[0], implied=(3.0, 0.5), market=(0.85, 0.1, 0.05))
    states = [
        late,
        replace(late, left=(priced, *late.left[1:])),
        after_round(SEASON, 17),
        with_result(late, 3, goals=(9, 9)),
        with_result(late, 79, xg=(4.0, 0.1)),
        replace(with_result(late, 79, xg=(4.0, 0.1)), model="goals"),
        replace(late, earlier=()),
        replace(late, competition=None),
        after_round(SEASON, 5),
        late,
    ]
    in_turn = [forecast(state) for state in states]
    for state, kept in zip(states, in_turn, strict=True):
        forget_fits()
        fresh = forecast(state)
        assert np.array_equal(kept.logs, fresh.logs)
        assert np.array_equal(kept.loadings, fresh.loadings)


def test_old_fits_are_let_go(learnt):
    state = after_round(SEASON, 16)
    for goals in (*range(60), 0):
        learnt.clear()
        forecast(with_result(state, -1, goals=(goals, 20)))
    assert learnt


def test_only_the_latest_of_very_many_earlier_results_are_learnt(learnt):
    long_season = SEASON.played * 20
    forecast(replace(after_round(SEASON, 0), earlier=(SEASON.played, long_season)))
    assert len(learnt) == 1500
