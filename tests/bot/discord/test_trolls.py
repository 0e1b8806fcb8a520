"""Keeping somebody out of a lobby, a game or a server's games, by every way in."""

import json

import pytest

from harness.records import own_1858
from tests.support.channel import labels
from tests.support.iberia import Scenario, player
from tests.support.rail import cut_at

BANNED = "A moderator has banned you"
RULED_OUT = "only a moderator can let you back in"


@pytest.fixture
def troll(channel):
    return channel.member("Tom")


@pytest.fixture
async def lobby(channel, troll):
    await channel.slash(channel.ana, "game new")
    await channel.slash(troll, "game join")
    return channel.public[0]


@pytest.fixture
async def table(channel, troll):
    return await channel.start(Scenario(player(), cubes={"madrid": 3}), players=(channel.ana, troll))


async def names(channel):
    return (await channel.match()).names


async def says(channel, member, command, /, **options):
    return (await channel.slash(member, command, **options)).content


def unfinished_1858():
    return cut_at(own_1858("four-auction"), lambda _: True)


async def erase(channel, member):
    await channel.tap(member, await channel.post_button("t1|erase|0|yes"), "Copy")


async def test_an_extra_seat_waits_for_the_host_who_is_pinged_once(channel, lobby, troll):
    assert "I have asked Ana" in await says(channel, troll, "game join", name="Left hand")
    assert "asked Ana already" in await says(channel, troll, "game join")
    request = channel.message_with("Tom asks for another seat, as Left hand")
    assert (await names(channel), channel.pinged, len(channel.posts)) == (["Ana", "Tom"], {channel.ana.id}, 2)
    assert "Only the host" in (await channel.tap(troll, request, "Host: agree")).content
    await channel.restart()
    await channel.tap(channel.ana, request, "Host: agree")
    assert "I have asked Ana" in await says(channel, troll, "game join")
    assert "granted or withdrawn" in (await channel.tap(channel.ana, request, "Host: agree")).content
    assert await names(channel) == ["Ana", "Tom", "Left hand"]
    assert f"Held by: {channel.ana.mention}, {troll.mention}, {troll.mention}" in channel.public[0].content


async def test_a_seat_cannot_pose_as_a_player_a_member_or_a_moderator(channel, lobby):
    channel.member("Lily")
    for name in (
        "ANA",
        "\u0410n\u0430",
        "A\u200bna\u3164",
        "Ana 2",
        "cy",
        "\u0421\u0443",
        "IiIy",
        "M0derator",
        "Ben (mod)",
    ):
        assert "could be mistaken" in await says(channel, channel.ben, "game join", name=name), name
    assert "could be mistaken" in await says(channel, channel.ana, "game join", name="tom")
    await channel.slash(channel.ben, "game join", name="Anabel")
    await channel.slash(channel.member("\u0410n\u0430"), "game join")
    assert await names(channel) == ["Ana", "Tom", "Anabel", "\u0410n\u0430 2"]


async def test_the_host_removes_all_of_a_players_seats_and_can_invite_them_back(channel, lobby, troll):
    await channel.slash(channel.ana, "game invite", member=troll)
    await channel.slash(troll, "game join")
    assert await names(channel) == ["Ana", "Tom", "Tom 2"]
    assert "Only the host" in (await channel.tap(troll, channel.public[0], "Remove a player")).content
    assert "Only the host" in await says(channel, troll, "game remove", player="Ana")
    await channel.pick(channel.ana, await channel.tap(channel.ana, channel.public[0], "Remove a player"), "Tom 2")
    assert "The host removed you" in (await channel.tap(troll, lobby, "Join")).content
    assert await names(channel) == ["Ana"]
    assert "Ana removed Tom from the lobby" in await says(channel, channel.admin(), "mod audit")
    await channel.slash(channel.ana, "game invite", member=troll)
    await channel.tap(troll, lobby, "Join")
    assert await names(channel) == ["Ana", "Tom"]


async def test_only_a_moderator_reverses_a_moderators_removal_even_of_the_host(channel, lobby, troll):
    admin = channel.admin()
    await channel.rule(admin, "remove", player="Ana")
    assert "Tom is the host" in channel.public[0].content
    assert "only a moderator can invite" in await says(channel, troll, "game invite", member=channel.ana)
    assert RULED_OUT in await says(channel, channel.ana, "game join")
    await channel.slash(admin, "game invite", member=channel.ana)
    await channel.slash(channel.ana, "game join")
    await channel.slash(admin, "game remove", player=troll.mention)
    assert RULED_OUT in await says(channel, troll, "game join")
    assert await names(channel) == ["Ana"]


