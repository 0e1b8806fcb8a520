"""Nothing made after a backup acts once that is restored, and a person's opt-outs outlive it."""

import time
from dataclasses import replace

import pytest

from bot.referee.core.caller import Caller
from bot.referee.core.match import Outdated
from bot.referee.core.referee import NoGame
from bot.referee.moderation.actions import ModAction, Moderation, ModRequest
from bot.referee.tables.lobby import Lobbies
from bot.referee.tables.votes import Motion, Votes
from bot.referee.users.opt_out_list import copy_opt_outs
from bot.referee.users.privacy import Privacy
from games.refusals import Refusal
from storage import people
from storage.games import Status, Table
from tests.support.command import turnpost_in
from tests.support.iberia import IBERIA, Scenario, player
from tests.support.mail_players import Post
from tests.support.running_games import ANA, BEN, CY, running, set_position

FATES = pytest.mark.parametrize("fate", ["sound", "damaged", "lost"])


@pytest.fixture
def turnpost(tmp_path, monkeypatch, capsys):
    return turnpost_in(tmp_path, monkeypatch, capsys)


@pytest.fixture
def clock(clock):
    clock.now = time.time()  # `turnpost restore` reads the real one
    return clock


@pytest.fixture
def restore(turnpost, referee):
    """Puts a backup back, over a database that has met with some fate."""

    async def restore(fate="sound", backup="monday.db"):
        if fate != "sound":
            referee.settings.backups.mkdir(exist_ok=True)
            await copy_opt_outs(referee)
        await referee.database.close()
        if fate == "damaged":
            referee.database.path.write_bytes(b"ruin" * 2000)
        elif fate == "lost":
            referee.database.path.unlink()
        status, said = await turnpost(f"restore {backup}")
        assert status == 0 and "must do so again" not in said
        await referee.database.open()

    return restore


def in_madrid():
    return Scenario(player("madrid"), player(), cubes={"madrid": 3})


async def is_known(referee, caller):
    async with referee.database.reading() as session:
        return bool(await people.known(session, caller.account))


@pytest.mark.parametrize("earlier_restores", [0, 1])
@pytest.mark.parametrize("fate", ["sound", "lost"])
async def test_yes_to_a_lost_pause_is_not_yes_to_abandoning(turnpost, referee, restore, earlier_restores, fate):
    game, votes = await running(referee, in_madrid()), Votes(referee)
    await turnpost("backup monday.db")
    for _ in range(earlier_restores):
        await restore(fate)
    await votes.propose(ANA, game, Motion.PAUSE)
    on_the_old_button = (await referee.match(game)).row.vote["number"]
    await restore(fate)
    await votes.propose(ANA, game, Motion.ABANDON)
    with pytest.raises(Outdated):
        await votes.cast(BEN, game, on_the_old_button, True)
    assert (await referee.match(game)).status == Status.PLAYING


@pytest.mark.parametrize("earlier_restores", [0, 1])
async def test_lost_buttons_neither_move_nor_undo(turnpost, referee, restore, earlier_restores):
    game = await running(referee, in_madrid())
    await turnpost("backup monday.db")
    for _ in range(earlier_restores):
        await restore()
    shown, lost_game = (await referee.move(ANA, game, "treat")).match, await running(referee, place="there")
    await restore()
    now = (await referee.move(ANA, game, "go toledo")).match
    await running(referee, place="there")
    with pytest.raises(Outdated):
        await referee.undo(ANA, game, shown.row.entries)
    with pytest.raises(Outdated):
        await referee.answer(ANA, game, "end", shown.decision_id(0), 0)
    with pytest.raises(NoGame):
        await referee.match(lost_game)
    assert "Undone" in (await referee.undo(ANA, game, now.row.entries)).remark


async def test_a_game_started_again_from_its_lobby_disowns_the_first_start(turnpost, referee, restore):
    lobbies = Lobbies(referee)
    game = (await lobbies.open(ANA, Table("here", destination="here"), IBERIA, {"order": "listed"})).id
    await lobbies.join(BEN, game)
    await turnpost("backup monday.db")

    async def play():
        await lobbies.start(ANA, game)
        await set_position(referee, game, in_madrid())
        return (await referee.move(ANA, game, "treat")).match

    shown = await play()
    await restore()
    now = await play()
    assert now.decision_id(0) != shown.decision_id(0) and now.row.entries > shown.row.entries
    async with referee.database.reading() as session:
        [(set_up,)] = await session.rows("SELECT number FROM log WHERE kind = 'setup'")
    for number in (1, set_up):  # both mean the first move, since the set-up cannot be taken back
        with pytest.raises(Refusal, match="only your own moves"):
            await Votes(referee).propose(ANA, game, Motion.UNDO, number)


@pytest.mark.parametrize("asked", ["before", "after"])
async def test_a_moderators_old_confirmation_confirms_nothing(turnpost, referee, restore, asked):
    lobbies, moderation, di = Lobbies(referee), Moderation(referee), Caller("test:Di", "Di", True, "guild")
    game = (await lobbies.open(ANA, Table("here", "guild", "here"), IBERIA, {})).id
    ending = ModRequest(ModAction.END, game, "a test", words="abandon")
    old = await moderation.ask(di, ending)
    await turnpost("backup monday.db")
    if asked == "after":
        await restore()
        old = await moderation.ask(di, ending)
    await restore()
    if asked == "after":
        await moderation.ask(di, ending)
    with pytest.raises(Outdated):
        await moderation.confirm(di, old.id)


@FATES
async def test_somebody_who_said_stop_gets_no_more_mail(turnpost, referee, restore, mail_servers, fate):
    referee.settings = replace(referee.settings, mail=mail_servers.settings)
    post = await Post(mail_servers, referee).start(in_madrid())
    await turnpost("backup monday.db")
    assert "my last mail" in await post.ben.reply("stop")
    ana, ben = post.ana.count, post.ben.count
    await restore(fate)
    post.serve(referee)
    await post.round()
    await post.wait(minutes=6)
    assert post.ben.count == ben and any("Ben has stopped my mail" in mail for mail in post.ana.since(ana))


@FATES
async def test_somebody_who_was_erased_stays_erased(turnpost, referee, restore, fate):
    game = await running(referee, callers=(ANA, BEN, CY))
    await turnpost("backup monday.db")
    await Privacy(referee).erase(BEN)
    for _ in range(2):
        await restore(fate)
        assert (await referee.match(game)).names == ["Ana", "Player 2", "Cy"] and not await is_known(referee, BEN)


async def test_somebody_who_came_back_after_erasing_is_not_erased_again(turnpost, referee, restore):
    await running(referee, callers=(ANA, BEN, CY))
    await turnpost("backup monday.db")
    await Privacy(referee).erase(BEN)
    game = await running(referee, place="there")
    await turnpost("backup tuesday.db")
    await restore()
    await restore(backup="tuesday.db")
    assert (await referee.match(game)).names == ["Ana", "Ben"]


async def test_with_no_record_of_opt_outs_the_admin_and_the_tables_are_told(turnpost, referee):
    await running(referee)
    await turnpost("backup monday.db")
    await referee.database.close()
    referee.database.path.unlink()
    assert "must do so again" in (await turnpost("restore monday.db"))[1]
    await referee.database.open()
    async with referee.database.reading() as session:
        assert "do that again too" in (await session.row("SELECT text FROM announcements"))[0]
