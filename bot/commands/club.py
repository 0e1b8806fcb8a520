"""Finding a game to play: learning what there is, and listing and joining a server's games."""

from bot.commands import lobby, table
from bot.commands.context import Context
from bot.commands.registry import ANYTHING, command
from bot.commands.reply import Line, Link, Picker, PickerOption, Reply, Strong, Suggestion
from bot.records import Stage, Status
from bot.referee.core.match import Match
from bot.referee.tables.directory import own_page, server_page
from bot.referee.tables.entry import is_invitation_only
from bot.referee.tables.lobby import players_and_length
from config.durations import format_duration
from games.interface import seat_word
from games.refusals import Refusal
from games.registry import GAMES
from games.text import listed
from games.vocabulary import Vocabulary, plain_words

FILTERS = Vocabulary(
    "kind of game to list",
    {
        "all": ("all",),
        "mine": ("mine", "my"),
        "open": ("open", "lobbies"),
        "running": ("running", "playing"),
        "finished": ("finished", "over", "past"),
    },
)
STAGES = {"open": Stage.OPEN, "running": Stage.PLAYING, "finished": Stage.FINISHED}
VIEWS = {
    "all": "All lobbies and running games",
    "open": "Games with a seat to take",
    "running": "Running games",
    "finished": "Finished games",
    "mine": "My games",
    "mine finished": "My finished games",
}


def game_picker(label: str) -> Picker:
    """Return a menu that opens a lobby for any of the games."""
    return Picker(label, "new", [PickerOption(one.title, one.name, players_and_length(one)) for one in GAMES.values()])


@command("learn", help="Read a short guide to playing here, and see the games on offer", takes=r"(to play)?")
async def learn(context: Context, _: str) -> Reply:
    reply = Reply().stress("How a game goes")
    reply.say(
        "You need not be online together. I keep the board and the rules, and tell you when it is your turn.",
        "Tap Take turn, and pick from the legal moves. Only you see those buttons, and Undo takes back a slip."
        if context.has_buttons
        else f"Type your moves in plain words. {context.spell('undo')} takes back a slip.",
        f"{context.spell('rules')} explains any rule or card, and {context.spell('try')} tests a move in private.",
    )
    reply.stress("The games")
    for game in GAMES.values():
        kind = "You win or lose together" if game.cooperative else "Everyone for themselves"
        reply.say((Strong(game.title), f": {players_and_length(game)}. {kind}."))
    rules = [PickerOption(game.title, f"{game.name}:") for game in GAMES.values()]
    hint = f"For a game's rules, say {context.spell('rules', f'{next(iter(GAMES))}:')}, or another game's name."
    reply.pickers = [Picker("Read how a game is played", "rules", rules, hint)]
    if context.community:
        reply.pickers.append(game_picker("Start a game"))
        reply.suggest(Suggestion("Find a game", "games", button_only=True))
    return reply


@command("games", help="List games to join, watch or look back on", usage="[mine | open | running | finished]")
async def games(context: Context, words: str) -> Reply:
    chosen, skip = _read_filters(words)
    stage = next((STAGES[word] for word in chosen if word in STAGES), Stage.LIVE)
    if context.community and "mine" not in chosen:
        page = await server_page(context.referee, context.community, stage, skip, context.can_see_table)
    else:
        page = await own_page(context.referee, context.caller.account, stage, skip)
    view = " ".join(chosen) or "all"
    reply = Reply().stress(VIEWS.get(view, VIEWS["mine"]) if context.community else "Your games")
    for match in page.matches:
        reply.say(_heading(match)).quote(_standing(match, context.referee.remind_after))
        if _can_join(match) and not match.seats_of(context.caller):
            label = f"Join {match.id}: {match.row.name or match.game.title}"
            reply.suggest(Suggestion(label, "games join", str(match.id), button_only=True, beside=True))
    if page.next_skip:
        reply.suggest(Suggestion("More", "games", f"{view} {page.next_skip}"))
    elif not page.matches:
        reply.say("There are no more." if skip else "There are none.")
    if context.community:
        views = [PickerOption(label, words) for words, label in VIEWS.items()]
        reply.pickers = [Picker("Show other games", "games", views), game_picker("Start a game")]
    return reply


def _read_filters(words: str) -> tuple[list[str], int]:
    """Return the filters that the words name, with "mine" first, and how many games to skip."""
    typed = plain_words(words[:200])
    skip = int(typed.pop()) if typed and typed[-1].isdecimal() and len(typed[-1]) < 9 else 0
    chosen = {FILTERS.find(word) for word in typed} - {"all"}
    if len(chosen & set(STAGES)) > 1:
        raise Refusal(f"Choose just one of {listed(STAGES, 'or')}.")
    return sorted(chosen, key=lambda word: word != "mine"), skip


def _heading(match: Match) -> Line:
    return f"Game {match.id}: ", Strong(match.title), Link(match.table)


def _open_seats(match: Match) -> list[int]:
    return [at for at, seat in enumerate(match.seats) if seat.offered] if match.status == Status.PLAYING else []


def _can_join(match: Match) -> bool:
    """Return whether one tap can seat somebody. In an imported game's lobby, they must pick their seat."""
    has_room = match.status == Status.LOBBY and not match.imported and len(match.seats) < match.game.players[-1]
    return has_room or bool(_open_seats(match))


def _standing(match: Match, usual_reminder: int) -> str:
    """Return a game's stage, players and pace."""
    players, pace = listed(match.names), match.pace
    if match.result:
        return f"{players}. {match.result.summary}"
    if match.imported and match.status == Status.LOBBY:
        stage = "Imported, and its players are picking their seats"
    elif match.status == Status.LOBBY:
        invited = ", by invitation" if is_invitation_only(match) else ""
        stage = f"Lobby{invited}, {len(match.seats)} of {match.game.players[-1]} seats taken"
    else:
        stage = f"{'Paused' if match.paused else match.stage}{', with an open seat' if _open_seats(match) else ''}"
    if pace.deadline:
        return f"{stage}: {players}. Deadline of {format_duration(pace.deadline)} a turn."
    return f"{stage}: {players}. No deadline, reminders after {format_duration(pace.remind or usual_reminder)}."


@command("games join", takes=ANYTHING, opens=True)
async def join_listed(context: Context, number: str) -> Reply:
    """Take a seat in a listed game, from wherever the list was shown."""
    if not (number.isdecimal() and len(number) < 19):
        raise Refusal(f"Give just the game's number, as {context.spell('games')} shows it.")
    if not await context.can_see(match := await context.referee.match(int(number))):
        raise Refusal("That game is not in a channel that you can see.")
    context.visit(match)
    if match.seats_of(context.caller):
        return Reply().say("You have a seat there already.", _heading(match))
    if seats := _open_seats(match):
        joined = await table.change_seat(context, "take", seat_word(seats[0]))
    else:
        joined = await lobby.take_seat(context, holding=0)
    if (await context.match()).seats_of(context.caller):
        await context.follow(match)
    return Reply(joined.blocks).say(_heading(match))  # its buttons would work only in the game's own channel
