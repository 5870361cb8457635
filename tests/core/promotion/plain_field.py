"""One event at a time in plain Python: the check on the vectorised field, and its benchmark's peer."""


def play_event(rng, players, rounds, needed, swiss=True, ratings=None):
    """Each player's wins and opponents. With `needed` as None nobody stops early."""
    wins = [0] * players
    met = [[] for _ in range(players)] if needed is None else None
    playing = list(range(players))
    for done in range(1, rounds + 1):
        if swiss:
            rng.shuffle(playing)
            playing.sort(key=wins.__getitem__, reverse=True)
        for a, b in zip(playing[::2], playing[1::2], strict=False):
            p = 1 / (1 + 10 ** ((ratings[b] - ratings[a]) / 400)) if ratings else 0.5
            wins[a if rng.random() < p else b] += 1
            if met:
                met[a].append(b)
                met[b].append(a)
        if len(playing) % 2:
            wins[playing[-1]] += 1
        if needed:
            playing = [player for player in playing if 0 < needed - wins[player] <= rounds - done]
    return wins, met
