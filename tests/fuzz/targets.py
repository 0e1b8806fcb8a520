"""Each of our parsers as something to fuzz: `examples` to start from, a way to `change` one, and `feed`.

Feeding may raise a Refusal. Anything else is a fault, and so is whatever is accepted and then cannot be used.
"""

import gzip
import json
import re
import tomllib
import zlib
from base64 import b64decode, b64encode
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import pairwise
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from bot.mail import commands
from bot.mail.inbound.interpret import sifted_lines
from bot.mail.inbound.line_kinds import judge
from bot.mail.parsing import errors, incoming
from bot.referee.core.match import Match
from bot.referee.core.referee import seeded
from bot.referee.core.update import MatchUpdate
from bot.referee.play.autocomplete import completions
from bot.referee.play.guided_games import as_match, guided_game
from bot.referee.play.typed_moves import play_line, split_line, split_speaker
from bot.referee.tables import game_files
from config.settings import load_settings
from games import game_file
from games.campaigns import ExitKind
from games.interface import placeholder_names
from games.options import with_defaults
from games.orders import TakesOrders
from games.record import Record, numbered
from games.refusals import Refusal
from games.registry import GAMES
from harness.records import OWN_1858, OWN_RAIL_GAMES, own_1858, own_rail_game, unfinished
from harness.toml_writer import as_toml
from storage.games import GameRow, Seat, Status, Table
from tests.fuzz.checks import NAMES, ROOT, clear_refusals, documented, played, use
from tests.fuzz.commands import Commands
from tests.fuzz.mutators import Reshaper, with_words_changed

LEGACY = GAMES["legacy"]


def games_of(game, count):
    """For Legacy, those of one campaign, so that its later rules come out."""
    campaign = None
    for seed in range(count):
        yield (whole := played(game, seed, campaign))
        if game is LEGACY:
            campaign = game.campaign_after(whole[1][-1][1].position, ExitKind.AS_IT_STANDS)
            campaign = campaign if game.next_game(campaign) else None


def sitting_at(game, position):
    seats = tuple(Seat(at, name, preferences=with_defaults(game.preferences, {})) for at, name in enumerate(NAMES, 1))
    blank = {"options": {}, "pace": {}, "vote": {}, "waits": {}, "undos": 0, "missed": 0, "paused": False}
    facts = {"kind": game.name, "status": Status.PLAYING, "seats": seats, "position": game.to_json(position)}
    return Match(
        GameRow(1, Table(""), host=1, expires_at=None, entries=1, head=1, delivery_error=None, **blank, **facts)
    )


class Moves:
    """Two bytes choose a position, and the rest is a line typed there: as moves, half a move, and an order."""

    longest = 600

    def __init__(self, name, games):
        self._game, by_kind = GAMES[name], {}
        for _, steps in games_of(self._game, games):
            for (_, before), (step, _) in pairwise(steps):
                by_kind.setdefault(step.move.split()[0], []).append((before.position, step.move))
        chosen = [one for kind in by_kind.values() for one in Random(0).sample(kind, min(len(kind), 12))]
        self._rows = [sitting_at(self._game, position).row for position, _ in chosen]
        shared_page = "teamwork" if self._game.cooperative else "18xx"
        lines = [*(move for _, move in chosen), *documented(name), *documented(shared_page)]
        self._words = sorted({word for line in lines for word in line.split()})
        self.examples = [at.to_bytes(2) + line.encode() for at, line in enumerate(lines)]

    def change(self, data, source):
        place = source.randbytes(2) if source.random() < 0.2 else data[:2]
        return place + with_words_changed(data[2:].decode(errors="replace"), self._words, source).encode()

    def feed(self, data):
        match = Match(self._rows[int.from_bytes(data[:2]) % len(self._rows)])
        line, seats = data[2:].decode(errors="replace"), list(range(len(NAMES)))
        completions(MatchUpdate(match, seeded(0)), seats, line)
        with clear_refusals():
            named, moves = split_speaker(match, line)
            play_line(update := MatchUpdate(match, seeded(0)), seats if named is None else [named], moves)
            use(self._game, update.match.position, NAMES)
        if isinstance(self._game, TakesOrders):
            for read in (self._game.read_order, self._game.order_menu):
                with clear_refusals():
                    read(self._game.view(match.position, len(data) % len(NAMES)), line, NAMES)


