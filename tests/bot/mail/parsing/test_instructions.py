"""Which lines of a reply are instructions, as the real rules judge them."""

from functools import partial

import pytest

from bot.mail.inbound.interpret import sifted_lines
from bot.mail.inbound.line_kinds import judge
from bot.mail.parsing.incoming import read_mail
from bot.mail.parsing.instructions import LineKind
from bot.referee.core.match import Match
from games.refusals import Refusal
from games.registry import GAMES
from harness.sample_mails import OURS, mail, quote
from storage.games import GameRow, Seat, Status, Table
from tests.support import rail
from tests.support.iberia import Scenario, player

WROTE = "On 15 Jan 2027, at 08:00, Turnpost <bot@example.org> wrote:\n"
UNMARKED = "\n".join(OURS) + "\n"


def judge_at(game, position, names):
    seats = tuple(Seat(at, name, preferences={}) for at, name in enumerate(names, 1))
    blank = {"options": {}, "pace": {}, "vote": {}, "waits": {}, "undos": 0, "missed": 0, "paused": False}
    facts = {"kind": game, "status": Status.PLAYING, "seats": seats, "position": GAMES[game].to_json(position)}
    row = GameRow(1, Table(""), host=1, expires_at=None, entries=1, head=1, delivery_error=None, **blank, **facts)
    return partial(judge, Match(row), [names.index("Ana")])


IBERIA = judge_at("iberia", Scenario(player("madrid", "toledo soria"), cubes={"madrid": 3}).position, ["Ana", "Ben"])
AUCTION = rail.Table.new(2).state
RAIL = judge_at("1858", AUCTION, ["Ana" if seat == AUCTION.awaited else "Ben" for seat in range(2)])
EACH_GAME = pytest.mark.parametrize(("kind_of", "move"), [(IBERIA, "treat"), (RAIL, "pass")], ids=["iberia", "1858"])


def sifted(text, kind_of=IBERIA, kind="plain", names=("Ana Ruiz",)):
    incoming = read_mail(mail(text, kind))
    assert not incoming.problem
    return sifted_lines(incoming, names, kind_of)


def is_refused(text, kind_of=IBERIA):
    """Whether the reader refuses it, or hands on a line that the rules will."""
    try:
        return any(kind_of(line) is not LineKind.LEGAL_MOVE for line in sifted(text, kind_of).instructions)
    except Refusal:
        return True


ENDINGS = [
    *("Sent from my Fairphone 5", "Get Outlook for iOS", "Von meinem Telefon gesendet", "Envoyé de mon iPad"),
    *("Wysłane z mojego smartfona", "Lähetetty Samsung-laitteesta", "Отправлено с телефона", "从我的华为手机发送"),
    *("sent from my phone", "Sent from my phone, please excuse any typos", "Sent from the train", "Verzonden met Tuta"),
    *("No virus found in this message.\nChecked by Example - www.example.org", "Enviado do meu telemóvel"),
    *("Üdvözlettel,\nAna", "Med vänlig hälsning\nAna Ruiz", "Z poważaniem\nAna", "Saygılarımla,\n\nAna", "-ana"),
    *(
        "Good luck everyone!",
        "Great game so far!",
        "Sorry for the delay.",
        "Have a lovely weekend",
        "Your turn, Ben!",
        "Take care,\nAna",
        "ana@example.no",
        "Ana\nIT Manager",
    ),
    "—\nAna Ruiz\nHead Gardener, Example Park",
    "Regards,\nAna Ruiz\nResearch\nExample University",
    "Best,\nAna\n\nAna Ruiz\nBoard member\nBuild Co Ltd\nNew York, NY",
    "Ana Ruiz (she/her)\nCampaign Manager\nCalle Mayor 5, 28013 Madrid\n+34 600 00 00 00",
    "Ana Ruiz\nshe/her\nTrain driver\nExample Rail",
    "Ana Ruiz | Export\nwww.example.org",
    "Thanks,\nJo Smith\nHelp Desk\nT: 020 7946 0000\nF: 020 7946 0001",
    "Jo Smith\nDirector of Research\nExample Ltd, No. 5 Park Road\njo@example.org",
    "Mit freundlichen Grüßen\nAna Ruiz\n\nBeispiel GmbH\nSitz der Gesellschaft: Berlin\nAmtsgericht Berlin HRB 1234",
    "Ana\n\nPlease consider the environment before printing this email.",
    "Ana\nStop\nExample Road Safety",
    "Note: this email is confidential.",
    "Head of Sales\nExample Ltd\nTel: +44 20 7946 0000",
    "CONFIDENTIALITY NOTICE\nThis e-mail is only for the person named. If you\nreceived it in error, notify us.",
    "Unsubscribe <https://relay.example.org/u/81>",
    "________________\nTry Example Mail today: https://mail.example.org",
    "This message is confidential. If you are not the intended recipient, do not\n"
    "use, copy or pass it on. Please tell the sender and\ndelete it.",
    "Este mensaje es confidencial. Si no es usted el destinatario, no lo copie ni\n"
    "lo distribuya. Ejemplo S.A. tiene su domicilio en Madrid.",
    "Diese E-Mail enthält vertrauliche Informationen. Wenn Sie nicht der richtige Adressat sind, löschen Sie sie.",
    "The information in this email is private.\nNo liability is accepted for it.",
    '"The best way out is through." - A proverb',
]


