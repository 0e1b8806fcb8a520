"""A running game by mail, over real servers."""

import json
from io import BytesIO

import pytest
from PIL import Image

from bot.mail.outbound.mime import SMALL_PRINT
from bot.referee.core.referee import seeded
from bot.referee.core.update import MatchUpdate
from games import game_file
from harness.mail_client import written
from harness.move_warnings import insisted
from renderer.registry import RENDERERS
from storage.games import Status
from tests.support.iberia import Scenario, player
from tests.support.mail_players import DISCORDS_WORDS


async def red_in_madrid(table):
    return (await table.match()).position.state.cubes["red"].get("madrid", 0)


@pytest.mark.pictures
async def test_a_turn_mail_is_enough_to_play_from(table):
    await table.ana.reply("treat\nend")
    mail, match = table.ben.last, await table.match()
    assert mail.text.splitlines()[2] == "Ben, your turn."
    assert "Ana removed 1 red from Madrid" in mail
    assert all(line in mail for line in RENDERERS["iberia"].text(match.view(), match.names, match.picture))
    assert Image.open(BytesIO(mail.picture)).width >= 800
    (image,) = [part for part in mail.message.walk() if part.get_content_type() == "image/png"]
    assert f'src="cid:{image["Content-ID"].strip("<>")}"' in mail.html
    assert set(mail.links) == {*mail.offers, "stop"} and "end" in mail.offers
    assert "Played" in await table.ben.tap(mail.offers[0])


async def test_a_game_is_one_thread_and_every_mail_says_how_to_stop(table):
    await table.ana.reply("end")
    first, *rest = [mail for mail in table.ben.since(0) if mail.game]
    assert rest
    for mail in rest:
        assert mail.subject == f"Re: {first.subject}"
        assert mail.message["References"].split()[0] == first.message["Message-ID"]
    for mail in table.ben.since(0) + table.ana.since(0):
        assert SMALL_PRINT in mail and mail.message["List-Unsubscribe"].startswith("<mailto:")
        assert mail.message["Auto-Submitted"] in ("auto-replied", "auto-generated")


@pytest.mark.parametrize(
    "text",
    [
        "treat; treat",
        "treat\ntreat\n\nRegards\nAna\nBuild Co Ltd\nNew York, NY\nNote: this email is confidential.",
        "Hi all,\n\n- Treat\n- “treat”\n\nThanks,\nAna\n\nSent from my iPhone",
        "TREAT.\n/move treat\n-- \nAna\nend",
    ],
)
async def test_a_reply_is_played_however_it_is_dressed(table, text):
    assert "Ana removed 2 red from Madrid" in await table.ana.reply(text)
    assert list((await table.match()).decisions) == [0]


@pytest.mark.parametrize(
    "text, saying",
    [
        ("treat\ntraet", 'move 2, "traet": I know no move "traet". Did you mean treat?'),
        ("treat\ngo lisboa\nsay well done", "Lisboa"),
        ("treat\nI hope that this works", 'I did not understand "I hope that this works"'),
        ("treat\nE", '"E"'),
        ("treat\nCheers,\nAna\nP.S. go toledo", "comes after your sign-off"),
        ("treat\nThanks\nAna\nOh and then go toledo", "comes after your sign-off"),
        ("treat\nthanks!\nactually no, don't", "comes after your sign-off"),
        ("new pandemic\ntreat", "a mail of its own"),
        ("", "I found nothing new"),
        ("treat\n" * 31, "up to 30"),
        pytest.param("treat\nrename x" + "." * 100_000 + "x", "up to 1,000 characters", id="a very long line"),
    ],
)
async def test_a_reply_with_a_bad_line_does_nothing_and_names_it(table, text, saying):
    before, news = await table.entries(), await table.table("announcements")
    assert saying in await table.ana.reply(text)
    assert (await table.entries(), await table.table("announcements")) == (before, news)


async def test_a_long_move_is_not_run_together_with_the_next(table):
    answer = await table.ana.reply("treat red; treat red; railroad to ciudad real; carriage to ciudad real\nend")
    assert "Ana drew" in answer