class Tutorials:
    """One byte chooses a step of a guided game, and the rest is a move typed there."""

    longest = 600

    def __init__(self):
        self._steps = []
        for guided in map(guided_game, ("pandemic", "iberia")):
            while guided.step:
                self._steps.append(guided)
                guided = guided.skipped()
        self._words = sorted({word for guided in self._steps for word in guided.step.moves.split()})
        self.examples = [bytes([at]) + guided.step.moves.encode() for at, guided in enumerate(self._steps)]

    def change(self, data, source):
        place = source.randbytes(1) if source.random() < 0.3 else data[:1]
        return place + with_words_changed(data[1:].decode(errors="replace"), self._words, source).encode()

    def feed(self, data):
        guided = self._steps[int.from_bytes(data[:1]) % len(self._steps)]
        with clear_refusals():
            for move in split_line(data[1:].decode(errors="replace"), as_match(guided)):
                guided = guided.after(move)


class GameFiles:
    longest = 200_000

    def __init__(self, documents):
        self._reshaper = Reshaper([self._opened(document) for document in documents])
        self.examples = [json.dumps(document).encode() for document in documents]
        self.examples.append(gzip.compress(self.examples[0], mtime=0))

    @staticmethod
    def _opened(document):
        """With any campaign's story unpacked, so that it is changed too."""
        with suppress(KeyError, TypeError, ValueError, zlib.error):
            story = json.loads(zlib.decompress(b64decode(document["campaign"]["story"])))
            return document | {"campaign": document["campaign"] | {"story": story}}
        return document

    def change(self, data, source):
        try:
            document = self._opened(json.loads(data))
        except (ValueError, RecursionError):
            return source.choice(self.examples)
        self._reshaper.change(document, source)
        with suppress(KeyError, TypeError):
            story = json.dumps(document["campaign"]["story"]).encode()
            document["campaign"]["story"] = b64encode(zlib.compress(story)).decode()
        return json.dumps(document).encode()

    def feed(self, data):
        with clear_refusals():
            record, position = game_file.checked(game_files.parse_upload(data))
            use(record.game, position, list(record.players.values()), picture=zlib.crc32(data) % 16 == 0)
            json.dumps(game_file.to_json(record), ensure_ascii=False).encode()  # as an import is stored
            game_files.export_record(record)


def turnpost_files():
    for game in GAMES.values():
        for number, (options, steps) in enumerate(games_of(game, 12 if game is LEGACY else 1)):
            for length in (2, 40) if number % 5 == 0 else ():
                whole = Record(game, options, numbered(list(NAMES)), [step for step, _ in steps[:length]])
                began = game.campaign_before(steps[:length][-1][1].position) if game is LEGACY else None
                yield game_file.to_json(replace(whole, campaign=began))


def site_files():
    talk = [{"type": "message", "entity": 1, "message": "hi"}, {"type": "undo"}, {"type": "redo"}]
    for whole in (*map(own_1858, OWN_1858), *map(own_rail_game, OWN_RAIL_GAMES)):
        for length in (5, 40, 120, 300):
            yield (part := unfinished(whole, length)) | {"actions": part["actions"] + talk}


class TomlFiles:
    longest = 100_000

    def __init__(self, *examples):
        self.examples = list(examples)
        self._reshaper = Reshaper([tomllib.loads(example.decode()) for example in self.examples])

    def change(self, data, source):
        try:
            document = json.loads(json.dumps(tomllib.loads(data.decode()), default=str))
        except (ValueError, RecursionError):
            return self.examples[0]
        self._reshaper.change(document, source)
        return as_toml(document).encode()


class SettingsFiles(TomlFiles):
    def __init__(self):
        example = (ROOT / "config/turnpost.example.toml").read_bytes()
        with_mail = b'mail_address = "bot@gmail.com"\nmail_password = "x"\nmail_senders = ["@example.org", "*"]\n'
        super().__init__(example, with_mail + b'imap_server = "mail.example.org:993"')
        self._folder = TemporaryDirectory()

    def feed(self, data):
        (path := Path(self._folder.name, "turnpost.toml")).write_bytes(data)
        with clear_refusals():
            load_settings({"TURNPOST_CONFIG": str(path)})


