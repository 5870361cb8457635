"""Discord on loopback: a gateway that sends interactions, and the REST calls that answer them."""

import json
import re
import time
from dataclasses import dataclass

from aiohttp import web

from tests.standins.base import PATIENCE, Refuse, Seen, StandIn, fields_and_files, insist

TOKEN = "MTAw.stand-in.discord-secret"
APPLICATION_ID = "100"
GUILD = 7 << 22
CHANNEL = 500
EPHEMERAL = 1 << 6
MANAGE_SERVER = 1 << 5
FILE_LIMIT = 10 * 2**20


def account(number):
    return {"id": str(number), "username": f"User{number}", "discriminator": "0", "avatar": None}


def displayed(content):
    """What is left once escapes, bold and code have been read. Strike-outs keep their marks."""
    markup = r"```\n(.*?)\n```|`([^`]+)`|\\(.)|\*\*"
    return re.sub(
        markup,
        lambda found: found[found.lastindex] if found.lastindex else "",
        content,
        flags=re.DOTALL,
    )


def json_response(body, status=200, **headers):
    return web.Response(
        body=json.dumps(body).encode(),
        status=status,
        headers={"Content-Type": "application/json", **headers},
    )


@dataclass
class Pending:
    user: int
    original: dict | None
    started: float
    answered: bool = False
    thinking: bool = False


