"""A stand-in for openfootball's files."""

import json

from aiohttp import web

from tests.standins.base import StandIn


class Feed(StandIn):
    def __init__(self):
        super().__init__()
        self.files = {}
        self.requests = []
        self.moved_to = None

    @property
    def environment(self):
        return {"ODDSBOT_FEED_URL": self.url}

    def publish(self, year, *scores):
        pairs = [
            ("Arsenal FC", "Chelsea FC"),
            ("Chelsea FC", "Everton FC"),
            ("Everton FC", "Arsenal FC"),
        ]
        games = [
            {"date": f"{year}-09-0{day}", "team1": a, "team2": b}
            for day, (a, b) in enumerate(pairs, 1)
        ]
        for game, score in zip(games, scores, strict=False):
            game["score"] = {"ft": score}
        self.files[f"/{year}-{year - 1999}/en.1.json"] = json.dumps(
            {"name": "Premier League", "matches": games}
        )

    async def serve(self, request):
        self.requests.append(request.path)
        if self.moved_to:
            raise web.HTTPMovedPermanently(self.moved_to + request.path)
        found = self.files.get(request.path, 404)
        return web.Response(status=found) if isinstance(found, int) else web.Response(text=found)
