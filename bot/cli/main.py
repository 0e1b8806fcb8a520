"""The turnpost command."""

import argparse
import asyncio
import codecs
import io
import json
import os
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NoReturn

from anyascii import anyascii

from bot import __version__
from bot.cli import simulate
from bot.cli.replay import replay
from bot.ops import health
from bot.ops.restore import restore
from bot.referee.core.referee import Referee, seeded, true_randomness
from bot.referee.play.guided_games import guided_game
from bot.terminal.files import FaultyCampaign
from bot.terminal.from_file import read_record, started_from
from bot.terminal.repl import Terminal
from bot.terminal.setup import player_names, seated
from bot.terminal.tutorial import TutorialTerminal
from config.settings import BadSetting, Settings, load_settings
from games.options import read_options
from games.record import Record
from games.refusals import Refusal
from games.registry import GAMES, find_game
from storage import backups
from storage.database import StorageError
from storage.lock import exclusive_lock

MOST_GAMES = 1_000_000


class Parser(argparse.ArgumentParser):
    """An argument parser that raises a Refusal where argparse would exit."""

    def error(self, message: str) -> NoReturn:
        raise Refusal(f"{message}. See {self.prog} --help.")


def parser() -> Parser:
    top = Parser(prog="turnpost", description="A referee for long board games.", allow_abbrev=False)
    top.add_argument("--version", action="version", version=f"turnpost {__version__}")
    commands = top.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, purpose: str, of_a_game: bool = False, game_optional: bool = False) -> Parser:
        added = commands.add_parser(name, help=purpose, description=purpose, allow_abbrev=False)
        if of_a_game:
            added.add_argument("game", nargs="?" if game_optional else None, metavar="GAME", help=", ".join(GAMES))
            added.add_argument("--option", action="append", default=[], metavar="KEY=VALUE", help="may be repeated")
        return added

    command("run", "serve Discord, mail or both")

    doctor = command("doctor", "check the settings, the database, Discord and the mailbox")
    doctor.add_argument("--round-trip", action="store_true", help="also send the bot a mail and wait for it")

    command("health", "say as JSON whether the running bot is well; the exit status is 1 if not")
    command("backup", "copy the database, even while the bot runs").add_argument("file", type=Path, metavar="FILE")
    command("restore", "put a backup in the database's place").add_argument("file", type=Path, metavar="FILE")

    play = command("play", "play at this terminal", of_a_game=True, game_optional=True)
    play.add_argument("--from", dest="file", type=Path, metavar="FILE", help="play on from this 18xx game file")
    play.add_argument("--at", type=int, metavar="ACTION", help="with --from, begin just after this action of the file")
    play.add_argument("--tutorial", action="store_true", help="learn pandemic (the default) or iberia in a guided game")
    play.add_argument("--players", metavar="Ana,Ben", help="in seat order; the computer plays a seat named computer")
    play.add_argument("--seed", type=int, metavar="N", help="deal the same cards every time")
    play.add_argument("--db", type=Path, metavar="FILE", help="save the game in this file, or resume it from there")
    play.add_argument("--picture", type=Path, metavar="FILE", help="rewrite this PNG after each move")
    play.add_argument("--campaign", type=Path, metavar="FILE", help="for legacy, play your own campaign file")

    simulate = command("simulate", "play whole games and print totals as JSON", of_a_game=True)
    simulate.add_argument("--games", type=int, required=True, metavar="N")
    simulate.add_argument("--seed", type=int, required=True, metavar="S")
    simulate.add_argument("--players", type=int, metavar="N", help="by default, the fewest allowed")
    simulate.add_argument("--strategy", choices=["random", "computer"], default="random")
    simulate.add_argument("--export", type=Path, metavar="DIR", help="write each game here as a file")
    simulate.add_argument("--campaign", type=Path, metavar="FILE", help="for legacy, play this campaign file")

    campaign = command("campaign", "work on a campaign file for Pandemic Legacy")
    tasks = campaign.add_subparsers(dest="task", required=True, metavar="TASK")
    check = tasks.add_parser("check", help="name the place and cause of each mistake", allow_abbrev=False)
    check.add_argument("file", type=Path, metavar="FILE")

    replay = command("replay", "check a game file move by move and print its result as JSON")
    replay.add_argument("file", type=Path, metavar="FILE")
    replay.add_argument("--picture", type=Path, metavar="FILE", help="write the last position as a PNG")
    replay.add_argument("--best-routes", action="store_true", help="compare each run of an 18xx game with the best")
    replay.add_argument("--export", type=Path, metavar="FILE", help="write the game again; 18xx as an 18xx.games file")
    return top


def _back_up(file: Path) -> None:
    database = load_settings(os.environ).database
    if os.path.lexists(file):
        raise Refusal(f"{file} exists already, and I will not write over it. Give the name of a new file.")
    backups.copy(database, file)
    print(f"{database} is backed up in {file}, which has been checked. Keep it private: it holds players' data.")