class CampaignFiles(TomlFiles):
    """From the manual's example, which is of version 1, and our own campaign, of version 2."""

    def __init__(self):
        page = (ROOT / "docs/campaign-files.md").read_text(encoding="utf-8")
        ours = (ROOT / "games/pandemic/legacy/story/campaign.toml").read_bytes()
        super().__init__(re.search(r"(?s)```toml\n(.*?)```", page)[1].encode(), ours)

    def feed(self, data):
        campaign = None
        with clear_refusals():
            campaign = LEGACY.new_campaign(data)
        for seed in range(3):
            if campaign and LEGACY.next_game(campaign):
                try:
                    position = played(LEGACY, zlib.crc32(data) + seed, campaign, 12)[1][-1][1].position
                except Refusal as refusal:
                    raise AssertionError("a campaign that was accepted cannot be played") from refusal
                use(LEGACY, position, placeholder_names(len(NAMES)), picture=zlib.crc32(data) % 32 == seed)
                campaign = LEGACY.campaign_after(position, ExitKind.ABANDONED)
                "".join(LEGACY.chronicle(campaign)).encode()


class Mails:
    longest = 20_000

    def __init__(self):
        self.examples = [path.read_bytes() for path in sorted((ROOT / "tests/bot/mail/parsing/corpus").glob("*.eml"))]
        self._lines = sorted({line for example in self.examples for line in example.splitlines(keepends=True)})
        self._words = sorted({word for line in self._lines for word in re.findall(r"[\w-]+", line.decode("latin-1"))})
        self._words += ["utf-7", "unicode_escape", "idna", "punycode", "hex", "+2AA-", "&#xd800;", "\\ud800", "*0*="]
        self._rows = [sitting_at(game, played(game, 0, most=12)[1][-1][1].position).row for game in GAMES.values()]

    def change(self, data, source):
        lines = data.splitlines(keepends=True) or [b""]
        at = source.randrange(len(lines))
        if source.random() < 0.5:
            lines[at] = with_words_changed(lines[at].decode("latin-1"), self._words, source).encode(errors="replace")
        else:
            lines[at : at + source.randint(0, 2)] = source.choices(self._lines, k=source.randint(0, 2))
        return b"".join(lines)

    def feed(self, data):
        incoming.identity(data)
        mail = incoming.read_mail(data)
        if mail.problem == errors.UNDECODABLE:  # also what it says of any fault, so look behind that
            with suppress(errors.Unreadable):
                part, _ = incoming.parsed(data)
                incoming._with_text(incoming._from_headers(part), part, data)
                incoming.files_of(part)
                incoming.new_text(incoming.body_of(part))
        headers = "".join((mail.sender, mail.sender_name, mail.subject, mail.message_id, *mail.parents))
        assert not re.search(r"[\r\n]", headers), "what goes into our own headers must be one line"
        "".join((headers, mail.everything, mail.problem, *mail.lines, *(name for name, _ in mail.files))).encode()
        with clear_refusals():
            sifted = sifted_lines(mail, ["Ana"], partial(judge, Match(self._rows[len(data) % len(self._rows)]), [0]))
            commands.plan(sifted.instructions, commands.When.PLAYING)


TARGETS = {
    "pandemic-moves": partial(Moves, "pandemic", 10),
    "iberia-moves": partial(Moves, "iberia", 10),
    "legacy-moves": partial(Moves, "legacy", 20),
    **{f"{name}-moves": partial(Moves, name, 1) for name, game in GAMES.items() if not game.cooperative},
    "tutorials": Tutorials,
    "commands": Commands,
    "turnpost-files": lambda: GameFiles(list(turnpost_files())),
    "18xx-files": lambda: GameFiles(list(site_files())),
    "campaign-files": CampaignFiles,
    "mails": Mails,
    "settings": SettingsFiles,
}
