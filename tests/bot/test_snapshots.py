"""The buttons that each release posted, and the mails that it sent, still do what they did then."""

import gzip
import json
from dataclasses import replace

import pytest

from bot.discord.routing import UNKNOWN_BUTTON
from bot.referee.core.caller import Caller
from bot.referee.users.privacy import Privacy
from config.settings import load_settings
from games import game_file
from games.pandemic.legacy.story.file import read_file
from harness.releases import RELEASES
from tests.support.mail_players import MailPlayer, Post
from tests.support.snapshot import SNAPSHOTS, Snapshot, facts_relied_on

pytestmark = pytest.mark.parametrize("release", RELEASES, ids=[release.name for release in RELEASES])

CHANGED_SINCE = {("0.1.0", "Ben", "t1|join|14|1"): []}  # an extra seat now waits for the host's consent
"""What is meant to do something else now, by release, player and button. CHANGELOG.md tells of each."""


def unpacked(release, name):
    return gzip.decompress((SNAPSHOTS / release.name / f"{name}.gz").read_bytes())


@pytest.fixture
def settings(settings, mail_servers):
    return replace(settings, mail=replace(mail_servers.settings, per_day=100_000, per_sender_per_hour=100_000))


@pytest.fixture
async def snapshot(release, channel, mail_servers):
    await (snapshot := Snapshot(channel, Post(mail_servers, channel.referee), SNAPSHOTS / release.name)).start()
    return snapshot


def sample(actions):
    """Return each table's playing on, and one action of each other sort."""
    sorts = {}
    for action in actions:
        button, changes = action.get("id", "|").split("|")[1], action["changes"]
        sorts[button, action.get("link"), action.get("game"), len(changes)] = action
    return list(sorts.values())


async def test_old_buttons_mails_orders_and_queues_do_what_they_did(snapshot, release, full):
    actions, wrong = snapshot.stored["actions"], []
    for action in actions if full else sample(actions):
        changes = await snapshot.do(action)
        expected = CHANGED_SINCE.get((release.name, action.get("by"), action.get("id")), action["changes"])
        if changes != expected or UNKNOWN_BUTTON in snapshot.answer or not snapshot.answer:
            wrong.append((action, changes, snapshot.answer))
    assert wrong == []


async def test_what_was_unsent_is_sent_and_a_personal_export_has_lost_nothing(snapshot, release):
    assert any("rules" in mail.text for mail in MailPlayer(snapshot.post, "Eve").since(0))
    assert "pause" in snapshot.channels["legacy-1"].last_message.content

    ben = Caller(f"discord:{snapshot.members['Ben'].id}", "Ben")
    old, new = (
        json.loads(unpacked(release, "my-data.json")),
        json.loads(await Privacy(snapshot.channel.referee).export(ben)),
    )
    assert old.keys() <= new.keys() and old["settings"].items() <= new["settings"].items()
    for was, now in zip(old["games"], new["games"], strict=True):
        assert was.items() <= now.items()


def test_a_queued_move_relies_on_the_same_facts_in_the_same_words(release):
    for name, noted in json.loads(unpacked(release, "queued-facts.json")).items():
        record = game_file.checked(json.loads(gzip.decompress((release / name).read_bytes())))[0]
        for number, facts in facts_relied_on(record, set(map(int, noted))).items():
            # Release 0.1.0 did not note a fall in price, and its queue stops at one to ask.
            assert facts.items() - {("the fall in price", facts.get("the fall in price"))} <= noted[number].items()
            assert noted[number].items() <= facts.items()


def test_the_settings_file_and_the_campaign_file_still_load(release):
    folder = SNAPSHOTS / release.name
    assert load_settings({"TURNPOST_CONFIG": str(folder / "turnpost.toml")}).database == folder / "turnpost.db"
    assert len(read_file(unpacked(release, "campaign.toml")).deck) > 12
