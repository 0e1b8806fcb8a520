from contextlib import suppress
from html import escape
from textwrap import fill

from hypothesis import given
from hypothesis import strategies as st

from bot.mail.parsing.incoming import identity, read_mail
from bot.mail.parsing.instructions import LineKind, sift
from bot.mail.parsing.lines import Block
from games.refusals import Refusal
from harness.sample_mails import CORPUS, OURS, instructions, judge, mail, quote

MAILS = [path.read_bytes() for path in sorted(CORPUS.glob("*.eml"))]
MOVES = ["go Cádiz", "treat", "bid M&A 105", "3", "run best", "give paris to Ana", "Ana: pass", "end", "yes"]
LONG = "; ".join(["go Cádiz", "treat"] * 8)
ATTRIBUTIONS = [
    "On Fri, Dec 25, 2026 at 10:00 AM Turnpost <bot+k7m2q9x4@example.org> wrote:",
    "El vie, 25 dic 2026 a las 10:00, Turnpost (<bot+k7m2q9x4@example.org>) escribió:",
    "Am 25.12.26 um 10:00 schrieb Turnpost:",
    "pe 25.12.2026 klo 10.00 Turnpost (bot@example.org) kirjoitti:",
]
FIELDS = ["From: Turnpost <bot@example.org>", "Sent: 25 December 2026 10:00", "To: Ana", "Subject: Iberia"]


def wrapped(lines, width=72, ending="\n"):
    return "".join(fill(line, width).replace("\n", ending) + "\n" for line in lines)


def divs(lines):
    return "".join(f"<div>{escape(line) or '<br>'}</div>\n" for line in lines)


CLIENTS = [
    lambda own, wrote, ours: ("plain", wrapped([*own, "", wrote]) + quote(ours)),
    lambda own, wrote, ours: ("plain", wrapped([wrote]) + quote(ours) + wrapped(["", *own], 76)),
    lambda own, wrote, ours: ("plain", quote(ours[:3]) + wrapped(own) + quote(ours[3:])),
    lambda own, wrote, ours: ("plain", wrapped([*own, "", wrote, "", *ours])),
    lambda own, wrote, ours: ("plain", wrapped([*own, "", *FIELDS, "", *ours], 76)),
    lambda own, wrote, ours: ("plain; format=flowed", wrapped([*own, wrote], 30, " \n") + quote(ours)),
    lambda own, wrote, ours: ("plain; format=flowed; delsp=yes", wrapped([*own, wrote], 30, "  \n") + quote(ours)),
    lambda own, wrote, ours: ("html", f"{divs([*own, wrote])}<blockquote>{divs(ours)}</blockquote>"),
    lambda own, wrote, ours: ("html", f"<blockquote>{divs([wrote, *ours])}</blockquote>{divs(own)}"),
    lambda own, wrote, ours: ("html", f'{divs(own)}<hr><div id="divRplyFwdMsg">{divs(FIELDS)}</div>{divs(ours)}'),
    lambda own, wrote, ours: ("html", f'{divs(own)}<div class="yahoo_quoted">{divs([wrote, *ours])}</div>'),
]
GREETINGS = st.sampled_from([[], ["Hi,"], ["¡Hola a todos!", ""], ["Guten Morgen"]])
ENDINGS = st.sampled_from([[], ["Thanks :)"], ["", "Saludos,", "Ana", "Example Ltd"], ["", "Sent from my iPhone"]])
DRESS = st.sampled_from(["{}", "{}.", "- {}", "1. {}", "• {}", "“{}”", "{}, please", "Hi, {}. Thanks!", "\xa0{}"])


@st.composite
def sent(draw, own, ours=OURS):
    kind, text = draw(st.sampled_from(CLIENTS))(own, draw(st.sampled_from(ATTRIBUTIONS)), ours)
    charset = draw(st.sampled_from(["utf-8", "windows-1252", "macintosh", "gb18030", "utf-16"]))
    encoding = "base64" if charset == "utf-16" else draw(st.sampled_from(["8bit", "base64", "quoted-printable"]))
    raw = mail(text, kind, charset, encoding)
    return raw.replace(b"\n", draw(st.sampled_from([b"\n", b"\r\n"])))


@given(st.data(), st.lists(st.sampled_from(MOVES), min_size=1, max_size=4) | st.just([LONG]), GREETINGS, ENDINGS)
def test_any_client_gives_the_clean_moves(data, moves, greeting, ending):
    own = [*greeting, *(data.draw(DRESS).format(move) for move in moves), *ending]
    assert instructions(data.draw(sent(own))) == moves


OUR_LINES = [*MOVES, *FIELDS, *ATTRIBUTIONS, "", "-- ", "> end", "-----Original Message-----", OURS[0], OURS[-1]]


@given(st.data(), st.lists(st.sampled_from(OUR_LINES), max_size=8), st.sampled_from([[], ["stop"]]))
def test_nothing_that_our_mail_says_comes_back(data, middle, own):
    incoming = read_mail(data.draw(sent(own, [*OURS[:4], *middle, *OURS[4:]])))
    assert list(incoming.lines) == own or (incoming.problem and not incoming.lines)


@given(
    st.data(),
    st.lists(st.sampled_from(MOVES), max_size=3),
    st.text("abcdefghijklmnopqrstuvwxyz", min_size=1, max_size=6),
)
def test_a_mistyped_move_is_never_dropped(data, moves, verb):
    typo = f"{verb} madrid"
    moves.insert(data.draw(st.integers(0, len(moves))), typo)
    found = instructions(data.draw(sent([*data.draw(GREETINGS), *moves, *data.draw(ENDINGS)])))
    assert found[: len(moves)] == moves  # with no real move above it, a signature is handed on as unclear too


@given(st.permutations(["pass", "traet", "Thanks", "Ana", "Hi", "Example Ltd", "end"]), st.integers(1, 7))
def test_whatever_looks_like_a_move_is_kept_or_named(lines, count):
    with suppress(Refusal):
        sifted = sift([Block(tuple(lines[:count]))], ["Ana"], judge)
        assert {line for line in lines[:count] if judge(line) is not LineKind.OTHER} <= {
            *sifted.instructions,
            *sifted.left_out,
        }


SPLINTERS = st.sampled_from([b"\n", b"\n\n", b"\r", b"=?", b"*0*=", b'"', b"<", b"--", b";", b"\xff", b"\0", b""])


@given(
    st.sampled_from(MAILS),
    st.lists(st.tuples(st.floats(0, 1), st.integers(0, 40), SPLINTERS | st.binary()), max_size=6),
)
def test_damaged_bytes_never_raise(raw, damage):
    for place, length, splinter in damage:
        at = int(place * len(raw))
        raw = raw[:at] + splinter + raw[at + length :]
    incoming = read_mail(raw)
    assert len(identity(raw)) == 32
    assert not (incoming.problem and incoming.lines)
    assert incoming.subject.isprintable() and incoming.sender_name.isprintable()
    "".join([incoming.everything, incoming.problem, *incoming.lines]).encode()  # it can be stored
    with suppress(Refusal):
        sift(incoming.blocks, [incoming.sender_name], judge)
