"""A club's story, from the day that the bot joins its server."""

from harness.records import dealing, recorded
from tests.support.channel import labels
from tests.support.club import choose, join_server, thread_named


async def set_up_by_taps(hall, welcome, tables, moderators, players):
    admin = hall.admin()
    page = await choose(hall, admin, await hall.tap(admin, welcome, "Set up (admins)"), tables.here)
    page = await hall.tap(admin, await hall.tap(admin, page, "A thread for every game"), "Next")
    return await choose(hall, admin, await choose(hall, admin, page, moderators), players)


async def records_of(hall, member, game):
    """What a member in the hall is shown of a game: its log, its first and last boards, and Ana's statistics."""
    log = await hall.slash(member, "log", game=game, download=True)
    boards = [await hall.slash(member, "board", game=game, at=at, text=True) for at in ("start", "end")]
    picture = await hall.slash(member, "board", game=game, at="10")
    statistics = await hall.slash(member, "stats", member=hall.ana)
    shown = [one.content for one in (*boards, statistics)]
    return (await log.attachments[0].read()).decode(), *shown, picture.attachments[0].description


async def test_a_club_is_set_up_finds_its_games_bans_a_troll_and_remembers_a_win(channel):
    hall, tables, ana, ben, cy = channel, channel.beside("tables"), channel.ana, channel.ben, channel.cy
    moderators, players = (hall.guild.create_role(name) for name in ("referees", "players"))
    eve, tom = hall.member("Eve", roles=[moderators]), hall.member("Tom")

    # The bot joins, and an admin sets it up.
    await join_server(hall.env, hall.guild)
    (welcome,) = hall.public
    assert "all set" in (await set_up_by_taps(hall, welcome, tables, moderators, players)).content

    # Three games open from one channel, each in its own thread. The role hears of the first.
    await tables.slash(ana, "game new", game="iberia", name="Friday club", options="order=listed")
    await tables.slash(ben, "game new", game="1858", name="Slow trains")
    await tables.slash(cy, "game new", game="pandemic")
    friday, trains, world = (thread_named(tables, name) for name in ("Friday club", "Slow trains", "Pandemic with Cy"))
    assert [one.pinged for one in (friday, trains, world)] == [{players.id}, set(), set()]

    # They are found from another channel, and joined with one tap.
    listing = await hall.slash(ben, "games")
    assert all(f"/{hall.guild.id}/{one.here.id}" in listing.content for one in (friday, trains, world))
    await hall.tap(ben, listing, "Join 1: Friday club")
    seen_by_tom = await hall.slash(tom, "games", show="open")
    for label in ("Join 1: Friday club", "Join 2: Slow trains"):
        await hall.tap(tom, seen_by_tom, label)
    await trains.slash(cy, "game join")
    await trains.slash(ben, "game start")

    # A troll is removed from a running game and banned, which also takes him out of the lobby.
    assert "could be mistaken" in (await friday.slash(tom, "game join", name="Moderator")).content
    await trains.rule(eve, "remove", player="Tom")
    assert "only a moderator" in (await trains.slash(tom, "game join")).content
    await hall.slash(eve, "mod ban", member=tom, reason="posing as a moderator")
    assert "banned you" in (await hall.tap(tom, seen_by_tom, "Join 3: Pandemic")).content
    assert "banned you" in (await tables.slash(tom, "game new")).content and len(tables.here.threads) == 3
    assert (await friday.match()).names == ["Ana", "Ben"] and "Tom" not in (await trains.match()).names
    assert "posing as a moderator" in (await hall.slash(eve, "mod audit")).content
    assert "taken over" in (await hall.tap(eve, await hall.slash(eve, "games"), "Join 2: Slow trains")).content

    # One game is played to its end, and is rematched.
    whole = recorded("won")
    hall.referee.randomness = dealing(whole)
    await friday.slash(ana, "game start")
    for step in whole.steps[1:]:
        if not step.automatic:
            await friday.say((ana, ben)[step.seat], step.move)
    assert friday.last.content.startswith("**") and "You win" in friday.last.content.splitlines()[0]
    assert sum(bool(message.attachments) for message in friday.public) == 1
    assert {"Rematch", "Time-lapse"} <= set(labels(friday.last))
    await friday.tap(ben, friday.last, "Rematch")
    rematch = await friday.match()
    assert (rematch.id, rematch.status, rematch.names) == (4, "lobby", ["Ana", "Ben"])
    assert rematch.title == "Friday club (Pandemic Iberia)"

    # After a restart, its log, boards and statistics are still there.
    before = await records_of(hall, cy, "1")
    await hall.restart()
    log, first_board, last_board, statistics, _ = after = await records_of(hall, cy, "1")
    assert after == before and "You win" in log and first_board != last_board
    assert "**Pandemic Iberia**: 1 win in 1 game" in statistics and "Ben: 1 win" in statistics
    assert "You win" in (await hall.slash(cy, "games", show="finished")).content
    assert "You win" in (await friday.slash(cy, "log")).content
    assert "banned you" in (await world.slash(tom, "game join")).content
    assert hall.public == [welcome]
