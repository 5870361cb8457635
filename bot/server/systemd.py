"""The settings of the systemd unit, for commands that are typed in a shell beside it."""

from __future__ import annotations

import os
import re
import shlex
import subprocess
import sys
from collections import defaultdict
from contextlib import chdir, suppress
from dataclasses import dataclass
from io import StringIO
from pathlib import Path

from dotenv import dotenv_values
from sqlalchemy import make_url

from bot.settings import BadSettings, Settings, load_settings, refuse_skipped_lines
from bot.storage.engine import describe, is_sqlite

UNIT = "oddsbot.service"
_PROPERTIES = "ExecStart,Environment,EnvironmentFiles,WorkingDirectory"
_ASKING_SECONDS = 5
_PROGRAM = re.compile(r"path=(.+?) ; ")
_FILE = re.compile(r"(/.*?) \(ignore_errors=(yes|no)\)")


@dataclass(frozen=True, slots=True, kw_only=True)
class Unit:
    variables: dict[str, str]
    files: dict[Path, bool]  # whether each may be missing
    folder: Path

    def settings(self) -> Settings:
        """Variables that are set in this shell still come first."""
        try:
            for name, value in self._all_variables().items():
                os.environ[name] = os.environ.get(name) or value
            # The folder is made when the unit first starts.
            with chdir(self.folder if self.folder.exists() else "/"):
                settings = load_settings()
                if is_sqlite(url := settings.database_url):
                    settings.database_url = (
                        make_url(url).set(database=describe(url)).render_as_string()
                    )
        except OSError as error:
            raise BadSettings(
                f"Cannot read {error.filename}, which {UNIT} uses ({error.strerror}). "
                "Run this as root, or name a database in ODDSBOT_DATABASE_URL."
            ) from None
        return settings

    def _all_variables(self) -> dict[str, str]:
        variables = dict(self.variables)
        for path, optional in self.files.items():
            if optional and not path.exists():
                continue
            # To systemd, a semicolon starts a comment too.
            text = re.sub(r"(?m)^[ \t]*;", "#", path.read_text("utf-8", errors="replace"))
            refuse_skipped_lines(path, text)
            values = dotenv_values(stream=StringIO(text), interpolate=False)
            variables |= {name: value for name, value in values.items() if value is not None}
        variables.pop("MPLCONFIGDIR", None)  # or root's files would be left in the unit's cache
        return variables


def find_unit() -> Unit | None:
    """Only if it runs this very program, so that a checkout beside it keeps to its own data."""
    command = ["systemctl", "show", UNIT, f"--property={_PROPERTIES}"]
    try:
        shown = subprocess.run(command, capture_output=True, text=True, timeout=_ASKING_SECONDS)
    except (OSError, subprocess.TimeoutExpired):
        return None
    properties: dict[str, str] = defaultdict(str)
    for line in shown.stdout.splitlines():
        name, _, value = line.partition("=")
        properties[name] += f" {value}"
    program = _PROGRAM.search(properties["ExecStart"])
    if not program or Path(program[1]).resolve() != Path(sys.argv[0]).resolve():
        return None
    assignments = (word.partition("=") for word in shlex.split(properties["Environment"]))
    files = _FILE.findall(properties["EnvironmentFiles"])
    return Unit(
        variables={name: value for name, _, value in assignments},
        files={Path(path): optional == "yes" for path, optional in files},
        folder=Path(properties["WorkingDirectory"].lstrip(" !")).expanduser(),
    )


def hand_back(database_url: str) -> None:
    """The unit's user could not open a database that root has made in its folder."""
    if is_sqlite(database_url):
        database = Path(describe(database_url))
        with suppress(OSError):
            folder = database.parent.stat()
            if database.stat().st_uid == 0:
                os.chown(database, folder.st_uid, folder.st_gid)
