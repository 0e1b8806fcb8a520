"""The checks on every way into a game: bans, removals, and the host's consent."""

from bot.referee.core.caller import Caller
from bot.referee.core.match import Match
from bot.referee.core.permissions import moderates
from config.durations import format_duration
from games.options import Option
from games.refusals import Refusal
from storage import admissions, exclusions, people
from storage.database import Session

INVITED = "invited"
JOINING = Option(
    "joining",
    "Open to",
    {"anyone": "whoever can see this lobby", INVITED: "only those whom the host invites or lets in"},
    {"anyone": ("all", "everyone", "open", "public"), INVITED: ("invitation only", "invite only", "private")},
)


class NeedsAdmission(Refusal):
    """A seat that the caller can have only with the host's consent."""


def is_invitation_only(match: Match) -> bool:
    return match.row.options.get(JOINING.key) == INVITED


async def is_banned(session: Session, account: str, server: str | None, now: int) -> bool:
    return server in await exclusions.bans(session, account, now)


async def require_not_banned(session: Session, account: str, server: str | None, now: int) -> None:
    if ban := (await exclusions.bans(session, account, now)).get(server or ""):
        length = f" for another {format_duration(ban.until - now)}" if ban.until else ""
        reason = f" Reason: {ban.reason}" if ban.reason else ""
        raise Refusal(
            f"A moderator has banned you from opening, joining and inviting to this server's games{length}.{reason}"
        )


async def require_not_excluded(session: Session, account: str, match: Match, now: int) -> None:
    """Refuse somebody who is banned from this game's server, or was removed from the game."""
    await require_not_banned(session, account, match.table.server, now)
    by_moderator = await exclusions.removed_by_moderator(session, account, match.id)
    if by_moderator:
        raise Refusal("A moderator has ruled on your place in this game, so only a moderator can let you back in.")
    if by_moderator is not None:
        raise Refusal("The host removed you from this game. You can come back if the host or a moderator invites you.")


async def runs_lobby(session: Session, caller: Caller, match: Match) -> bool:
    """Return whether the caller is the host or a moderator."""
    return match.is_host(caller) or await moderates(session, caller, match.table.server)


async def use_admission(session: Session, caller: Caller, match: Match, takes_over: bool = False) -> None:
    """Use up the consent that the caller has to one seat. Raises NeedsAdmission if they need it and have none.

    `takes_over` says that the seat would make them the host.
    """
    person = await people.person_for(session, caller.account)
    admission = await admissions.load(session, match.id, person)
    if not (admission and admission.granted) and not await runs_lobby(session, caller, match):
        if match.seats_of(caller):
            raise NeedsAdmission("An extra seat needs the host's consent.")
        if is_invitation_only(match):
            raise NeedsAdmission("This lobby is invitation-only.")
        if takes_over:
            raise NeedsAdmission("That is the host's last seat, so it needs their consent.")
    await admissions.delete(session, match.id, person)
