"""A throwaway PostgreSQL server."""

import itertools
import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import psycopg


def programs():
    found = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None
    )
    return found and Path(found).resolve().parent


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Server:
    def __init__(self, folder_of_programs):
        self._programs = folder_of_programs
        self._numbers = itertools.count()
        self._port = free_port()
        self._user = "postgres" if os.geteuid() == 0 else None  # it will not run as root

    def __enter__(self):
        self._folder = tempfile.mkdtemp(prefix="oddsbot-postgresql-")
        if self._user:
            shutil.chown(self._folder, self._user)
        self._run(
            "initdb",
            "--auth=trust",
            "--username=oddsbot",
            "--encoding=UTF8",
            "--no-locale",
            "--no-sync",
        )
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self._folder)

    def _run(self, program, *arguments):
        command = [self._programs / program, "-D", self._folder, *arguments]
        subprocess.run(
            command, user=self._user, cwd=self._folder, check=True, stdout=subprocess.DEVNULL
        )

    def start(self):
        self._run(
            "pg_ctl", "start", "-l", "log", "-o", f"-h 127.0.0.1 -p {self._port} -k {self._folder}"
        )

    def stop(self):
        self._run("pg_ctl", "stop", "-m", "immediate")

    def new_database(self):
        root = f"postgresql://oddsbot@127.0.0.1:{self._port}"
        name = f"test{next(self._numbers)}"
        with psycopg.connect(f"{root}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{root}/{name}"
