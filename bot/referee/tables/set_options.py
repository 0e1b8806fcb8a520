"""Changing those options of a running game that have no effect on its rules."""

from collections.abc import Mapping, Sequence

from bot.referee.core.caller import Caller
from bot.referee.core.permissions import moderates
from bot.referee.core.referee import Referee
from bot.referee.moderation.actions import Moderation
from games.capabilities import ChangesOptions
from games.interface import AnyGame
from games.options import Option, with_defaults
from games.refusals import Refusal
from games.text import listed
from storage.announcements import Announcement


def changeable_options(game: AnyGame) -> Sequence[Option]:
    """Return the options that can be changed after a game has started."""
    return game.changeable_options if isinstance(game, ChangesOptions) else ()


async def set_options(referee: Referee, caller: Caller, game: int, chosen: Mapping[str, str]) -> None:
    """Change a running game's options, as its host or a moderator, and tell the table. No undo takes it back."""
    setter = await Moderation(referee).who(caller)
    async with referee.updating(game) as update:
        match, rules = update.match, update.match.game
        match.require_running()
        keys = [option.key for option in changeable_options(rules)]
        if not isinstance(rules, ChangesOptions) or chosen.keys() - keys:
            allowed = f"only {listed(keys)}" if keys else "no option"
            raise Refusal(f"Now that the game has started, {allowed} can be changed.")
        async with referee.database.reading() as session:
            if not (match.is_host(caller) or await moderates(session, caller, match.table.server)):
                raise Refusal(f"Only the host, {match.host_name}, or a moderator can change an option.")
        before = with_defaults(rules.options, match.row.options)
        if changes := [f"{key}={value}" for key, value in chosen.items() if value != before[key]]:
            options = {**match.row.options, **chosen}
            update.amend(options=options, position=rules.to_json(rules.with_options(match.position, options)))
            update.announce(Announcement(f"{{0}} set {listed(changes)}.", (setter,), audited=True))
