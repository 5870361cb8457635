"""A throwaway PostgreSQL server, and a PgBouncer in front of it."""

import itertools
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psycopg

# Fewer server connections than the bot has, taken in turn, so that its own keep changing.
_PGBOUNCER = """
[databases]
* = host=127.0.0.1 port={server_port} user=oddsbot
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = 3
server_round_robin = 1
"""


def programs():
    found = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None
    )
    return found and Path(found).resolve().parent


def pgbouncer_program():
    return shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")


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
        self._stalled = []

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
        self.resume()
        self.stop()
        shutil.rmtree(self._folder)

    def _run(self, program, *arguments):
        command = [self._programs / program, "-D", self._folder, *arguments]
        subprocess.run(
            command, user=self._user, cwd=self._folder, check=True, stdout=subprocess.DEVNULL
        )

    def start(self):
        options = f"-F -h 127.0.0.1 -p {self._port} -k {self._folder}"
        self._run("pg_ctl", "start", "-l", "log", "-o", options)

    def stop(self):
        self._run("pg_ctl", "stop", "-m", "immediate")

    def new_database(self, encoding="UTF8", **defaults):
        """`defaults` are settings that its connections start with."""
        root = f"postgresql://oddsbot@127.0.0.1:{self._port}"
        name = f"test{next(self._numbers)}"
        with psycopg.connect(f"{root}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} ENCODING '{encoding}' TEMPLATE template0")
            for setting, value in defaults.items():
                connection.execute(f"ALTER DATABASE {name} SET {setting} = '{value}'")
        return f"{root}/{name}"

    def stall(self, accepting=False):
        """Stop its processes. If it goes on `accepting`, new connections still work. Linux only."""
        postmaster = int(Path(self._folder, "postmaster.pid").read_text().split()[0])
        os.kill(postmaster, signal.SIGSTOP)
        children = Path(f"/proc/{postmaster}/task/{postmaster}/children").read_text().split()
        self._stalled = [postmaster, *map(int, children)]
        for pid in self._stalled:
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGSTOP)
        if accepting:
            os.kill(postmaster, signal.SIGCONT)

    def resume(self):
        while self._stalled:
            with suppress(ProcessLookupError):
                os.kill(self._stalled.pop(), signal.SIGCONT)

    @contextmanager
    def pooled(self, url):
        """Yields that database's address through PgBouncer, in transaction mode."""
        port = free_port()
        settings = Path(self._folder, f"pgbouncer-{port}.ini")
        settings.write_text(_PGBOUNCER.format(server_port=self._port, port=port))
        settings.chmod(0o644)
        pooler = subprocess.Popen([pgbouncer_program(), "-q", settings], user=self._user)
        try:
            _wait_for_port(port)
            yield url.replace(f":{self._port}/", f":{port}/")
        finally:
            pooler.kill()
            pooler.wait()


def _wait_for_port(port):
    for _ in range(500):
        with suppress(ConnectionRefusedError), socket.create_connection(("127.0.0.1", port)):
            return
        time.sleep(0.02)
    raise AssertionError("PgBouncer did not start")
