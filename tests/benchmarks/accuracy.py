"""The league models on England, Spain and Italy, 2016-17 to 2024-25."""

from bot.features.league import backtest
from tests.benchmarks.measure import header, row
from tests.football import MISSING, real

TARGETS = {"goals": 0.1973, "default": 0.1948}


def run():
    if not (files := real("football-data/*.csv")):
        print(f"\nAccuracy skipped: {MISSING}")
        return True
    seasons = backtest.seasons_in(files, 2016, 2024)
    scores = backtest.score(seasons, [*TARGETS, "elo", "simple", "form"])
    header("Model", "Matches", "Ranked probability score", "Inside the 80% range", "Target")
    held = []
    for name, accuracy in scores.items():
        target = TARGETS.get(name)
        shares = accuracy.coverage.values()
        is_calibrated = all(0.77 <= share <= 0.84 for share in shares)
        holds = not target or (accuracy.rps <= target and is_calibrated)
        cells = (
            f"{accuracy.matches:,}",
            f"{accuracy.rps:.5f}",
            ", ".join(f"{share:.1%}" for share in shares),
        )
        held.append(row(holds, name, *cells, f"{target}; 77–84%" if target else "none"))
    return all(held)
