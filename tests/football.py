"""Real league files, which are not part of the project. FOOTBALL_DATA names their folder."""

import os
from pathlib import Path

FOLDER = Path(os.environ.get("FOOTBALL_DATA", Path(__file__).parents[2] / "shared/data/football"))
MISSING = "real league files are absent: set FOOTBALL_DATA (see docs/development.md)"


def real(pattern):
    return sorted(FOLDER.glob(pattern))
