"""The teams in the best or the worst form."""

from __future__ import annotations

from collections.abc import Sequence

from bot.chat.reply import Reply, Table
from bot.chat.translator import Translator
from bot.features.league.wording.names import name_in_column
from bot.features.league.wording.table import form_text, row_data
from core.league.form import Form
from core.league.state import LeagueState
from core.league.table import FORM_MATCHES

_SHOWN = 6


def ranked(t: Translator, state: LeagueState, forms: Sequence[Form], worst_first: bool) -> Reply:
    """Teams with as many points as the last one shown are shown too."""
    forms = forms[::-1] if worst_first else forms
    data = {"teams": [row_data(one.row) | {"form_points": one.points} for one in forms]}
    if not forms:
        return Reply([t.line("There are no results to tell form from.")], data=data)
    last = forms[:_SHOWN][-1]
    rows = [
        [
            name_in_column(one.row.team, state.teams),
            form_text(t, one.row),
            f"{one.goal_difference:+}",
            str(one.points),
        ]
        for place, one in enumerate(forms)
        if place < _SHOWN or one.points == last.points
    ]
    if worst_first:
        title = t.line("**Form in the last {count} games**, from the worst", count=FORM_MATCHES)
    else:
        title = t.line("**Form in the last {count} games**, from the best", count=FORM_MATCHES)
    header = [t("Team"), t.in_context("column", "Form"), t("GD"), t("Pts")]
    note = t.line("Form ends with the latest game.").as_optional()
    return Reply([title, Table(header, rows, left=(0,)), note], data=data)
