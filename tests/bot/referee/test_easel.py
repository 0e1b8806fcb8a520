import asyncio
from dataclasses import replace

import pytest

from bot.referee import easel
from bot.referee.lobby import Lobbies
from bot.referee.painter import Painter
from bot.referee.sitting import Caller, Sitting
from games.registry import GAMES
from renderer.registry import draw
from storage.games import Table
from tests.support.discord_server import until

ANA, BEN = Caller("ana", "Ana"), Caller("ben", "Ben")


@pytest.fixture
async def sitting(referee):
    lobbies = Lobbies(referee)
    lobby = await lobbies.open(ANA, Table("here"), GAMES["1858"], {"order": "listed"})
    await lobbies.join(BEN, lobby.id)
    return await lobbies.start(ANA, lobby.id)


@pytest.fixture
def drawn(monkeypatch):
    pictures = []
    monkeypatch.setattr("renderer.worker.draw", lambda *what: pictures.append(draw(*what)) or pictures[-1])
    return pictures


async def test_the_panel_and_the_tables_message_share_one_drawing(referee, sitting, drawn):
    loaded = await referee.sitting(sitting.id)
    together = await asyncio.gather(easel.picture(sitting, "companies"), easel.picture(loaded, "companies"))
    assert [*together, await easel.picture(loaded, "companies")] == drawn * 3


async def test_another_position_subject_or_name_is_another_picture(referee, sitting, drawn):
    renamed = Sitting(replace(sitting.row, seats=(replace(sitting.row.seats[0], name="Cho"), sitting.row.seats[1])))
    [seat] = sitting.decisions
    moved = (await referee.move((ANA, BEN)[seat], sitting.id, "pass")).sitting
    for one, subject in ((sitting, "companies"), (sitting, "trains"), (renamed, "companies"), (moved, "companies")):
        await easel.picture(one, subject)
    assert len({picture.png for picture in drawn}) == 4


async def test_a_long_queue_draws_nothing_twice_and_only_a_few_are_kept(sitting, monkeypatch):
    subjects, drawn = list(range(5 * easel.FINISHED_KEPT)), []
    monkeypatch.setattr("renderer.worker.draw", lambda *what: drawn.append(what[-1]))
    await asyncio.gather(*(easel.picture(sitting, subject) for subject in subjects * 2))
    assert drawn == subjects
    assert sum(drawing.done() for drawing in easel._drawings.values()) == easel.FINISHED_KEPT


async def test_one_who_gives_up_waiting_does_not_spoil_it_for_another(sitting, drawn):
    impatient, patient = (asyncio.create_task(easel.picture(sitting, "companies")) for _ in range(2))
    await asyncio.sleep(0)
    impatient.cancel()
    assert [await patient] == drawn


async def test_a_failure_is_not_remembered(sitting, monkeypatch):
    with monkeypatch.context() as broken, pytest.raises(ZeroDivisionError):
        broken.setattr("renderer.worker.draw", lambda *_: 1 / 0)
        await easel.picture(sitting, "companies")
    assert (await easel.picture(sitting, "companies")).png.startswith(b"\x89PNG")


async def test_the_other_process_starts_on_the_tables_picture_before_it_is_asked_for(referee, monkeypatch):
    lobbies, commissions = Lobbies(referee), []
    lobby = await lobbies.open(ANA, Table("there", destination="there"), GAMES["1858"], {"order": "listed"})
    await lobbies.join(BEN, lobby.id)
    await lobbies.start(ANA, lobby.id)
    monkeypatch.setattr(Painter, "draw", lambda _, commission: commissions.append(commission) or "a picture")
    with easel.in_another_process():
        moved = (await referee.move(ANA, lobby.id, "pass")).sitting
        await until(lambda: commissions)
        assert await easel.picture(await referee.sitting(lobby.id), moved.picture) == "a picture"
    assert [commission.position for commission in commissions] == [moved.row.position]