async def test_an_invitation_only_lobby_takes_those_invited_or_let_in(channel, lobby, troll):
    await channel.pick(channel.admin(), lobby, "Open to: invited")
    assert (
        "only a moderator can open it"
        in (await channel.pick(channel.ana, channel.public[0], "Open to: anyone")).content
    )
    assert "Only the host" in await says(channel, troll, "game invite", member=channel.ben)
    assert "invitation-only" in await says(channel, troll, "game invite", address="x@example.org", name="Xi")
    assert "invitation-only" in (await channel.tap(channel.ben, lobby, "Join")).content
    await channel.slash(channel.ana, "game invite", member=channel.cy)
    await channel.tap(channel.cy, lobby, "Join")
    assert await names(channel) == ["Ana", "Tom", "Cy"]
    await channel.tap(channel.ana, await channel.slash(channel.ana, "game admit"), "Let Ben in")
    assert await names(channel) == ["Ana", "Tom", "Cy", "Ben"]


async def test_an_imported_lobby_has_the_same_guards(channel, troll):
    stored = unfinished_1858()
    await channel.slash(channel.ana, "game import", file=("game.json", json.dumps(stored).encode()))
    lobby, (_, second, third, _) = channel.last, (one["name"] for one in stored["players"])
    await channel.pick(troll, lobby, second)
    assert "host's consent" in (await channel.pick(troll, lobby, third)).content
    await channel.tap(channel.ana, channel.last, "Host: agree")
    assert len({seat.person for seat in (await channel.match()).seats[1:3]}) == 1
    await channel.slash(channel.ana, "game remove", player=second)
    assert "removed you" in (await channel.pick(troll, lobby, third)).content
    match = await channel.match()
    assert [seat.person for seat in match.seats] == [match.row.host] * 4


@pytest.mark.parametrize("action", ["remove", "replace", "open"])
async def test_a_player_cannot_get_round_a_moderator_in_a_running_game(table, troll, action):
    admin = table.admin()
    await table.rule(admin, "caretaker", player="Tom")
    panel = await table.panel(troll)
    await table.rule(admin, action, player="Tom", **({"member": table.ben} if action == "replace" else {}))
    ruled = (await table.match()).seats
    await table.tap(troll, panel, "Take my seat back")
    await table.slash(troll, "game seat", action="keep")
    assert (await table.match()).seats == ruled
    await erase(table, troll)
    await table.slash(table.ana, "game seat", action="offer")
    assert RULED_OUT in await says(table, troll, "game join", name="Ana")
    await table.rule(admin, "replace", player="p2", member=troll)
    await table.slash(troll, "game seat", action="offer")
    await table.slash(troll, "game seat", action="keep")
    assert await names(table) == ["Ana", "Tom"] and not (await table.match()).seats[1].offered


async def test_a_moderator_gives_back_a_seat_that_they_opened(table, troll):
    admin = table.admin()
    await table.rule(admin, "open", player="Tom")
    await table.slash(admin, "mod restore", player="Tom")
    assert "No seat is open" in await says(table, table.cy, "game seat", action="take")
    assert "Di gave Tom their seat back" in await says(table, admin, "mod audit")


async def test_the_players_cannot_end_a_moderators_pause_but_can_end_their_own(table, troll):
    admin = table.admin()
    await table.slash(admin, "mod pause", reason="cooling off")
    assert labels(table.turn_message) == ["Board"]
    assert "only a moderator can resume" in await says(table, troll, "game vote", motion="resume")
    await table.slash(admin, "mod resume")
    for member in (table.ana, troll):
        await table.slash(member, "game vote", motion="pause")
    await table.tap(troll, table.turn_message, "Vote to resume")
    assert not (await table.match()).paused


