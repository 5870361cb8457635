"""Chances that follow from a game's table of scores, whose rows are the home side's goals."""

from __future__ import annotations

import numpy as np

from core.distribution import Floats


def more_goals_than(scores: Floats, goals: int) -> float:
    home, away = np.indices(scores.shape)
    return float(scores[home + away > goals].sum())


def both_score(scores: Floats) -> float:
    return float(scores[1:, 1:].sum())