@EACH_GAME
@pytest.mark.parametrize("ending", ENDINGS)
def test_what_is_set_apart_below_the_move_is_left_out(kind_of, move, ending):
    assert sifted(f"{move}\n\n{ending}\n\n{WROTE}{quote()}", kind_of).instructions == [move]


@EACH_GAME
@pytest.mark.parametrize(
    "ending",
    [
        *(
            "Thanks!",
            "Cheers,\nAna",
            "Üdvözlettel,\nAna",
            "Ana",
            "A.R.",
            "Dr. Ana Ruiz",
            "Un saludo,",
            "--\nExample Ltd",
        ),
        *("Sent from my iPhone", "Get Outlook for Android", "Ana Ruiz, Architect\nBuild Co Ltd", "+34 600 00 00 00"),
        "Annie P. Smith\nDirector\nExample Ltd\nM: 07700 900123",
    ],
)
def test_a_plain_signature_needs_no_blank_line(kind_of, move, ending):
    assert sifted(f"{move}\n{ending}", kind_of).instructions == [move]


@EACH_GAME
@pytest.mark.parametrize(
    "opening",
    [
        *("Hi all,\n", "Szia,\n", "Dzień dobry!\n\n", "Hi Ben,\n\n", "[EXTERNAL]\n\n", "Here is my turn:\n\n"),
        "EXTERNAL SENDER: take care with links and files in this message.\n\n",
        "EXTERNAL SENDER: take good care with the links and files in this message\n",
        "CAUTION: This email came from outside. Do not click or open\nattachments unless you know the sender.\n\n",
        "You don't often get email from ana@example.org. Learn why this is important<https://example.org/why>\n\n",
        "ACHTUNG: Diese E-Mail stammt von einem externen Absender.\n\n",
        "External Email\nUse caution with links and attachments\n\n",
    ],
)
def test_a_greeting_or_warning_above_the_move_is_left_out(kind_of, move, opening):
    assert sifted(f"{opening}{move}\n\n{WROTE}{quote()}", kind_of).instructions == [move]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("ours", [quote(), UNMARKED], ids=["marked", "unmarked"])
@pytest.mark.parametrize(
    "introduction",
    [
        "2027/1/18 Turnpost <bot@example.org>",
        "On Jan 18, 2027,\nat 07:41,\nTurnpost <bot@example.org> wrote:",
        "Turnpost, the referee of Ana's table <bot@example.org> schrieb am Mo., 18.\nJan. 2027 um 07:41 Uhr:",
        "Turnpost <bot@example.org> ezt írta (időpont: 2027. jan. 18., H, 7:41):",
        "Vào Th 2, 18 thg 1, 2027 vào lúc 07:41 Turnpost <\nbot@example.org> đã viết:",
        "Pada tanggal Sen, 18 Jan 2027 pukul 07.41 Turnpost <bot@example.org>\nmenulis:",
        "בתאריך יום ב׳, 18 בינו׳ 2027 ב-7:41 מאת Turnpost <bot@example.org>:",
        "Quoting Turnpost <bot@example.org>:",
        "---- On Mon, 18 Jan 2027 07:41:00 +0000 bot@example.org wrote ----",
        "*From:* Turnpost\n*Sent:* 18 January 2027\n*To:* Ana Ruiz\n*Subject:* Pandemic Iberia, game 1",
        "-----Eredeti üzenet-----\nFeladó: Turnpost <bot@example.org>\nDátum: 2027. 01. 18. 7:41\nTárgy: Iberia",
        "Date: Mon, 18 Jan 2027 07:41\nSubject: Iberia\nFrom: bot@example.org\nTo: ana@example.org",
        "Kimden: Turnpost\nKime: Ana\nKonu: Iberia",
    ],
)
def test_any_introduction_to_a_quote_is_passed_over(introduction, ours, gap):
    found = sifted(f"treat{gap}{introduction}\n\n{ours}")
    assert (found.instructions, found.left_out) == (["treat"], [])