async def test_our_own_examples_never_run_even_with_no_quotation_marks(table):
    before, mail = await table.entries(), table.ana.last
    for text in (mail.text, mail.text.split("\n", 1)[1]):
        await table.ana.write(text, f"Re: {mail.subject}")
        assert await table.entries() == before


async def test_a_reply_to_a_decision_that_has_gone_gets_the_present_position(table):
    old = table.ana.last
    await table.ana.reply("end")
    await table.ben.reply("end")
    before = await table.entries()
    for answer in (await table.ana.reply("treat", to=old), await table.ana.tap("treat", old)):
        assert "the game has moved on" in answer and "Ana, your turn" in answer and answer.picture
    assert "moved on" in await table.ana.reply("treat", to=old, In_Reply_To="<changed@relay.example>", References="")
    assert await table.entries() == before
    assert "Played" in await table.ana.reply("treat")


async def test_an_impatient_player_who_writes_again_does_not_move_twice(table):
    mail = table.ana.last
    await table.ana.reply("treat", to=mail)
    assert "moved on" in await table.ana.reply("treat", to=mail)
    assert await red_in_madrid(table) == 2


async def test_a_mail_that_only_copies_the_subject_is_played_once_however_often_it_is_sent(table):
    subject = table.ana.last.subject

    async def is_held(text):
        before = await table.entries()
        return "second copy" in await table.ana.write(text, subject) and await table.entries() == before

    assert "Played" in await table.ana.write("treat", subject)
    assert await is_held("treat") and await is_held("go toledo") and await red_in_madrid(table) == 2
    assert "Played" in await table.ana.tap("go toledo")
    assert "Undone" in await table.ana.write("undo", subject)
    assert await is_held("undo") and await red_in_madrid(table) == 2
    assert "Played" in await table.ana.write("end", subject)
    await table.ben.reply("end")
    assert await is_held("End turn") and await is_held("treat red")
    assert "Played" in await table.ana.write("go valladolid", subject)


async def test_a_signature_with_no_sign_off_is_left_out_and_quoted_back(table):
    signature = ["Head of Sales", "Example Ltd", "Tel: +44 20 7946 0000", "Building 4, Leeds"]
    assert '"go toledo" comes after' in await table.ana.reply("\n".join(["treat", *signature, "go toledo"]))
    answer = await table.ana.reply("\n".join(["treat", "", *signature]))
    assert await red_in_madrid(table) == 2 and all(f'"{line}"' in answer for line in signature)


async def test_a_line_stops_at_hidden_cards_and_says_what_was_left(table):
    answer = await table.ana.reply("end\ntreat")
    assert "Ana drew" in answer and "Not played, as new cards were revealed: treat" in answer
    assert await red_in_madrid(table) == 3


async def test_a_follower_hears_of_every_turn_and_plays_an_event_out_of_turn(post):
    hands = player("madrid"), player("gijon"), player("soria", "one-more-day")
    await post.start(Scenario(*hands), guests=(post.ben, post.cy))
    before = post.cy.count
    await post.ana.reply("end")
    assert post.cy.count == before
    await post.cy.reply("me mail=all")
    await post.ben.reply("end")
    await post.cy.reply("end")
    before = post.cy.count
    await post.ana.reply("end")
    assert post.cy.count == before + 1 and "Waiting for Ben" in post.cy.last
    assert "Played" in await post.cy.reply("event one more day")
    assert (await post.match()).position.state.actions == 6


async def test_looking_changes_nothing(table):
    before = await table.entries()
    for words, saying in {
        "help": "To move, reply",
        "status": "Ana, your turn",
        "board": "Madrid 3",
        "log": "1: The diseases start",
        "rules epidemic": "Epidemic",
        "hint": "Hint for Ana:",
        "odds": "Epidemic in this turn's draw",
        "try treat; go toledo": "Only a try",
        "turns": "Pandemic Iberia, game 1",
        "go": "To where?",
        "orders": "no standing orders",
        "pace": "first reminder",
    }.items():
        assert saying in await table.ana.reply(words), words
    assert await table.entries() == before