async def test_a_ban_covers_every_way_into_a_game_in_that_server_and_no_other(table, troll):
    admin, waiting, empty = table.admin(), table.beside("waiting"), table.beside("empty")
    await waiting.slash(troll, "game new")
    await waiting.slash(table.ben, "game join")
    answer = await says(table, admin, "mod ban", member=troll, reason="spam")
    assert f"game 1 in {table.here.mention}" in answer and await names(waiting) == ["Ben"]
    await table.slash(table.ana, "game seat", action="offer")
    ways = [
        (empty, "game new", {}),
        (empty, "game import", {"file": ("game.json", json.dumps(unfinished_1858()).encode())}),
        (waiting, "game join", {}),
        (table, "game join", {"name": "Ana"}),
        (table, "game invite", {"address": "x@example.org", "name": "Xi"}),
    ]
    for place, command, options in ways:
        answer = await says(place, troll, command, **options)
        assert BANNED in answer and "spam" in answer, command
    assert BANNED in (await waiting.tap(troll, waiting.public[0], "Join")).content
    assert BANNED in (await table.tap(troll, table.message_with("take over"), "Take this seat")).content
    assert "is banned" in await says(waiting, table.ben, "game invite", member=troll)
    assert "is banned" in await says(table, admin, "mod replace", player="Ana", member=troll, reason="x")
    other = table.beside(guild=table.env.create_guild("Another"))
    assert "lobby is open" in await says(other, other.guild.add_member(troll.user), "game new")
    await table.slash(admin, "mod unban", member=troll, reason="sorry")
    assert "joined as Tom" in await says(waiting, troll, "game join")
    audit = await says(table, admin, "mod audit")
    assert "Di banned Tom from this server's games. Reason: spam" in audit and "Di lifted the ban on Tom" in audit


async def test_a_campaigns_next_game_does_not_seat_a_banned_player(channel, troll):
    admin = channel.admin()
    await channel.start(game="legacy", players=(channel.ana, troll, channel.ben))
    await channel.rule(admin, "end", how="void")
    await channel.slash(admin, "mod ban", member=troll, reason="spam")
    await channel.slash(channel.ana, "game new", game="legacy")
    assert await names(channel) == ["Ana", "Ben"]


async def test_a_ban_outlives_a_restart_and_an_erasure_and_ends_on_time(channel, troll):
    admin = channel.admin()
    assert "can't tell when" in await says(channel, admin, "mod ban", member=troll, reason="x", until="soonish")
    assert "not banned" in await says(channel, admin, "mod unban", member=troll)
    await channel.slash(admin, "mod ban", member=troll, reason="Tom was rude", until="2 weeks")
    exported = await channel.tap(troll, await channel.post_button("t1|mydata|0"), "Copy")
    assert [ban["reason"] for ban in json.loads(await exported.attachments[0].read())["bans"]] == ["Tom was rude"]
    await erase(channel, troll)
    await channel.restart()
    await channel.wait(days=13)
    assert (await says(channel, troll, "game new")).endswith("games for another 1 day.")
    assert "Tom" not in await says(channel, admin, "mod audit")
    await channel.wait(days=1)
    assert "lobby is open" in await says(channel, troll, "game new")


async def test_a_banned_moderator_cannot_unban_themselves(channel):
    admin, role = channel.admin(), channel.guild.create_role("referees")
    helper = channel.member("Eve", roles=[role])
    await channel.slash(admin, "mod settings", moderators=role)
    await channel.slash(admin, "mod ban", member=helper, reason="x")
    assert "your own ban" in await says(channel, helper, "mod unban", member=helper)
    assert "cannot ban yourself" in await says(channel, helper, "mod ban", member=helper, reason="x", until="2h")


@pytest.mark.parametrize(
    ("label", "told"),
    [
        ("Mod: make a safe move", "Di moved for Ana"),
        ("Mod: caretaker", "Di handed Ana's seat to a caretaker"),
        ("Mod: open the seat", "Di opened Ana's seat"),
        ("Mod: remove", "Di removed Ana from the game"),
    ],
)
async def test_the_ping_about_a_missing_player_has_the_remedies(table, label, told):
    admin = table.admin()
    await table.slash(table.ana, "game pace", setting="deadline=1 day, expiry=tell")
    await table.wait(step=6, days=2)
    ping = table.message_with("deadline has passed")
    await table.tap(admin, await table.tap(admin, ping, label), "Confirm")
    assert table.said(told) and told in await says(table, admin, "mod audit")
    await table.rule(admin, "replace", player="p1", member=table.ben)
    assert "changed hands" in (await table.tap(admin, ping, label)).content
