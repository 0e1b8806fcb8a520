import asyncio
from dataclasses import replace

import pytest

from bot.images import cache
from bot.images.process import RenderProcess
from bot.referee.core.caller import Caller
from bot.referee.core.match import Match
from bot.referee.tables.lobby import Lobbies
from games.registry import GAMES
from harness.discord_server import until
from renderer.registry import draw
from storage.games import Table

ANA, BEN = Caller("ana", "Ana"), Caller("ben", "Ben")


@pytest.fixture
async def match(referee):
    lobbies = Lobbies(referee)
    lobby = await lobbies.open(ANA, Table("here"), GAMES["1858"], {"order": "listed"})
    await lobbies.join(BEN, lobby.id)
    return await lobbies.start(ANA, lobby.id)


@pytest.fixture
def drawn(monkeypatch):
    pictures = []
    monkeypatch.setattr("renderer.worker.draw", lambda *what: pictures.append(draw(*what)) or pictures[-1])
    return pictures


async def test_the_panel_and_the_tables_message_share_one_drawing(referee, match, drawn):
    loaded = await referee.match(match.id)
    together = await asyncio.gather(cache.get_picture(match, "companies"), cache.get_picture(loaded, "companies"))
    assert [*together, await cache.get_picture(loaded, "companies")] == drawn * 3


async def test_another_position_subject_or_name_is_another_picture(referee, match, drawn):
    renamed = Match(replace(match.row, seats=(replace(match.row.seats[0], name="Cho"), match.row.seats[1])))
    [seat] = match.decisions
    moved = (await referee.move((ANA, BEN)[seat], match.id, "pass")).match
    for one, subject in ((match, "companies"), (match, "trains"), (renamed, "companies"), (moved, "companies")):
        await cache.get_picture(one, subject)
    assert len({picture.png for picture in drawn}) == 4


async def test_a_long_queue_draws_nothing_twice_and_only_a_few_are_kept(match, monkeypatch):
    subjects, drawn = list(range(5 * cache.FINISHED_KEPT)), []
    monkeypatch.setattr("renderer.worker.draw", lambda *what: drawn.append(what[-1]))
    await asyncio.gather(*(cache.get_picture(match, subject) for subject in subjects * 2))
    assert drawn == subjects
    assert sum(drawing.done() for drawing in cache._renders.values()) == cache.FINISHED_KEPT


async def test_one_who_gives_up_waiting_does_not_spoil_it_for_another(match, drawn):
    impatient, patient = (asyncio.create_task(cache.get_picture(match, "companies")) for _ in range(2))
    await asyncio.sleep(0)
    impatient.cancel()
    assert [await patient] == drawn


@pytest.mark.pictures
async def test_a_failure_is_not_remembered(match, monkeypatch):
    with monkeypatch.context() as broken, pytest.raises(ZeroDivisionError):
        broken.setattr("renderer.worker.draw", lambda *_: 1 / 0)
        await cache.get_picture(match, "companies")
    assert (await cache.get_picture(match, "companies")).png.startswith(b"\x89PNG")


async def test_the_other_process_starts_on_the_tables_picture_before_it_is_asked_for(referee, monkeypatch):
    lobbies, commissions = Lobbies(referee), []
    lobby = await lobbies.open(ANA, Table("there", destination="there"), GAMES["1858"], {"order": "listed"})
    await lobbies.join(BEN, lobby.id)
    await lobbies.start(ANA, lobby.id)
    monkeypatch.setattr(RenderProcess, "draw", lambda _, job: commissions.append(job) or asyncio.sleep(0, "a picture"))
    async with cache.render_in_subprocess():
        moved = (await referee.move(ANA, lobby.id, "pass")).match
        await until(lambda: commissions)
        assert await cache.get_picture(await referee.match(lobby.id), moved.picture) == "a picture"
    assert [job.position for job in commissions] == [moved.row.position]