async def test_undo_and_a_vote_to_go_further(table):
    await table.ana.reply("treat")
    assert "Undone" in await table.ana.reply("undo")
    assert await red_in_madrid(table) == 3
    await table.ana.reply("end")
    assert (await table.ana.reply("undo")).offers == ["vote undo"]
    await table.ana.reply("vote undo")
    assert "waiting for your vote" in table.ben.last
    await table.ben.tap("vote yes")
    assert list((await table.match()).decisions) == [0]
    assert "Ana, your turn" in table.ana.last


async def test_a_bare_yes_is_a_vote_and_never_confirms_a_warning(table):
    await table.ana.reply("vote pause")
    await table.ben.reply("Yes!")
    assert (await table.match()).row.paused
    await table.ana.reply("mod end")
    assert 'reply with "confirm"' in await table.ana.reply("yes")
    assert (await table.match()).status == Status.PLAYING
    await table.ana.reply("confirm")
    assert (await table.match()).status != Status.PLAYING


async def test_thanks_get_no_answer(table):
    assert not await table.ana.reply("Thanks!\nAna")


async def test_a_proposal_and_a_queued_turn(table):
    await table.ben.reply("suggest Ana: treat")
    (accept,) = [offer for offer in table.ana.last.offers if offer.startswith("accept")]
    await table.ana.reply(accept)
    assert await red_in_madrid(table) == 2
    assert "No proposal with that number is open" in await table.ana.reply(accept)
    assert 'pauses, use "me".' in await table.ana.reply("pace remind=off")
    await table.ben.reply("queue go leon")
    await table.ana.reply("end")
    assert (await table.match()).position.state.players[1].city == "leon"


async def test_notes_are_numbered_from_one(table):
    await table.ben.reply("note mine")
    await table.ana.reply("note first\nnote second")
    answer = await table.ana.reply("note delete 1")
    assert "1: second" in answer and "first" not in answer and "mine" not in answer
    assert "no note 2" in await table.ana.reply("note delete 2")


async def test_talk_is_gathered_and_stays_text(table):
    before, secret = table.ben.count, table.ana.last.secret
    await table.ana.reply(f"say <b>hello</b> & {secret}")
    await table.ana.reply("say Bcc: eve@example.org")
    assert table.ben.count == before
    await table.wait(minutes=5)
    (mail,) = table.ben.since(before)
    assert "Ana says: <b>hello</b>" in mail and "Ana says: Bcc" in mail
    assert "<b>" not in mail.html and secret not in mail and not mail.message["Bcc"]


async def test_reminders_keep_to_quiet_hours_and_absences(table):
    await table.ana.reply("me zone=London, quiet=7am-10am")  # the clock stands at eight
    before = table.ana.count
    await table.wait(hours=25)
    assert table.ana.count == before
    await table.wait(hours=1, minutes=1)
    assert "This is a reminder" in table.ana.last
    await table.ana.reply("away 5 days")
    before = table.ana.count
    await table.wait(days=4)
    assert table.ana.count == before
    await table.wait(days=3)
    assert "This is a reminder" in table.ana.last


async def test_the_host_moderates_a_table_that_plays_by_mail(table):
    await table.ana.reply("treat\nend")
    assert "You do not moderate this table: Ana does" in await table.ben.reply("mod pause")
    assert "confirm nothing" in await table.ana.reply("confirm")
    await table.ana.reply("mod rewind 2 because a slip")
    assert await red_in_madrid(table) == 2
    await table.ana.tap("confirm and reshuffle")
    assert "a slip" in await table.ana.reply("mod audit")

    old = table.ben.last
    await table.ana.reply("mod open Ben because gone")
    await table.ana.reply("confirm")
    await table.ana.reply(f"invite {table.cy.address} as Cy")
    assert "taken over" in await table.cy.reply("yes")
    before = await table.entries()
    assert "has taken over your seat" in table.ben.last
    assert "did nothing" in await table.ben.reply("event one more day", to=old)
    assert await table.entries() == before


async def test_a_mail_that_keeps_failing_gets_an_apology_and_blocks_nothing(table, monkeypatch, caplog):
    with monkeypatch.context() as patch:
        patch.setattr("bot.mail.inbound.inbox.interpret", None)
        assert "Something went wrong on my side" in await table.ana.reply("treat")
    assert "Gave up mail" in caplog.text
    caplog.clear()
    assert "Played" in await table.ana.reply("treat")


