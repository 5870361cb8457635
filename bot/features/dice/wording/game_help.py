"""The help pages of the games, written from their declarations."""

from __future__ import annotations

from bot.chat.reply import Reply, Span, Style, command_text, joined, line_of
from bot.chat.translator import Translator
from core.dice.game import Game
from core.games import GAMES
from grammar.dice.parser import parse_notation


def all_games(t: Translator) -> Reply:
    lines = [
        line_of(command_text(f"/roll {game.example}"), " ", t(game.title))
        for game in GAMES.values()
    ]
    return Reply(
        [t.line("**Games**"), *lines, t.line("Each has a page of its own: `/help coc`")],
        data={"games": list(GAMES)},
    )


def one_game(game: Game, t: Translator) -> Reply:
    names = [game.name, *game.aliases, *t.language.vocabulary.words(f"games.names.{game.name}")]
    heading = joined(
        [Span(t(game.title), Style.BOLD), *(Span(name, Style.CODE) for name in names)], " "
    )
    reply = Reply([heading, t.line(game.rules)])
    for example, meaning in game.examples.items():
        reply.blocks.append(line_of(command_text(f"/roll {example}"), " ", t(meaning)))
    odds = command_text(f"/odds {game.example}")
    reply.blocks.append(line_of(odds, " ", t("the chance of each outcome")))
    if outcomes := parse_notation(game.example).questions[0].procedure.outcomes:
        listed = t.comma.join(t(outcome.name) for outcome in outcomes)
        reply.blocks.append(t.line("Outcomes: {names}", names=listed))
    return reply
