"""The one button that offers to save a player's next visit, on the panel that follows their turn."""

from dataclasses import replace

from discord import ButtonStyle

from bot.discord.message import Message
from bot.discord.views.menus import WHOLE
from bot.discord.views.widgets import ROWS, Control, CustomId, button, custom_id
from bot.referee.core.match import Match
from games.orders import Plan


def with_plan(panel: Message, match: Match, seat: int, plan: Plan) -> Message:
    """Return the panel with the plan's button at its head, in place of the orders that it usually offers."""
    rows = list(filter(None, ([one for one in row if not _gives_an_order(one)] for row in panel.rows)))
    return replace(panel, rows=[[_button(match, seat, plan)], *rows]) if len(rows) < ROWS else panel


def _gives_an_order(control: Control) -> bool:
    tap = CustomId.read(control.custom_id or "")
    return tap is not None and tap.action == "order"


def _button(match: Match, seat: int, plan: Plan) -> Control:
    label, action = {
        "orders": (f"Order: {plan.label}", custom_id("order", match.id, seat, match.stage, WHOLE, plan.words)),
        "queue": (plan.label, custom_id("run", match.id, "queue", plan.words)),
        "try": (plan.label, custom_id("tryturn", match.id, seat, plan.words)),
    }[plan.command]
    return button(label, action, ButtonStyle.success)
