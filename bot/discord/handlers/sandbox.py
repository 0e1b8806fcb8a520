"""/sandbox: playing for everybody on a private copy of the game, by buttons."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from discord import ButtonStyle

from bot.commands.reply import Reply
from bot.commands.sandbox import behind_notice, carry_out, heading, naming, sandboxes_for
from bot.discord.context import InteractionContext
from bot.discord.handlers.orders import show_orders
from bot.discord.labels import typed_line
from bot.discord.markdown import escape, truncate, with_narration
from bot.discord.message import NO_PICTURE, Message, board_picture
from bot.discord.routing import on_button, screen
from bot.discord.views.menus import Chooser, expanded
from bot.discord.views.widgets import Control, button, custom_id
from bot.referee.core.jobs import compute
from bot.referee.core.match import Outdated
from bot.referee.play.orders import Orders
from bot.referee.play.shortlists import shortlist_for
from bot.referee.sandbox.sandbox import Sandbox
from games.refusals import Refusal

OUT_OF_DATE = "That button is from an earlier moment in your sandbox, so nothing was done. This is how it stands."
CLOSED = "That sandbox has been closed, so nothing was done. /sandbox opens a new one."
OWN_MOVES_SHOWN = 300


@screen("sandbox")
async def type_in_sandbox(context: InteractionContext, text: str) -> Reply | None:
    here = await context.match_if_any()
    answer = await carry_out(context, typed_line(here, text) if here else text)
    if isinstance(answer, Reply):
        return answer
    await _show(context, answer)
    return None


async def _show(context: InteractionContext, sandbox: Sandbox, page: int = 0) -> None:
    match, menu, decision, game = sandbox.match, sandbox.menu, sandbox.decision, context.game
    above = [f"**{escape(line)}**" for line in (heading(sandbox), behind_notice(sandbox), sandbox.remark) if line]
    below = [escape(sandbox.wealth)]
    if (own := sandbox.own_turn) and not sandbox.stored.so_far and not naming(context, sandbox):
        does = f"**Queue it** saves this for {escape(own.later)}" if own.later else "**Play it** plays this"
        below.append(f"{does} in the real game: {escape(truncate(own.moves, OWN_MOVES_SHOWN))}")
    picture = await board_picture(match, (menu and menu.picture) or match.picture)
    below += [] if picture else [NO_PICTURE]
    navigation, extras = _buttons(context, sandbox)
    rows = [navigation, extras]
    if decision and menu:
        below += [
            "",
            f"**{escape(match.names[decision.seat])}, {escape(decision.headline)}.** {escape(decision.detail)}",
        ]
        below += map(escape, match.game.briefing(match.view(decision.seat), match.names))
        best, note = await shortlist_for(match, decision.seat, menu)
        below += [escape(note)] if note else []
        typing = escape(f"{context.spell('sandbox', menu.so_far)} …{naming(context, sandbox)}")
        below += [f"**{escape(menu.question)}**", f"-# Or type it: {typing}"]
        tap = partial(custom_id, "sand", game, sandbox.real.id, sandbox.key)
        chooser = Chooser(context.referee, sandbox.real.id, partial(tap, ""), lambda at: tap(f"m{at}", ""), tap)
        harmless = tuple(replace(choice, closes_undo=False) for choice in menu.choices)
        top = await chooser.whole_moves(best)
        rows = await chooser.rows(replace(menu, choices=harmless), navigation, page, extras, top)
    else:
        below += ["", escape(match.waiting_for)]
    picture = [replace(one, name=f"sandbox-{sandbox.key}.png") for one in picture]
    await context.show(Message(with_narration(above, sandbox.narration, below), rows, picture))


def _buttons(context: InteractionContext, sandbox: Sandbox) -> tuple[list[Control], list[Control]]:
    """Return the row of buttons that is always shown, and one for if there is room."""
    game, real, decision = context.game, sandbox.real, sandbox.decision
    details = (real.id, sandbox.key)
    if sandbox.stored.so_far:
        return [button("Back", custom_id("sand", game, *details, 0, ""))], []
    row = [button("Undo", custom_id("sandundo", game, *details))] if sandbox.stored.undos else []
    if decision:
        ways = {"Routine turn": "turn", "Routine round": "round"}
        if sandbox.own and decision.seat not in sandbox.own:
            ways = {"Routine turn": "turn", "Routine until my turn": "others"}
        row += [button(label, custom_id("routine", game, *details, way)) for label, way in ways.items()]
    if (own := sandbox.own_turn) and real.id == game:
        label = "Queue it" if own.later else "Play it"
        row.append(button(label, custom_id("sandreal", game, sandbox.key, real.entry_count), ButtonStyle.success))
    row.append(button("More…", custom_id("run", game, "sandbox", f"board game {real.id}")))
    extras = [button("Back to the game", custom_id("panel", game, None))] if game else []
    if sandbox.is_behind and real.decisions:
        extras.append(button("Begin again from now", custom_id("run", game, "sandbox", f"now game {real.id}")))
    return row, extras


async def _change(
    context: InteractionContext, game: int, key: str, how: Callable[[Sandbox], Sandbox], page: int = 0
) -> None:
    """Change the sandbox that a button was shown with. If that is refused, show it as it is, with the reason."""

    def if_current(sandbox: Sandbox) -> Sandbox:
        try:
            return how(sandbox) if sandbox.key == key else replace(sandbox.showing(""), remark=OUT_OF_DATE)
        except Refusal as refusal:
            return replace(sandbox, remark=context.explain(refusal))

    service = await sandboxes_for(context, str(game))
    if not await service.find():
        raise Outdated(CLOSED)
    await _show(context, await service.change(if_current), page)


@on_button("sand")
async def tap_choice(context: InteractionContext, game: int, key: str, page: str, words: str, *, picked: str) -> None:
    """Go one choice further. Turning to a `page` never plays a move."""
    move = await expanded(context.referee, game, picked or words)
    if page.isdecimal():
        await _change(context, game, key, lambda sandbox: sandbox.showing(move), int(page))
    else:
        await _change(context, game, key, lambda sandbox: sandbox.tapped(move))


@on_button("sandundo")
async def undo(context: InteractionContext, game: int, key: str) -> None:
    await _change(context, game, key, Sandbox.undone)


@on_button("routine")
async def routine(context: InteractionContext, game: int, key: str, words: str) -> None:
    await _change(context, game, key, lambda sandbox: sandbox.routine(words))


@on_button("sandreal")
async def play_or_queue(context: InteractionContext, key: str, at_entry: int) -> Reply | None:
    """Play or queue the caller's own first turn in the real game."""
    real = await context.match()
    sandbox = await (await sandboxes_for(context, str(real.id))).find()
    if not sandbox or await compute(lambda: sandbox.key) != key:
        await _change(context, real.id, key, lambda same: same)
        return None
    try:
        if at_entry != real.entry_count or not (own := await compute(lambda: sandbox.own_turn)):
            raise Outdated("The real game has moved on since that button was shown, so nothing was done.")
        if not own.later:
            return Reply(report=await context.referee.move(context.caller, real.id, own.line, at_entry, was_tried=True))
        report = await Orders(context.referee).queue(context.caller, real.id, own.line)
    except Refusal as refusal:
        return Reply(refusal=refusal, position=True)
    await show_orders(context, remark=report.short_remark)
    return None
