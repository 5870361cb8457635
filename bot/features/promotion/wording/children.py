"""What is said about adding, sharing and reporting for a child."""

from __future__ import annotations

from collections.abc import Sequence

from bot.chat.reply import Block, Json, Line, Reply, joined
from bot.chat.translator import Translator
from bot.chat.wording.general import example, offer
from bot.chat.wording.numbers import percent
from bot.features.promotion.wording import mistakes, phrases
from core.messages import N_
from core.mistakes import Mistake
from core.promotion.children import Child, RoomMistake
from grammar.promotion.names import LONGEST_NAME, SHORTEST_NAME, has_shape_of_name
from grammar.promotion.orders import asks_to_show
from grammar.promotion.spelling import spell_rank
from grammar.vocabulary import VOCABULARIES

_LONGEST_OWNER = 12  # every row of a board is as wide as its widest
_NO_ROOM = {
    RoomMistake.PERSON_IS_FULL: N_(
        "You can add at most {limit} children. For a class, paste a list with `/board add`"
    ),
    RoomMistake.CHAT_IS_FULL: N_("A chat can have at most {limit} children."),
    RoomMistake.BOARD_IS_FULL: N_(
        "A board holds at most {limit} children. Take your earlier rows off with `/board clear`"
    ),
}


def no_room(t: Translator, mistake: Mistake) -> Line:
    return t.line(_NO_ROOM[RoomMistake(mistake.kind)], **mistake.values)


def gone(t: Translator) -> Line:
    return t.line("That child is no longer here.")


def about_nicknames(t: Translator, name: str = "") -> Line:
    """`name` is the one that was refused, if one was found."""
    if has_shape_of_name(name):
        return t.line(
            "“{name}” is a word that I act on, so please pick another nickname.", name=name
        )
    return t.line(
        "Give one nickname of {shortest} to {longest} characters, with no digits, and then the rank.",
        shortest=SHORTEST_NAME,
        longest=LONGEST_NAME,
    )


def with_owner(t: Translator, child: Child) -> str:
    return t("{name} ({owner})", name=child.name, owner=child.owner.name[:_LONGEST_OWNER])


def heading(t: Translator, child: Child) -> Line:
    name = t.line("**{name}**", name=child.name)
    return name if child.rank is None else joined([name, phrases.rank(t, child.rank)])


def how_to_report(t: Translator, child: Child) -> Line:
    return t.line("After each game, tell me like this: `/promote {name} won`", name=child.name)


def how_to_undo(t: Translator, child: Child) -> Line:
    return t.line("To take the last change back: `/promote {name} undo`", name=child.name)


def only_the_owner(t: Translator, child: Child) -> Line:
    return t.line(
        "Only {owner}, who added {name}, can do that.", owner=child.owner.name, name=child.name
    )


def several_shared(t: Translator, name: str) -> Line:
    return t.line(
        "More than one {name} is shared with you. Report with `/promote {name}`", name=name
    )


def neither_child_nor_action(t: Translator, word: str) -> list[Line]:
    if asks_to_show(word):  # such as "help", which the list of actions answers
        return []
    return [t.line("I have no child and no action called “{name}”.", name=word)]


def no_such_action(t: Translator, order: str) -> list[Line]:
    return [
        *neither_child_nor_action(t, order),
        t.line(
            "For a child: add, list, show, rename, undo, share, unshare, remove. See `/help child`"
        ),
    ]


def not_understood(t: Translator, child: Child) -> Line:
    return joined([t("I did not understand that."), how_to_report(t, child)], t.space)


def added(t: Translator, child: Child, namesakes: Sequence[Child], is_private: bool) -> list[Block]:
    lines: list[Block] = [t.line("I am following {child}.", child=heading(t, child))]
    if is_private:
        lines.append(t.line("I keep only the nickname and results, for this chat alone."))
    else:
        lines.append(
            t.line(
                "Everyone in this group can see the nickname and results, so do not use a full name. "
                "I keep nothing else about the child, and show them in no other chat."
            )
        )
    if namesakes:
        message = N_(
            "{owner} has also added a {name}. If that is the same child, remove yours and ask them to share."
        )
        lines.append(t.line(message, owner=namesakes[0].owner.name, name=child.name))
    lines.append(how_to_report(t, child))
    if not is_private:
        lines.append(t.line("To let someone else report: `/child share {name}`", name=child.name))
    return lines


def event_changed(t: Translator, before: Child, after: Child) -> list[Block]:
    """Of a child who was there already, and was given another rank or rule."""
    lines: list[Block] = [t.line("I am following {child}.", child=heading(t, after))]
    if not before.current.record.games:
        return lines
    record = phrases.record(t, before.current.record)
    if after.current.record.games:
        message = N_("The event under way goes on from {record}.")
    else:
        message = N_("{record} is kept as a past event, and the next result starts a new one.")
    return [*lines, t.line(message, record=record), *outcome(t, after), how_to_undo(t, after)]


def past_is_left_out(t: Translator, child: Child) -> list[Line]:
    form = child.form()
    if not form:
        return []
    message = N_("Past events are not in this figure. They suggest about {p} a game.")
    return [t.line(message, p=percent(form.typical, 0)).as_optional()]


def data_of(child: Child) -> Json:
    rank = None if child.rank is None else spell_rank(child.rank, VOCABULARIES["en"])
    return {"name": child.name, "rank": rank}


def listing(t: Translator, children: Sequence[Child], user: str) -> Reply:
    reply = Reply(data={"children": list(map(data_of, children))})
    if not children:
        reply.blocks = [
            t.line("You have no children here yet."),
            example(t, t("/child add Emma 4k")),
        ]
    for child in children:
        pieces: list[Line | str] = [heading(t, child)]
        if child.current.record.games:
            pieces.append(phrases.record(t, child.current.record))
        if child.owner.id != user:
            pieces.append(t("added by {owner}", owner=child.owner.name))
        reply.blocks.append(joined(pieces))
    return reply


def reporters(t: Translator, child: Child) -> Line:
    names = t.comma.join(person.name for person in (child.owner, *child.carers))
    return t.line("Who can report for {name}: {people}", name=child.name, people=names)


def not_shared(t: Translator, child: Child) -> list[Line]:
    return [
        t.line(
            "{name} was added by {owner}, and is not shared with you.",
            name=child.name,
            owner=child.owner.name,
        ),
        t.line("They can share with `/child share {name}`", name=child.name),
    ]


def which_event(t: Translator, child: Child) -> Line:
    return t.line(
        "{name} was last at {record}. Does this start a new event?",
        name=child.name,
        record=phrases.record(t, child.current.record),
    )


def outcome(t: Translator, child: Child) -> list[Line]:
    if child.rank is None:
        return []
    if child.current.ranks_gained:
        rank = phrases.rank(t, child.rank)
        return [t.line("{name} is now **{rank}**.", name=child.name, rank=rank)]
    if child.current.is_over and child.current.plan().event.by_place:
        message = N_("If {name} goes up, give me the new rank after `/child add {name}`")
        return [t.line(message, name=child.name)]
    return []


def impossible(t: Translator, mistake: Mistake, offers: Sequence[str]) -> list[Line]:
    lines = [mistakes.cause(t, mistake)]
    return [*lines, offer(t, offers)] if offers else lines
