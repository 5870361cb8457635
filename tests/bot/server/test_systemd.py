"""Commands typed in a shell, beside the unit in deploy/. Only `systemctl show` is imitated."""

import os
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.standins.process import ODDSBOT, run

UNIT = Path(__file__).parents[3] / "deploy/oddsbot.service"
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="systemd is Linux's")


class Host:
    def __init__(self, folder):
        self.folder = folder
        self.state = folder / "state"
        self.env_file = folder / "oddsbot.env"
        self.state.mkdir()
        self.env_file.write_text("; a comment, to systemd\nTELEGRAM_TOKEN=1:of-the-unit\n")

    def install(self, program=ODDSBOT):
        text = UNIT.read_text().replace("/var/lib/oddsbot", str(self.state))
        text = text.replace("/etc/oddsbot.env", str(self.env_file))

        def values(key):
            lines = (line.partition("=") for line in text.splitlines())
            return " ".join(value for name, _, value in lines if name == key)

        shown = [
            f"ExecStart={{ path={program} ; argv[]={program} serve ; ignore_errors=no }}",
            f"Environment={values('Environment')}",
            f"EnvironmentFiles={values('EnvironmentFile')} (ignore_errors=no)",
            f"WorkingDirectory={values('WorkingDirectory')}",
        ]
        systemctl = self.folder / "systemctl"
        systemctl.write_text("\n".join(["#!/bin/sh", "cat <<'END'", *shown, "END", ""]))
        systemctl.chmod(0o755)

    def shell(self, *arguments, **settings):
        path = f"{self.folder}{os.pathsep}{os.environ['PATH']}"
        return run(self.folder, *arguments, **{"ODDSBOT_DATABASE_URL": "", "PATH": path} | settings)

    def save_macro(self, database):
        run(self.folder, "ask", "macro save axe d12", ODDSBOT_DATABASE_URL=f"sqlite:///{database}")


@pytest.fixture
def host(tmp_path):
    host = Host(tmp_path)
    host.install()
    return host


def macros_in(database):
    with closing(sqlite3.connect(database)) as connection:
        return connection.execute("SELECT count(*) FROM macros").fetchone()[0]


def test_backup_and_restore_use_the_units_database(host):
    database = host.state / "oddsbot.db"
    host.save_macro(database)
    assert str(database) in host.shell("backup", "saved").stderr
    assert macros_in(host.folder / "saved") == 1
    database.unlink()
    if os.geteuid() == 0:
        os.chown(host.state, 61234, 61234)  # as systemd gives it to the unit's own user
    assert host.shell("restore", "saved").returncode == 0
    assert macros_in(database) == 1
    assert database.stat().st_uid == host.state.stat().st_uid


def test_its_file_overrides_the_unit_and_is_read_from_its_folder(host):
    with host.env_file.open("a") as file:
        file.write("ODDSBOT_DATABASE_URL='sqlite:///club.db'\n")
    said = host.shell("doctor").stdout
    assert f"Database: {host.state}/club.db" in said
    assert "TELEGRAM_TOKEN is not set" not in said


def test_a_database_named_in_the_shell_comes_first(host):
    done = host.shell("backup", "saved", ODDSBOT_DATABASE_URL="sqlite:///mine.db")
    assert f"no database at {host.folder}/mine.db" in done.stderr


def test_another_installation_keeps_to_its_own_database(host):
    host.install(program="/opt/elsewhere/bin/oddsbot")
    assert f"no database at {host.folder}/oddsbot/oddsbot.db" in host.shell("backup", "x").stderr


def test_settings_that_cannot_be_read_are_not_guessed(host):
    host.env_file.unlink()
    done = host.shell("backup", "saved")
    assert done.returncode == 2
    assert f"Cannot read {host.env_file}" in done.stderr
