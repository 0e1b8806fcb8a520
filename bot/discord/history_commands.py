"""The slash commands for looking at games, past or present, and their autocomplete."""

from collections.abc import Callable
from functools import partial
from typing import Any

from discord import Interaction, User
from discord.app_commands import Range, autocomplete, describe

from bot.commands import history
from bot.commands.reply import Reply
from bot.commands.stats import show_stats
from bot.discord.autocomplete import Suggestions, suggesting
from bot.discord.context import InteractionContext, Services
from bot.discord.dispatch import handle
from bot.discord.labels import seat_label, seat_named, typed_line
from bot.discord.mentions import to_account_id
from bot.discord.routing import run_command
from bot.referee.core.jobs import compute
from bot.referee.core.match import Match
from bot.referee.core.referee import true_randomness
from bot.referee.core.update import MatchUpdate
from bot.referee.past.games import played_lately
from bot.referee.past.timeline import load_timeline
from bot.referee.play.autocomplete import completions, with_note
from bot.referee.play.typed_moves import LONGEST_LINE
from bot.referee.sandbox.playing import awaited, require_open_game
from bot.referee.sandbox.service import Sandboxes
from games.interface import Choice, seat_word
from games.refusals import Refusal
from games.text import listed, one_line
from games.vocabulary import squashed
from renderer.registry import RENDERERS

Words = Range[str, 1, 200]
WHICH_GAME = "A game's number. By default, the last one played here"


def add_history_commands(slash: Callable[..., Callable[[Any], Any]], services: Services) -> None:
    answer, offering = partial(handle, services), partial(suggesting, services)

    @slash("board")
    @describe(
        show="Which picture, in a game that has several",
        at="As it was after this move in /log, or as this round began",
        text="As text instead of a picture",
        game=WHICH_GAME,
    )
    @autocomplete(show=offering(_subjects), at=offering(_rounds), game=offering(_games))
    async def board(
        interaction: Interaction, show: Words = "", at: Words = "", text: bool = False, game: Words = ""
    ) -> None:
        options = {"": show, "at": at, "text": "yes" if text else "", "game": game}
        await answer(interaction, partial(history.show_board, options=options))

    @slash("log")
    @describe(
        round="Go to this round",
        player="Only this player's moves",
        company="Only the moves that concern this company",
        download="As a text file",
        game=WHICH_GAME,
    )
    @autocomplete(round=offering(_rounds), player=offering(_players), company=offering(_companies))
    @autocomplete(game=offering(_games))
    async def log(
        interaction: Interaction,
        round: Words = "",
        player: Words = "",
        company: Words = "",
        download: bool = False,
        game: Words = "",
    ) -> None:
        async def work(context: InteractionContext) -> Reply:
            options = {"round": round, "company": company, "download": "yes" if download else "", "game": game}
            if player:
                options["player"] = seat_word(seat_named(await history.game_in_question(context, options), player))
            return await history.show_log(context, options)

        await answer(interaction, work)

    @slash("sandbox")
    @describe(
        text="Moves for whoever is awaited, with ; between them. Leave it empty for buttons",
        at="Begin again, from just after this move in /log or as this round began",
        game=WHICH_GAME,
    )
    @autocomplete(text=offering(_sandbox_moves), at=offering(_rounds), game=offering(_games))
    async def sandbox(
        interaction: Interaction, text: Range[str, 1, LONGEST_LINE] = "", at: Words = "", game: Words = ""
    ) -> None:
        async def work(context: InteractionContext) -> Reply | None:
            if at and text:
                raise Refusal("Give either at or text. Begin the sandbox first, and then play moves in it.")
            match = await history.game_in_question(context, {"game": game})
            naming = f" game {match.id}" if game else ""
            return await run_command(context, "sandbox", (f"at {at}" if at else text) + naming)

        await answer(interaction, work)

    @slash("timelapse")
    @describe(game=WHICH_GAME)
    @autocomplete(game=offering(_games))
    async def timelapse(interaction: Interaction, game: Words = "") -> None:
        await answer(interaction, partial(history.send_time_lapse, options={"game": game}))

    @slash("export", under_game=True)
    @describe(game=WHICH_GAME)
    @autocomplete(game=offering(_games))
    async def export(interaction: Interaction, game: Words = "") -> None:
        await answer(interaction, partial(history.send_export, options={"game": game}))

    @slash("stats")
    @describe(member="Whose. By default, yours")
    async def stats(interaction: Interaction, member: User | None = None) -> None:
        whose = member or interaction.user
        await answer(
            interaction, partial(show_stats, account=to_account_id(whose.id), name=one_line(whose.display_name))
        )


async def _chosen_game(context: InteractionContext) -> Match:
    return await history.game_in_question(context, {"game": context.interaction.namespace.game or ""})


def _containing(typed: str, found: Suggestions) -> Suggestions:
    return [(label, value) for label, value in found if squashed(typed) in squashed(f"{value} {label}")]


async def _games(context: InteractionContext, typed: str) -> Suggestions:
    """Suggest the latest games of this channel, and then the member's own."""
    found = await played_lately(context.referee, context.channel, context.caller.account)
    return _containing(typed, [(f"{one.id} ‹{_summary(one)}›", str(one.id)) for one in found])


def _summary(match: Match) -> str:
    text = f"{match.title}, {match.status}, with {listed(match.names)}"
    return text.replace("‹", "").replace("›", "")  # they mark where a label's note begins and ends


async def _subjects(context: InteractionContext, typed: str) -> Suggestions:
    known = RENDERERS[(await _chosen_game(context)).game.name].subjects
    return _containing(typed, [(label, word) for word, label in known.labels.items()])


async def _players(context: InteractionContext, typed: str) -> Suggestions:
    match = await _chosen_game(context)
    return _containing(typed, [(seat_label(match, seat, False), seat_word(seat)) for seat in range(len(match.names))])


async def _rounds(context: InteractionContext, typed: str) -> Suggestions:
    if typed.strip().isdecimal() and context.interaction.namespace.at:
        return []  # a move's number, which a round's name must not replace
    timeline = await load_timeline(context.referee.database, await _chosen_game(context))
    return _containing(typed, [(name, name) for name in reversed(await compute(lambda: timeline.rounds))])


async def _sandbox_moves(context: InteractionContext, typed: str) -> Suggestions:
    real = await _chosen_game(context)
    require_open_game(real)
    sandbox = await Sandboxes(context.referee, context.caller, real).find()

    def choices() -> list[Choice]:
        match = sandbox.match if sandbox else real
        return completions(MatchUpdate(match, true_randomness), [awaited(match).seat], typed_line(match, typed))

    return [(with_note(choice), choice.move) for choice in await compute(choices)]


async def _companies(context: InteractionContext, typed: str) -> Suggestions:
    timeline = await load_timeline(context.referee.database, await _chosen_game(context))
    return _containing(typed, [(name, name) for name in await compute(lambda: timeline.all_companies)])