def _restore(file: Path) -> None:
    settings = load_settings(os.environ)
    replaced = asyncio.run(restore(settings, file))
    print(f"{settings.database.resolve()} is restored from {file}. Start the bot, and it will tell the players.")
    if replaced:
        print(f"The database that was there is now {replaced}. Delete that once you are sure that all is well.")


def _record_to_play(arguments: argparse.Namespace) -> Record | None:
    """Return the game that --from names, if it is given, and refuse arguments that do not go together."""
    if not arguments.file:
        if arguments.at is not None:
            raise Refusal("--at is an action in a game file, so it needs --from FILE.")
        if not arguments.game:
            raise Refusal(f"Name a game ({', '.join(GAMES)}), or give --from FILE. See turnpost play --help.")
        return None
    if arguments.players is not None or arguments.option or arguments.campaign:
        raise Refusal(
            "With --from, the file gives the players and options. Leave out --players, --option and --campaign."
        )
    return read_record(arguments.file, arguments.at, find_game(arguments.game) if arguments.game else None)


async def _play(arguments: argparse.Namespace, database: Path) -> None:
    record = _record_to_play(arguments)
    game = record.game if record else find_game(arguments.game)
    options = read_options(game.options, arguments.option)
    names = [] if arguments.players is None else player_names(game, arguments.players)
    randomness = true_randomness if arguments.seed is None else seeded(arguments.seed)
    referee = Referee(Settings(database=database), randomness=randomness)
    await referee.database.open()
    try:
        if record:
            match = await started_from(referee, record)
            print(
                'This is a copy, and the file will not change. "routine" plays a routine turn, and "wealth" scores it.'
            )
        else:
            match = await seated(referee, game, names, options, arguments.campaign)
        if not arguments.db:
            print("This game will not be kept. Give --db FILE to keep one.")
        await Terminal(referee, match, arguments.picture).play()
    finally:
        await referee.database.close()


def _learn(arguments: argparse.Namespace) -> None:
    others = (arguments.players, arguments.seed, arguments.db, arguments.campaign, arguments.file, arguments.at)
    if arguments.option or any(given is not None for given in others):
        raise Refusal(
            'A guided game has its own players and deal, so --tutorial goes only with --picture. In it, "lesson 3" '
            "takes you back to where you stopped."
        )
    asyncio.run(TutorialTerminal(guided_game(arguments.game or "pandemic"), arguments.picture).play())


def _simulate(arguments: argparse.Namespace) -> None:
    game = find_game(arguments.game)
    options = read_options(game.options, arguments.option)
    players = game.players[0] if arguments.players is None else arguments.players
    if players not in game.players:
        raise Refusal(f"{game.title} takes {game.players[0]} to {game.players[-1]} players, not {players}.")
    if not 1 <= arguments.games <= MOST_GAMES:
        raise Refusal(f"--games must be from 1 to {MOST_GAMES:,}.")
    computer = arguments.strategy == "computer"
    series = simulate.Series(game, players, options, computer, arguments.export)
    print(json.dumps(simulate.simulate(series, arguments.games, arguments.seed, arguments.campaign)))


def _dispatch(arguments: argparse.Namespace) -> int:
    """Run the chosen subcommand, and return its exit status."""
    match arguments.command:
        case "run":
            from bot.ops.serve import serve  # its libraries take a while to load

            asyncio.run(serve(load_settings(os.environ)))
        case "doctor":
            from bot.ops.doctor import run_doctor  # likewise

            return 0 if asyncio.run(run_doctor(os.environ, arguments.round_trip)) else 2
        case "health":
            problems = health.problems_at(load_settings(os.environ).database, time.time())
            print(json.dumps({"healthy": not problems, "problems": problems}))
            return 1 if problems else 0
        case "backup":
            _back_up(arguments.file)
        case "restore":
            _restore(arguments.file)
        case "play" if arguments.tutorial:
            _learn(arguments)
        case "play":
            with TemporaryDirectory() as scratch, exclusive_lock(database := arguments.db or Path(scratch, "game.db")):
                asyncio.run(_play(arguments, database))
        case "simulate":
            _simulate(arguments)
        case "campaign":
            print(json.dumps(simulate.check_campaign(arguments.file)))
        case "replay":
            print(json.dumps(replay(arguments.file, arguments.picture, arguments.export, arguments.best_routes)))
    return 0


def _spelt_in_ascii(error: UnicodeError) -> tuple[str, int]:
    """Transliterate the letters that a console cannot show."""
    assert isinstance(error, UnicodeEncodeError)
    return anyascii(error.object[error.start : error.end]), error.end


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command line, and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        codecs.register_error("spelt", _spelt_in_ascii)
        sys.stdout.reconfigure(errors="spelt")
    try:
        return _dispatch(parser().parse_args(argv))
    except FaultyCampaign as mistakes:
        print(mistakes, file=sys.stderr)
        return 2
    except (Refusal, BadSetting, StorageError) as error:
        print(f"turnpost: {' '.join(str(error).split())}", file=sys.stderr)
        return 2
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains again on leaving
        return 1
    except ConnectionError as error:
        print(f"turnpost: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
