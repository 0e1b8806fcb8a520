"""The guided games. Each button names its game and step, so nothing is stored and they work after a restart."""

from functools import partial

from discord import ButtonStyle

from bot.discord.context import InteractionContext
from bot.discord.markdown import escape, with_narration
from bot.discord.message import NO_PICTURE, Message, board_picture, picture_name
from bot.discord.routing import on_button
from bot.discord.views import widgets
from bot.discord.views.menus import Chooser, expanded
from bot.discord.views.shortcuts import shortcut_row
from bot.discord.views.widgets import ROWS, Control, CustomId, button, custom_id, option
from bot.referee.core.jobs import compute
from bot.referee.core.match import Match
from bot.referee.play.guided_games import as_match, guided_game, taught_games
from games.interface import Menu, Subject
from games.refusals import Refusal
from games.tutorial import LEARNER, GuidedGame

ABOUT_SHORTCUTS = (
    "The top row of buttons has shortcuts. Each goes to a city by the quickest way, and some treat there too."
)


def start_buttons() -> list[Control]:
    return [
        button(f"Guided game: {game.title}", custom_id("lesson", 0, game.name, 0), ButtonStyle.success)
        for game in taught_games()
    ]


@on_button("lesson")
async def open_step(context: InteractionContext, name: str, number: int) -> None:
    await _show(context, guided_game(name, number))


@on_button("lessonmap")
async def show_whole_map(context: InteractionContext, name: str, number: int) -> None:
    await _show(context, guided_game(name, number), whole_map=True)


@on_button("lessons")
async def pick_lesson(context: InteractionContext, name: str, *, picked: str) -> None:
    await open_step(context, name, int(picked) if picked.isdecimal() else 0)


@on_button("lessonmove")
async def tap_choice(context: InteractionContext, name: str, number: int, words: str, *, picked: str) -> None:
    """Go one choice further, and judge the move if that completes it."""
    guided = guided_game(name, number)
    try:
        move = await expanded(context.referee, 0, picked or words)
        if ";" not in move and (menu := await compute(guided.menu, move)):  # a shortcut's several moves are whole
            await _show(context, guided, menu)
        else:
            await _show(context, await compute(guided.after, move), since=number)
    except Refusal as refusal:
        await _show(context, guided, remark=context.explain(refusal))


@on_button("lessonpage")
async def turn_page(context: InteractionContext, name: str, number: int, page: int, so_far: str) -> None:
    guided = guided_game(name, number)
    await _show(context, guided, await compute(guided.menu, so_far), page=page)


async def _show(
    context: InteractionContext,
    guided: GuidedGame,
    menu: Menu | None = None,
    *,
    since: int | None = None,
    remark: str = "",
    page: int = 0,
    whole_map: bool = False,
) -> None:
    """Show a step with its first menu, or with the `menu` of a half-made move. By default it tells the step before."""
    match, step = await compute(as_match, guided), guided.step
    narration = guided.narration(max(0, guided.number - 1) if since is None else since)
    below = [escape(step.text if step else guided.tutorial.closing)]
    shortcuts, close_up = await compute(_shortcuts, guided, match)
    if step and step.seat == LEARNER:
        below += [] if guided.number or menu else [ABOUT_SHORTCUTS]
        below += [f"-# {escape(line)}" for line in guided.briefing()]
    if remark:
        below.append(f"\n{escape(remark)}")
    if step:
        below.append(f"**{escape(step.task)}**")
    if menu:
        below.append(escape(menu.question))
    if whole_map or (step and step.whole_map) or (menu and menu.ranked):
        close_up = ""
    subject = (menu and menu.picture) or close_up or match.picture
    picture = None if context.already_shows(picture_name(match, subject)) else await board_picture(match, subject)
    if picture == []:
        below.append(NO_PICTURE)
    content = with_narration([f"**{escape(guided.heading)}**"], narration, below)
    await context.show(Message(content, await _controls(context, guided, menu, page, shortcuts), picture))


def _shortcuts(guided: GuidedGame, match: Match) -> tuple[list[Control], Subject]:
    """Return the top row and the close-up that a real game's panel would have."""
    name, number = guided.game.name, guided.number
    if not guided.step:
        return [], ""
    return shortcut_row(
        match,
        LEARNER,
        lambda _action, _seat, move: custom_id("lessonmove", 0, name, number, move),
        custom_id("lessonmap", 0, name, number),
    )


async def _controls(
    context: InteractionContext, guided: GuidedGame, menu: Menu | None, page: int, shortcuts: list[Control]
) -> list[list[Control]]:
    name, number, step = guided.game.name, guided.number, guided.step
    going_to = partial(custom_id, "lesson", 0, name)
    lessons = [option(title, str(first)) for title, first in guided.lessons.items()]
    jump = [widgets.menu("Go to another lesson", custom_id("lessons", 0, name), lessons)]
    if not step:
        play = [button("Start a real game", custom_id("begin"), ButtonStyle.success)] if context.community else []
        return [[*play, button("Back to the guide", custom_id("run", 0, "learn", ""))], jump]
    if step.seat != LEARNER:
        return [[button("Next", going_to(number + 1), ButtonStyle.primary)], jump]

    def choosing(words: object) -> CustomId:
        return custom_id("lessonmove", 0, name, number, words)

    chooser = Chooser(context.referee, 0, choosing, choosing, partial(custom_id, "lessonpage", 0, name, number))
    if menu:
        return await chooser.rows(menu, [button("Back", going_to(number))], page)
    first = await compute(guided.menu)
    assert first
    rows = [
        row for row in await chooser.rows(first, [button("Do it for me", going_to(number + 1))], top=shortcuts) if row
    ]
    return [*rows, jump][:ROWS]
