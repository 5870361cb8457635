"""What the loopback stand-ins share."""

import asyncio
import itertools
from collections import defaultdict
from dataclasses import dataclass, field

from aiohttp import web

PATIENCE = 20  # seconds; only a failing test waits this long


@dataclass
class Seen:
    """Something that a user saw the bot do."""

    kind: str  # "message", "edit" or "toast"
    text: str  # as displayed
    buttons: dict = field(default_factory=dict)
    files: dict = field(default_factory=dict)
    audience: int | None = None  # the only user who can see it
    message: dict | None = None
    raw: dict = field(default_factory=dict)


class Refuse(Exception):
    def __init__(self, reason, status=400, **details):
        super().__init__(reason)
        self.status, self.details = status, details


def insist(condition, reason, status=400, **details):
    if not condition:
        raise Refuse(reason, status, **details)


async def fields_and_files(request):
    if request.content_type == "application/json":
        return await request.json(), {}
    form = await request.post()
    uploads = [each for each in form.values() if isinstance(each, web.FileField)]
    files = {each.filename: each.file.read() for each in uploads}
    for each in uploads:
        each.file.close()
    return {name: each for name, each in form.items() if isinstance(each, str)}, files


async def eventually(condition, patience=PATIENCE):
    async with asyncio.timeout(patience):
        while not (result := condition()):  # noqa: ASYNC110
            await asyncio.sleep(0.02)
    return result


class StandIn:
    def __init__(self):
        self.seen = []
        self.refusals = []  # what the real service would have turned down
        self.listening = asyncio.Event()
        self.faults = defaultdict(list)  # call name -> statuses, or "hang", for its next requests
        self.admins = {1}
        self.ids = itertools.count(10_000)
        self.downloads = {}
        self._released = asyncio.Event()
        self._inboxes = defaultdict(asyncio.Queue)

    async def __aenter__(self):
        app = web.Application(client_max_size=60_000_000)
        app.router.add_route("*", "/{path:.*}", self.serve)
        self._runner = web.AppRunner(
            app, access_log=None, shutdown_timeout=0.05, handler_cancellation=True
        )
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    async def fault(self, call):
        """The status that this request is to fail with, if any."""
        status = self.faults[call].pop(0) if self.faults[call] else None
        if status == "hang":
            await self._released.wait()
            return 400
        return status

    async def release_hung_requests(self):
        self._released.set()

    def show(self, seen, *causes):
        self.seen.append(seen)
        for cause in causes:
            if cause in self._inboxes:
                self._inboxes[cause].put_nowait(seen)

    async def caused_by(self, causes, act, patience=PATIENCE):
        """Do `act`, and return the bot's answer, or None if it says nothing for `patience`.

        A toast counts only if no message comes with it.
        """
        inbox, toast = asyncio.Queue(), None
        self._inboxes.update(dict.fromkeys(causes, inbox))
        try:
            await act()
            while (seen := await asyncio.wait_for(inbox.get(), patience)).kind == "toast":
                toast, patience = seen, min(patience, 0.4) if seen.text else patience
        except TimeoutError:
            return toast
        finally:
            for cause in causes:
                self._inboxes.pop(cause, None)
        return seen