async def test_a_fault_in_the_renderer_never_stops_a_turn_mail(table, monkeypatch, caplog):
    def broken(*_):
        raise RuntimeError

    monkeypatch.setattr("renderer.worker.draw", broken)
    monkeypatch.setattr(type(RENDERERS["iberia"]), "text", broken)
    await table.ana.reply("end")
    assert "Ben, your turn" in table.ben.last and not table.ben.last.picture
    assert "Left a part out" in caplog.text
    caplog.clear()


def advised(match, seat):
    """The computer's moves, as far as they go without a reveal or another player."""
    update, moves = MatchUpdate(match, seeded(0)), []
    while list(update.match.decisions)[:1] == [seat] and not any(entry.revealed for entry in update.entries):
        moves.append(insisted(update.match, seat, update.match.hint([seat])[1].move))
        update.play(seat, moves[-1])
    return moves


async def test_a_whole_game_of_iberia_by_mail_alone(post):
    await post.start()
    people = post.ana, post.ben
    while (match := await post.match()).status == Status.PLAYING:
        seat = min(match.decisions)
        assert f"{people[seat].name}, {match.decisions[seat].headline}" in people[seat].last
        assert "Played" in await people[seat].reply("\n".join(advised(match, seat)))
    for one in people:
        assert match.result.summary in one.last
    (exported,) = (await post.ben.reply("export")).files.values()
    assert game_file.checked(json.loads(exported))[1] == match.position
    again = await post.ana.reply("next")
    assert again.game != post.game and "I have invited Ben" in again
    assert "In the lobby: Ana and Ben" in await post.ben.reply("yes")


@pytest.mark.full_only
async def test_a_whole_game_of_legacy_by_mail_alone_and_on_to_the_next(post):
    await post.start(game="legacy")
    people = post.ana, post.ben
    while (match := await post.match()).status == Status.PLAYING:
        await post.wait(minutes=5)
        seat = min(match.decisions)
        assert f"{people[seat].name}, {match.decisions[seat].headline}" in people[seat].last
        assert "Played" in await people[seat].reply("\n".join(advised(match, seat)))
    assert match.status == Status.FINISHED
    for one in people:
        assert match.result.summary in one.last and "campaign" in one.last.offers
    assert "January" in await post.ben.reply("campaign")
    (exported,) = (await post.ben.reply("export")).files.values()
    assert game_file.checked(json.loads(exported))[1].state == match.position.state
    again = await post.ana.reply("next")
    assert again.game == post.ben.last.game != post.game and "Ana and Ben" in again
    assert "The game has started" in await post.ana.reply("start")
    assert not [mail for one in people for mail in one.since(0) if DISCORDS_WORDS.search(mail.text)]


@pytest.mark.parametrize("game", ["1858", "1830", "1889", "18chesapeake", "pandemic", "iberia", "legacy"])
async def test_every_example_is_legal_and_leads_on(post, game, full):
    await post.start(game=game)
    for turn in range(40 if full else 10):
        if (match := await post.match()).status != Status.PLAYING:
            break
        await post.wait(minutes=5)
        awaited = (post.ana, post.ben)[min(match.decisions)]
        offers = awaited.last.offers
        answer = await awaited.tap(offers[(turn * 7) % len(offers)])
        assert "Played:" in answer or "that move needs more" in answer
    assert await post.entries() > 4


async def test_an_html_only_reply_to_our_real_html(table):
    mail = table.ana.last
    raw = written(table.ana.sender, "", f"Re: {mail.subject}").partition(b"Content-Type")[0]
    body = f'<div>treat</div><div class="gmail_quote"><blockquote>{mail.html}</blockquote></div>'
    await table.ana.send(raw + b"Content-Type: text/html; charset=utf-8\r\n\r\n" + body.encode())
    assert await red_in_madrid(table) == 2


async def test_destinations_come_with_their_cubes_and_cost_and_can_be_tapped(table):
    mail = await table.ana.reply("go")
    assert "Toledo: Black city · " in mail and "· 1 action" in mail
    assert "go" in (await table.ana.reply("status")).offers
    assert "Played" in await table.ana.tap(next(one for one in table.ana.last.offers if one.startswith("go ")))
