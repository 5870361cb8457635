"""Small leagues with random results."""

import random
from dataclasses import replace
from itertools import permutations

from core.league.data import Match
from core.league.rules import LeagueRules
from core.league.state import LeagueState


def random_state(seed, teams=5, left=6, rules=None, most_goals=2):
    rng = random.Random(seed)
    names = tuple("ABCDEFGHIJKLMNOP"[:teams])
    pairs = list(permutations(names, 2))
    rng.shuffle(pairs)
    played = [
        Match(*pair, goals=(rng.randint(0, most_goals), rng.randint(0, most_goals)))
        for pair in pairs[left:]
    ]
    return LeagueState(
        teams=names,
        rules=rules or LeagueRules(),
        played=tuple(played),
        left=tuple(Match(*pair) for pair in pairs[:left]),
    )


def finished(state, scores):
    matches = (
        replace(match, goals=tuple(map(int, goals)))
        for match, goals in zip(state.left, scores, strict=True)
    )
    return replace(state, played=(*state.played, *matches), left=())
