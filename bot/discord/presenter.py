"""Showing a command's `Reply` as a private message with buttons and menus."""

from discord import ButtonStyle

from bot.commands.reply import Item, Line, Link, Pending, Picker, Reply, Strong, Style, Suggestion, Time
from bot.discord.context import InteractionContext
from bot.discord.markdown import LONGEST_MESSAGE, escape, pages, truncate
from bot.discord.mentions import link, when
from bot.discord.message import NO_PICTURE, Attachment, Message, board_picture
from bot.discord.views import turn_message
from bot.discord.views.menus import shortened
from bot.discord.views.panel import Panel
from bot.discord.views.widgets import MENU_SIZE, ROWS, Control, button, custom_id, in_rows, menu, option
from bot.records import Status
from bot.referee.core import history
from bot.referee.core.match import Outdated
from bot.referee.core.referee import NeedsConsent
from bot.referee.play.orders import Orders
from games.refusals import Refusal

LONGEST_ITEM = LONGEST_MESSAGE - 20  # leaves room for its number and markup
STYLES = {Style.TEXT: "{}", Style.STRESS: "**{}**", Style.QUOTE: "> {}", Style.SMALL: "-# {}"}


async def present(context: InteractionContext, reply: Reply, *extra: Control, heading: str = "") -> None:
    """Show a reply, with any `extra` buttons and a `heading` in Discord's markup. One about play becomes the panel."""
    lines = [heading] if heading else []
    lines += (_markup(line, block.style) for block in reply.blocks for line in block.lines)
    if reply.report or reply.position:
        await context.show(await _position(context, reply), *map(Message, pages(lines)))
        return
    if reply.refusal:
        lines.insert(0, escape(context.explain(reply.refusal)))
    attachments = await board_picture(*reply.picture) if reply.picture else []
    if reply.picture and not attachments:
        lines.append(NO_PICTURE)
    attachments += (Attachment(name, content) for name, content in reply.files.items())
    buttons = [await _button(context, one, "open" if one.beside else "run") for one in reply.suggestions]
    if reply.confirmation:
        buttons.append(await _button(context, reply.confirmation, "sure", ButtonStyle.danger))
    if reply.pending:
        buttons += _confirm_buttons(reply.pending)
    button_rows = in_rows([*buttons, *extra])[:ROWS]
    menus = [[select] for at, one in enumerate(reply.pickers) for select in _selects(context, one, at)]
    first, *more = pages(lines) or ["Done."]
    rows = [*menus[: ROWS - len(button_rows)], *button_rows]
    await context.show(Message(first, rows, attachments), *map(Message, more))


async def _position(context: InteractionContext, reply: Reply) -> Message:
    if report := reply.report:
        plan = await Orders(context.referee).suggestion(context.caller, report)
        return await Panel(context.referee, report.match, context.caller, plan=plan).message(
            report.remark, report.narration
        )
    if reply.refusal:
        return await _panel_after(context, reply.refusal)
    match = await context.match()
    narration = await history.since_last_move(context.referee.database, match, match.seats_of(context.caller))
    return await turn_message.state_of_play(match, narration, context.referee.now())


async def _panel_after(context: InteractionContext, refusal: Refusal) -> Message:
    """Return the panel with a refusal at its head. For somebody who has no panel, raise the refusal."""
    match = await context.match()
    if match.status != Status.PLAYING or not match.seats_of(context.caller):
        raise refusal
    needs_consent = isinstance(refusal, NeedsConsent)
    panel = Panel(context.referee, match, context.caller, may_ask_for_undo=needs_consent, after_refusal=True)
    return await panel.message(context.explain(refusal), None if isinstance(refusal, Outdated) else [])


def _markup(line: Line, style: Style) -> str:
    if isinstance(line, Item):
        text = truncate(escape(line.text), LONGEST_ITEM)
        return f"`{line.number}` ~~{text}~~" if line.struck else f"`{line.number}` {text}"
    return STYLES[style].format("".join(map(_span, line if isinstance(line, tuple) else [line])))


def _span(span: str | Time | Link) -> str:
    if isinstance(span, Link):
        return f" in {link(span.table)}"
    if isinstance(span, Time):
        return when(span.moment)
    return f"**{escape(span)}**" if isinstance(span, Strong) else escape(span)


async def _button(
    context: InteractionContext, suggestion: Suggestion, action: str, style: ButtonStyle = ButtonStyle.secondary
) -> Control:
    game, name = context.game, suggestion.command
    words = suggestion.button_words or suggestion.words
    words = await shortened(context.referee, game, words, custom_id(action, game, name, ""))
    return button(suggestion.label, custom_id(action, game, name, words), style)


def _selects(context: InteractionContext, picker: Picker, number: int) -> list[Control]:
    selects = []
    for at in range(0, len(picker.options), MENU_SIZE):
        part = picker.options[at : at + MENU_SIZE]
        label = picker.label if part == picker.options else f"{part[0].label} … {part[-1].label}"
        action = custom_id("choose", context.game, picker.command, f"{number}.{at}")
        selects.append(menu(label, action, [option(*one) for one in part]))
    return selects


def _confirm_buttons(pending: Pending) -> list[Control]:
    number = pending.question.id
    if pending.is_campaign:
        return [button("Confirm", custom_id("story", 0, number), ButtonStyle.danger)]
    rewinds = {"reshuffle": "Rewind and reshuffle", "": "Rewind, same cards"}
    labels = rewinds if pending.question.may_reshuffle else {"": "Confirm"}
    return [button(label, custom_id("confirm", 0, number, how), ButtonStyle.danger) for how, label in labels.items()]
