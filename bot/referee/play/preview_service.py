"""Running a player's tries, and keeping the latest for its buttons."""

from dataclasses import dataclass

from bot.referee.core.caller import Caller
from bot.referee.core.jobs import analyse
from bot.referee.core.match import Match, Outdated
from bot.referee.core.referee import Referee
from bot.referee.play.preview import Preview, build_preview
from bot.referee.play.typed_moves import seats_meant
from games.interface import seat_word
from games.refusals import Refusal, Remedy
from storage import seat_data
from storage.seat_data import SeatData


def seats_for_preview(match: Match, caller: Caller, line: str) -> tuple[list[int], str]:
    """Return the seats that a try is for, and its moves. In a cooperative game, a line may name a teammate."""
    seats, moves = seats_meant(match, caller, line)
    if (named := seats[0]) not in match.playing_seats(caller):
        if not match.game.cooperative:
            raise Refusal(f"You can try moves only for yourself, not for {match.names[named]}.")
        if named in match.decisions and match.decisions[named].secret:
            raise Refusal(f"{match.names[named]} is looking at hidden cards, so you cannot try moves for them now.")
    return seats, moves


def preview_for(match: Match, caller: Caller, line: str, so_far: str = "") -> Preview:
    """Try a line as the caller typed it, for the seats that it means."""
    return build_preview(match, *seats_for_preview(match, caller, line), so_far)


@dataclass(frozen=True)
class Previews:
    """Runs a player's tries, and stores each seat's latest so that its buttons can play or queue it."""

    referee: Referee

    async def preview(self, caller: Caller, game: int, line: str, so_far: str = "") -> tuple[Preview, int]:
        """Try a line, and return the preview and the number under which its moves are stored."""
        match = await self.referee.match(game)
        tried = await analyse(preview_for, match, caller, line, so_far)
        own = match.seats_of(caller)
        async with self.referee.database.transaction() as session:
            await seat_data.remove(session, game, own, SeatData.PREVIEW)
            kept = f"{seat_word(tried.seat)}: {tried.lead};{tried.line}"
            number = await seat_data.add(session, game, own[0], SeatData.PREVIEW, kept)
        await self.referee.questions.about_try(match, caller, tried, number)
        return tried, number

    async def whole_line(self, caller: Caller, game: int, typed: str) -> str:
        """Return what was typed as a try, joined to the last try if it is the answer to that one's question."""
        return await self.referee.questions.whole_try(await self.referee.match(game), caller, typed)

    async def previewed_line(self, caller: Caller, game: int, number: int, confirmed: bool = False) -> str:
        """Return a stored try's line, which begins by naming its seat.

        With `confirmed`, for a player who has been shown `Preview.warning`, its moves are worded to go ahead anyway.
        """
        match = await self.referee.match(game)
        seats = match.playing_seats(caller)
        async with self.referee.database.reading() as session:
            kept = await seat_data.of_seats(session, game, seats, SeatData.PREVIEW)
        if number not in kept:
            raise Outdated(
                "That button is from an earlier try, so nothing was done.", remedy=Remedy("begin again", "try")
            )
        if not confirmed:
            return kept[number]
        tried = await analyse(preview_for, match, caller, kept[number])
        return f"{seat_word(tried.seat)}: {tried.lead};{tried.confirmed_line}"
