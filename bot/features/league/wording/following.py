"""What a chat follows, and why it cannot."""

from __future__ import annotations

from collections.abc import Sequence
from zoneinfo import ZoneInfo

from babel.dates import get_day_names

from bot.chat.obstacles import Obstacle
from bot.chat.reply import Line, Refused, Reply, stretch
from bot.chat.translator import Translator
from bot.chat.wording.general import offer
from bot.chat.wording.times import local_time, zone_text
from bot.features.league.stored import Listing
from bot.features.league.wording.leagues import name_of, names
from core.league.names import short_name
from core.league.weekly import Weekly


def following(
    t: Translator,
    listing: Listing,
    teams: Sequence[str],
    weekly: Weekly | None,
    zone: ZoneInfo,
    now: int,
) -> Reply:
    league = name_of(t, listing)
    if teams:
        said = t.line("Following **{teams}** in {league}.", teams=_listed(t, teams), league=league)
    else:
        said = t.line("Following all of **{league}**.", league=league)
    lines = [said, *(_weekly(t, weekly, zone, now) if weekly else _each_round(t))]
    lines.append(t.line("No new results, no post. To stop: `/league unfollow`"))
    data = {
        "following": True,
        "teams": list(teams),
        "weekday": weekly.weekday if weekly else None,
        "time": f"{weekly.time:%H:%M}" if weekly else None,
        "timezone": zone.key,
    }
    return Reply([*lines], data=data)


def _listed(t: Translator, teams: Sequence[str]) -> str:
    return t.comma.join(map(short_name, teams))


def _each_round(t: Translator) -> list[Line]:
    return [
        t.line(
            "A few minutes after each round's results are in, I will post them here, with the change in the odds and the next games that matter."
        ),
        t.line("For one post a week instead: `/league follow Monday 18:00`"),
    ]


def _weekly(t: Translator, weekly: Weekly, zone: ZoneInfo, now: int) -> list[Line]:
    next_post = weekly.next_after(now, zone)
    return [
        t.line(
            "Every {day} at {time}, {zone}, I will post the results here, with the change in the odds and the next games that matter.",
            day=get_day_names("wide", locale=t.language.locale)[weekly.weekday],
            time=f"{weekly.time:%H:%M}",
            zone=zone_text(zone, next_post),
        ),
        t.line(
            "Next: {time}. For another time zone: `/settings timezone`",
            time=local_time(zone, next_post),
        ),
    ]


def paused(t: Translator) -> Line:
    return t.line("Posts wait while the league is set to an earlier day: `/league asof now`")


def cannot_post(t: Translator, obstacle: Obstacle) -> Line:
    if obstacle is Obstacle.NOT_A_MEMBER:
        return t.line(
            "I cannot post here unasked, because I am only on someone's account. Follow the league in a server that has added me."
        )
    if obstacle is Obstacle.NO_PERMISSION:
        return t.line(
            "I cannot post in this channel. Give me View Channel and Send Messages, or in a thread Send Messages in Threads, and ask again."
        )
    return t.line(
        "I cannot post here unasked. Follow the league in a Discord server, or in a Telegram group or private chat. Here, ask `/league odds`"
    )


def which_time(t: Translator, subject: str) -> list[Line]:
    start = f"/league follow {subject}".strip()
    return [
        t.line(
            "I post after each round, or once a week. For that, end with one day and a time. Its zone is set by `/settings timezone`"
        ),
        offer(t, [f"{start} Monday 18:00", f"{start} after each round"]),
    ]


def too_many_teams(t: Translator, limit: int) -> Line:
    return t.line(
        "A chat can follow {limit} teams of a league. Drop one with `/league unfollow` and its name, or use `/league follow all`",
        limit=limit,
    )


def nothing_followed(t: Translator) -> Line:
    return t.line("Nothing is followed here, so there are no posts to stop.")


def how_to_follow(t: Translator) -> Line:
    return t.line("Nothing is followed here. An admin can start posts with `/league follow`")


def not_followed(t: Translator, name: str, teams: Sequence[str]) -> Line:
    return t.line(
        "“{name}” is not one of the teams followed here: {teams}. To stop every post: `/league unfollow all`",
        name=stretch(name),
        teams=_listed(t, teams) or t("the whole league"),
    )


def which_to_stop(t: Translator, followed: Sequence[Listing]) -> Refused:
    offers = [f"/league unfollow {name_of(t, listing)}" for listing in followed[:3]]
    offers.append("/league unfollow all")
    said = t.line("Stop which posts? Followed here: {leagues}.", leagues=names(t, followed) or "–")
    return Refused(said, offer(t, offers), offers=offers)


def stopped(t: Translator, listings: Sequence[Listing]) -> Reply:
    said = no_more_posts(t, listings) if listings else nothing_followed(t)
    return Reply([said], data={"following": False})


def no_more_posts(t: Translator, listings: Sequence[Listing]) -> Line:
    return t.line("I will post no more about {leagues}.", leagues=names(t, listings))