@EACH_GAME
@pytest.mark.parametrize("above", ["\n", "\n\n", "\n\nThanks,\nAna\n\n", "\nAna\n", "\n\nSent from my iPhone\n\n"])
@pytest.mark.parametrize(
    "doubt",
    [
        *("only if Ben agrees", "Only if Ben agrees", "actually no", "Actually, no.", "No wait", "Ignore this email"),
        *("Unless somebody objects", "But not yet", "Or should I?", "Hold that for now", "Oops, wrong game"),
        *("Solo si Ben está de acuerdo", "Nein, doch nicht", "Csak ha Ben egyetért", "Don't play that", "NO"),
        *(
            "P.S. Scratch that",
            "Do not play this mail",
            "Provided that the others agree",
            "Never mind",
            "Forget it",
            "Twice",
            "Once everybody has agreed",
        ),
        "I sent the others a message, so play this only if they all agree with the plan by tonight",
        "On second thought, please keep that back until everybody has had a look at the whole position",
    ],
)
@pytest.mark.slow
def test_a_move_that_is_put_in_doubt_is_not_played(kind_of, move, above, doubt):
    assert is_refused(f"{move}{above}{doubt}\n\n{WROTE}{quote()}", kind_of)


@pytest.mark.parametrize("above", ["\n\n", "\n\nThanks,\nAna\n\nP.S. "])
@pytest.mark.parametrize(
    "comment",
    [
        *("Subject to everyone's approval", "I'd like to reconsider", "We could also go north", "This is a draft"),
        *("Check with the others before playing", "Delete the above", "Can't decide yet", "Sorry, misread the map"),
    ],
)
def test_nor_is_one_with_a_comment_that_has_no_word_of_doubt(above, comment):
    assert is_refused(f"treat{above}{comment}\n\n{WROTE}{quote()}")


@pytest.mark.parametrize("wish", ["I hope you are all well", "This is fun", "Sorry for being so slow"])
def test_a_good_wish_is_no_comment_on_the_move(wish):
    assert sifted(f"treat\n\n{wish}").left_out == [wish]


@pytest.mark.parametrize("doubt", ["If Ben agrees:", "If nobody minds,", "Don't do this yet", "What about this?"])
def test_nor_is_one_with_the_doubt_above_it(doubt):
    assert is_refused(f"{doubt}\n\ntreat")


@pytest.mark.parametrize("above", ["\n", "\n\n", "\n\nCheers,\nAna\n\n", "\n\nSent from my iPhone\n"])
@pytest.mark.parametrize(
    ("kind_of", "move", "slip"),
    [
        *(
            (IBERIA, "treat", slip)
            for slip in ("traet", "Edn", "Ebd", "Sya hello all", "Go toleod", "Buidl hosptial", "go toledo 18:30")
        ),
        *(
            (IBERIA, "treat", slip)
            for slip in ("Walk to Toledo", "Toledo", "Oh, and end", "P.S. go toledo", "Bne: end")
        ),
        *((IBERIA, "treat", slip) for slip in ("Sent from my iPhone end", "Pass", "Stauts", "Ana, walk to Toledo")),
        *((RAIL, "pass", slip) for slip in ("Psas", "Grab a share of ZPB", "Byu ZPB", "Track on G8", "100 120 130")),
    ],
)
def test_a_mistyped_move_is_never_left_out(kind_of, move, above, slip):
    try:
        assert len(sifted(f"{move}{above}{slip}", kind_of).instructions) == 2
    except Refusal as refusal:
        assert slip in str(refusal)


@pytest.mark.parametrize("late", ["end", "End", "Go toledo", "Go Toledo", "Build hospital", "End\nThanks", "undo"])
@pytest.mark.parametrize("sign_off", ["Thanks\nAna\n", "\nÜdvözlettel,\nAna\n\n", "Ana Ruiz\nExample Ltd\n"])
def test_a_move_below_the_sign_off_is_neither_played_nor_left_out(sign_off, late):
    with pytest.raises(Refusal, match="comes after your sign-off"):
        sifted(f"treat\n{sign_off}{late}")


@pytest.mark.parametrize(
    ("line", "kept"),
    [
        ("Hi, go toledo please. Thanks!", "go toledo"),
        ("Bonjour ! go toledo, s'il vous plaît", "go toledo"),
        ("Hello Turnpost: please treat :-)", "treat"),
        ("go toledo. Best regards, Ana", "go toledo"),
        ("go toledo 👍", "go toledo"),
        ('"go toledo".', "go toledo"),
        ("« go toledo »", "go toledo"),
        ('Hi, "go toledo" please', "go toledo"),
        ("No thanks", "No"),
        ("3.", "3"),
        ("Hi, say thanks, Ben", "say thanks, Ben"),
        ("traet, thanks", "traet"),
        ("Toledo, please", "Toledo"),
        ("Hi, join as Dr Cheers", "join as Dr Cheers"),
    ],
)
def test_polite_words_come_off_a_move(line, kept):
    assert sifted(line).instructions == [kept]