class Discord(StandIn):
    name = "discord"

    def __init__(self, shards=1):
        super().__init__()
        self.shards = shards
        self.sockets = {}
        self.commands = []
        self.uploads_of_commands = 0
        self.intents = None
        self.pending = {}

    @property
    def environment(self):
        return {"DISCORD_TOKEN": TOKEN, "DISCORD_API_URL": f"{self.url}/api/v10"}

    async def say(self, text, *, file=None, kind=2, **how):
        name, _, rest = text.removeprefix("/").partition(" ")
        (command,) = (command for command in self.commands if command["name"] == name)
        options = {option["type"]: option for option in reversed(command.get("options", []))}
        data = {"id": "1", "name": name, "type": 1, "options": []}
        if rest or kind == 4:
            assert len(rest) <= options[3]["max_length"]
            data["options"].append(
                {"name": options[3]["name"], "type": 3, "value": rest, "focused": kind == 4}
            )
        if file:
            key = str(next(self.ids))
            self.downloads[key] = file[1]
            url = f"{self.url}/files/{key}"
            data["options"].append({"name": options[11]["name"], "type": 11, "value": key})
            attachment = {
                "id": key,
                "filename": file[0],
                "size": len(file[1]),
                "url": url,
                "proxy_url": url,
            }
            data["resolved"] = {"attachments": {key: attachment}}
        return await self.interact(kind, data, **how)

    async def complete(self, text, **how):
        offered = await self.say(text, kind=4, **how)
        return [choice["value"] for choice in offered.raw["choices"]]

    async def press(self, seen, label, **how):
        data = {"component_type": 2, "custom_id": seen.buttons[label]}
        return await self.interact(3, data, message=seen.message, **how)

    async def interact(
        self,
        kind,
        data,
        *,
        user=1,
        private=False,
        language="en-US",
        guild=GUILD,
        channel=CHANNEL,
        message=None,
        patience=PATIENCE,
    ):
        token = f"aW50ZXJhY3Rpb246{next(self.ids)}"
        event = {"id": token[16:], "token": token, "type": kind, "data": data, "version": 1}
        event |= {"application_id": APPLICATION_ID, "attachment_size_limit": FILE_LIMIT}
        event |= {
            "locale": "zh-CN" if language == "zh" else language,
            "authorizing_integration_owners": {},
        }
        if private:
            event |= {
                "user": account(user),
                "channel": {"id": str(user), "type": 1, "recipients": []},
            }
        else:
            member = {"user": account(user), "roles": [], "flags": 0}
            permissions = MANAGE_SERVER if user in self.admins else 0
            event["member"] = member | {"permissions": str(permissions)}
            event |= {
                "guild_id": str(guild),
                "channel": {"id": str(channel), "type": 0, "name": "table", "position": 0},
            }
        if message:
            event["message"] = message
        self.pending[token] = Pending(user, message, time.monotonic())
        self.last_event = event
        shard = 0 if private else (guild >> 22) % self.shards
        return await self.caused_by([token], lambda: self.dispatch(shard, event), patience)

    async def redeliver(self):
        await self.dispatch(0, self.last_event)

    async def dispatch(self, shard, event, name="INTERACTION_CREATE"):
        await self.sockets[shard].send_json({"op": 0, "s": next(self.ids), "t": name, "d": event})

    async def drop_gateway(self):
        self.listening.clear()
        for shard in list(self.sockets):
            await self.sockets.pop(shard).close(code=4000)

    async def gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 45_000}})
        async for frame in socket:
            match frame.json():
                case {"op": 1}:
                    await socket.send_json({"op": 11})
                case {"op": 6}:
                    # Sessions are never resumable, which sends the bot to its default gateway.
                    await socket.send_json({"op": 9, "d": False})
                case {"op": 2, "d": {"shard": [shard, count], "intents": intents}}:
                    self.intents = intents
                    assert count == self.shards
                    self.sockets[shard] = socket
                    ready = {"user": account(APPLICATION_ID), "guilds": [], "shard": [shard, count]}
                    ready |= {
                        "session_id": "s",
                        "resume_gateway_url": self.url.replace("http", "ws"),
                    }
                    await self.dispatch(
                        shard, ready | {"application": {"id": APPLICATION_ID, "flags": 0}}, "READY"
                    )
                    self.listening.set()
        return socket

    async def serve(self, request):
        path = request.path.removeprefix("/api/v10").strip("/").split("/")
        if path == [""]:
            return await self.gateway(request)
        if path[0] == "files":
            return web.Response(body=self.downloads[path[1]])
        body, files = await fields_and_files(request)
        body = json.loads(body["payload_json"]) if "payload_json" in body else body
        if status := await self.fault(path[-1]):
            return json_response(
                {"message": "fault", "code": 0, "retry_after": 0.2}, status, Via="1.1 google"
            )
        try:
            authorised = request.headers.get("Authorization") == f"Bot {TOKEN}"
            insist(authorised or path[0] in ("interactions", "webhooks"), "Unauthorized", 401)
            return json_response(self.answer(request.method, path, body, files))
        except Refuse as refusal:
            self.refusals.append(f"{path[0]}: {refusal}")
            return json_response(
                {"message": str(refusal), "code": 0} | refusal.details, refusal.status
            )

    def answer(self, method, path, body, files):
        match method, *path:
            case "GET", "users", "@me":
                return account(APPLICATION_ID)
            case "GET", "oauth2", *_:
                about = {
                    "id": APPLICATION_ID,
                    "name": "Oddsbot",
                    "description": "",
                    "icon": None,
                    "verify_key": "",
                }
                return about | {
                    "bot_public": True,
                    "bot_require_code_grant": False,
                    "owner": account(1),
                }
            case "GET", "gateway", "bot":
                return {
                    "url": self.url.replace("http", "ws"),
                    "shards": self.shards,
                    "session_start_limit": {},
                }
            case "GET", "applications", _, "commands":
                return self.commands
            case "PUT", "applications", _, "commands":
                insist(
                    len({command["name"] for command in body}) == len(body) <= 100, "command names"
                )
                for command in body:
                    check_command(command)
                self.commands = [
                    command | {"id": "1", "application_id": APPLICATION_ID} for command in body
                ]
                self.uploads_of_commands += 1
                return self.commands
            case "POST", "interactions", _, token, "callback":
                return self.first_response(token, body["type"], body.get("data") or {}, files)
            case "POST" | "PATCH" | "DELETE", "webhooks", _, token, *_:
                pending = self.pending.get(token)
                insist(pending and pending.answered, "Unknown Webhook", 404, code=10015)
                if method == "DELETE":
                    return {}
                replaces = method == "PATCH" or pending.thinking
                return self.write(token, body, files, pending.original if replaces else None)
        raise Refuse("no such route", 404)

    def first_response(self, token, kind, data, files):
        pending = self.pending[token]
        insist(not pending.answered, "already acknowledged", code=40060)
        insist(time.monotonic() - pending.started <= 3, "Unknown interaction", 404, code=10062)
        if kind in (4, 7):
            pending.original = self.write(
                token, data, files, pending.original if kind == 7 else None
            )
        elif kind == 5:
            pending.original = self.blank(data)
            pending.thinking = True
        elif kind == 8:
            insist(len(data["choices"]) <= 25, "too many choices")
            for choice in data["choices"]:
                insist(0 < len(choice["name"]) <= 100 and len(choice["value"]) <= 100, "choice")
            self.show(Seen("choices", "", raw=data), token)
        pending.answered = True
        return {"interaction": {"id": token[16:]}}

    def blank(self, data):
        message = {
            "id": str(next(self.ids)),
            "channel_id": str(CHANNEL),
            "type": 0,
            "author": account(APPLICATION_ID),
        }
        return message | {"content": "", "components": [], "flags": data.get("flags") or 0}

    def write(self, token, data, files, old):
        pending = self.pending[token]
        message = (old or self.blank(data)) | {
            key: data[key] for key in ("content", "components") if key in data
        }
        rows = [row["components"] for row in message["components"]]
        buttons = [button for row in rows for button in row]
        insist(message["content"] or files, "empty message", code=50006)
        insist(len(message["content"]) <= 2000, "content too long", code=50035)
        insist(
            len(rows) <= 5 and all(1 <= len(row) <= 5 for row in rows), "button layout", code=50035
        )
        for button in buttons:
            insist(len(button["custom_id"]) <= 100 and len(button["label"]) <= 80, "button")
        distinct_ids = {button["custom_id"] for button in buttons}
        insist(len(distinct_ids) == len(buttons), "repeated custom_id")
        insist(
            len(files) <= 10 and all(len(content) <= FILE_LIMIT for content in files.values()),
            "files",
            413,
        )
        insist(data.get("allowed_mentions") == {"parse": []}, "this message could ping")
        seen = Seen(
            kind="edit" if old and not pending.thinking else "message",
            text=displayed(message["content"]),
            buttons={button["label"]: button["custom_id"] for button in buttons},
            files=files,
            audience=pending.user if message["flags"] & EPHEMERAL else None,
            message=message,
            raw=data,
        )
        pending.thinking = False
        self.show(seen, token)
        return message


def check_command(command):
    for part in (command, *command.get("options", [])):
        for name in (part["name"], *part.get("name_localizations", {}).values()):
            insist(re.fullmatch(r"[\w-]{1,32}", name) and name == name.lower(), f"name {name}")
        for text in (part["description"], *part.get("description_localizations", {}).values()):
            insist(0 < len(text) <= 100, f"description of {part['name']}")
        insist(part.get("max_length", 1) <= 6000, "max_length")
