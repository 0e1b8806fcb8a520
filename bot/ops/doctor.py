"""turnpost doctor: one line for each thing that the bot needs, saying how to fix what is wrong."""

import asyncio
from collections.abc import Awaitable, Mapping

from bot.discord.diagnostics import check_discord
from bot.mail.diagnostics import check_fetching, check_round_trip, check_sending
from bot.mail.errors import MailServerError
from config.settings import NO_TOKEN, BadSetting, Settings, load_settings
from storage.backups import BackupFolder
from storage.database import StorageError
from storage.integrity import channels_in_use, check_database, mail_refusal

NO_MAILBOX = "No mailbox is set. To play by mail, set mail_address and mail_password; see docs/mail-setup.md."


async def run_doctor(environment: Mapping[str, str], round_trip: bool = False) -> bool:
    """Print each finding as it comes, and return whether all is well."""
    try:
        settings = load_settings(environment)
    except BadSetting as error:
        _say("FIX", "Settings", str(error))
        return False
    _say("ok", "Settings", "All were understood.")
    sound = await _try("Database", asyncio.to_thread(check_database, settings.database))
    well = _check_backups(settings) and sound

    if settings.discord_token:
        channels = channels_in_use(settings.database) if sound else {}
        async for finding in check_discord(settings.discord_token, channels):
            _say("ok" if finding.well else "FIX", finding.subject, finding.text)
            well = well and finding.well
    elif settings.mail:
        _say("off", "Discord", "No token is set, so games are by mail only.")
    else:
        _say("FIX", "Discord", f"{NO_TOKEN} Or set up mail instead.")
        well = False

    if not settings.mail:
        _say("FIX" if round_trip else "off", "Mail", NO_MAILBOX)
        return well and not round_trip
    sends = await _try("Sending", check_sending(settings.mail))
    fetches = await _try("Fetching", check_fetching(settings.mail))
    if refusal := sound and mail_refusal(settings.database):  # only a whole mail brings this out
        _say("FIX", "Waiting mail", refusal)
        well = False
    if round_trip and sends and fetches:
        return await _try("Round trip", check_round_trip(settings.mail)) and well
    if round_trip:
        _say("off", "Round trip", "Not tried until sending and fetching work.")
    return well and sends and fetches


def _check_backups(settings: Settings) -> bool:
    backup_folder = BackupFolder(settings.database, settings.backups)
    try:
        backup_folder.require_not_orphaned()
        if settings.backup_every:
            _say("ok", "Backups", backup_folder.check())
        else:
            _say("off", "Backups", "backup_every is off, so make your own with turnpost backup FILE.")
    except StorageError as error:
        _say("FIX", "Backups", str(error))
        return False
    return True


async def _try(subject: str, check: Awaitable[str]) -> bool:
    """Print the outcome of one check, and return whether it passed."""
    try:
        _say("ok", subject, await check)
    except (MailServerError, StorageError) as error:
        _say("FIX", subject, str(error))
        return False
    return True


def _say(verdict: str, subject: str, finding: str) -> None:
    print(f"{verdict:<4}{subject}: {' '.join(finding.split())}", flush=True)