@pytest.mark.parametrize(
    "line",
    [
        *("say Hi, all. Thanks! :)", 'Note "go madrid" please.', "treat; say thanks", "Ana: say good luck, thanks"),
        *("run best", "run, best", "give paris to Ana", "give paris, Ana", "Ana: treat", "Ola: treat", "Ana: 2"),
        *("2", "yes", "done", "stop", "?", "Nice move", "Thanks for nothing", "all", "Ben", "A Coruña"),
        *("name scientist Dr, Cheers", "call medic Dr J.", "join as Dr Cheers", "mod pause because Ben said please"),
        *(
            "invite cy@mail.example.org as Cy",
            "me mail=all",
            "say I sent you all a long message, so do not move yet ok",
        ),
    ],
)
def test_other_lines_stay_as_they_are(line):
    assert sifted(f"treat\n{line}\nend").instructions == ["treat", line, "end"]


@pytest.mark.parametrize("line", ["join as Ben please", "yes as Ben. Thanks!"])
def test_polite_words_that_could_be_part_of_a_name_are_asked_about(line):
    with pytest.raises(Refusal, match="part of the name"):
        sifted(line)


@pytest.mark.parametrize(
    ("text", "name", "kept"),
    [
        ("treat\nBo", "Bo", ["treat"]),
        ("Bo", "Bo", ["Bo"]),
        ("3\nEnd", "End", ["3", "End"]),
        ("treat\n3", "3", ["treat", "3"]),
    ],
)
def test_a_name_that_is_also_a_move(text, name, kept):
    assert sifted(text, names=[name]).instructions == kept


@pytest.mark.parametrize("answer", ["Toledo", "Yellow", "3"])
def test_a_bare_answer_survives_its_signature(answer):
    assert sifted(f"{answer}\n\nAna\nResearch\nExample Ltd\n\nSent from my iPhone").instructions == [answer]


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        (f"{WROTE}{quote()}\ntreat\n\nAna", ["treat"]),
        (f"Ana Ruiz\nExample Ltd\n\n{WROTE}{quote()}\ntreat", ["treat"]),
        (f"treat\n\n{WROTE}{quote()}\nend", ["treat", "end"]),
        (f"{WROTE}{quote()}\nUnsubscribe", ["Unsubscribe"]),
        (f"treat\n\n{WROTE}{quote()}\nUnsubscribe", ["treat"]),
        (f"treat\n\n{UNMARKED}\nstop\nend", ["treat"]),
        (f"treat\n\n> {'word ' * 13}and\nend in Madrid.\n> more", ["treat"]),
        (f"treat\n\n> {'word ' * 13}and\n{'go on ' * 11}so\nend.\n> more", ["treat"]),
        ("treat\n\nWhat a lovely evening.\n\nend", ["treat", "end"]),
    ],
)
def test_text_around_a_quote(text, kept):
    assert sifted(text).instructions == kept


@pytest.mark.parametrize(
    "html",
    [
        "<p>treat</p><p>Typed with thumbs</p>",
        '<div>treat</div><div id="ms-outlook-mobile-signature">Hanki sovellus</div>',
        "<div>treat</div><table><tr><td>Jo Smith</td></tr><tr><td>Research</td></tr><tr><td>Example Ltd</table>",
        "<table><tr><td>Varoitus: ulkoinen lähettäjä</td></tr></table><div>treat</div><hr>Example Ltd",
        '<div>treat</div><blockquote>Ana, your turn.</blockquote><a href="https://example.org/u">unsubscribe</a>',
        '<blockquote>Ana, your turn.</blockquote><div>treat</div><p><a href="https://example.org/u">Unsubscribe</a>',
    ],
)
def test_markup_sets_blocks_apart(html):
    found = sifted(html, kind="html")
    assert found.instructions == ["treat"] and found.left_out


@pytest.mark.parametrize("first", ["treat", "go lisboa"])
def test_a_long_line_of_moves_is_not_taken_for_part_of_a_notice(first):
    moves = f"{first}; go toledo; treat; go madrid; treat; end"
    assert sifted(f"{moves}\nSent from my iPhone").instructions == [moves]


@pytest.mark.parametrize("ending", ["", ", and think before you click on any of them"])
def test_nor_are_moves_directly_below_a_warning(ending):
    moves = "treat; go toledo; treat; go madrid; end"
    warning = f"CAUTION: this mail is from ana@example.org, so mind the links in it{ending}"
    assert sifted(f"{warning}.\nGo toledo.").instructions == ["Go toledo"]
    assert sifted(f"{warning}\n{moves}\n\nOn 18 Jan 2027 07:41, Turnpost wrote:\n{quote()}").instructions == [moves]
