"""Real proxy programs on loopback, and a throwaway certificate authority."""

import asyncio
import os
import shutil
import ssl
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import pytest
import trustme

from tests.standins.base import PATIENCE
from tests.standins.postgresql import free_port

PASSWORD = "hunter2-of-the-proxy"
_PROGRAMS = {"http": "tinyproxy", "socks5": "microsocks"}


@dataclass
class RunningProxy:
    scheme: str
    port: int
    log_file: Path

    def url(self, password=None):
        login = f"ana:{password}@" if password else ""
        return f"{self.scheme}://{login}127.0.0.1:{self.port}"

    @property
    def log(self):
        return self.log_file.read_text()

    def carried(self, standin):
        """How many times its log names the stand-in."""
        return self.log.count(standin.url.partition("//")[2])


@asynccontextmanager
async def proxying(folder, scheme, password=None, rules=()):
    """`rules` are more lines for tinyproxy's settings."""
    program = _PROGRAMS[scheme]
    if not shutil.which(program):
        assert not os.environ.get("REQUIRE_PROXIES"), f"{program} was required"
        pytest.skip(f"{program} is not installed")
    port = free_port()
    if scheme == "http":
        lines = [f"Port {port}", "Listen 127.0.0.1", "LogLevel Connect", *rules]
        if password:
            lines.append(f"BasicAuth ana {password}")
        (folder / "tinyproxy.conf").write_text("\n".join(lines) + "\n")
        arguments = ["-d", "-c", folder / "tinyproxy.conf"]
    else:
        arguments = ["-i", "127.0.0.1", "-p", str(port)]
        if password:
            arguments += ["-u", "ana", "-P", password]
    log_file = folder / f"{program}-{port}.log"
    with log_file.open("w") as log:
        process = await asyncio.create_subprocess_exec(program, *arguments, stdout=log, stderr=log)
    try:
        await _until_listening(port)
        yield RunningProxy(scheme, port, log_file)
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()


async def _until_listening(port):
    async with asyncio.timeout(PATIENCE):
        while True:
            with suppress(ConnectionRefusedError):
                _, writer = await asyncio.open_connection("127.0.0.1", port)
                writer.close()
                return
            await asyncio.sleep(0.02)


class Authority:
    def __init__(self, folder):
        authority = trustme.CA()
        self.root_file = folder / "root.pem"
        authority.cert_pem.write_to_path(self.root_file)
        self.server_context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        authority.issue_cert("127.0.0.1", "localhost").configure_cert(self.server_context)

    def securing(self, standin):
        standin.tls = self.server_context
        return standin
