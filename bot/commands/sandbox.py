"""The sandbox command: playing for everybody on a private copy of a game."""

import re

from bot.commands.context import Context
from bot.commands.history import game_in_question
from bot.commands.options import word_named
from bot.commands.play import with_shortlist
from bot.commands.registry import Group, command
from bot.commands.reply import MOST_CHOICES, Picture, Reply, Suggestion
from bot.referee.core.jobs import compute
from bot.referee.play.typed_moves import LONGEST_LINE
from bot.referee.sandbox.sandbox import Sandbox
from bot.referee.sandbox.service import Sandboxes
from games.capabilities import HidesNothing
from games.refusals import Refusal
from games.text import counted
from games.vocabulary import plain_words
from renderer.registry import RENDERERS

GAME_AT_END = re.compile(r"(?i)(?<![^\W_])game[\s:#]*(\d+)[\s.]*$")
WORD_AND_REST = re.compile(r"(?s)\s*([^\W\d_]*)(.*)")


@command(
    "sandbox",
    Group.LOOK,
    "Play for everybody on a private copy",
    usage="[MOVES | undo | routine [round | others] | board [PART] | now | at MOVE or ROUND | close]",
    applies=lambda game: isinstance(game, HidesNothing),
)
async def sandbox(context: Context, words: str) -> Reply:
    answer = await carry_out(context, words)
    return answer if isinstance(answer, Reply) else await _in_words(context, answer)


async def sandboxes_for(context: Context, game: str) -> Sandboxes:
    """Return the caller's way to their sandbox for the game of this number, or by default for the game at hand."""
    return Sandboxes(context.referee, context.caller, await game_in_question(context, {"game": game}))


async def carry_out(context: Context, words: str) -> Sandbox | Reply:
    """Do what the words after the command ask. Returns the sandbox to show, or else a whole reply."""
    if len(words) > LONGEST_LINE + len(" game ") + 15:
        raise Refusal(f"That is too long. A line can have up to {LONGEST_LINE} characters.")
    game = GAME_AT_END.search(words)
    service, words = await sandboxes_for(context, game[1] if game else ""), words[: game.start()] if game else words
    parts = WORD_AND_REST.fullmatch(words)
    assert parts
    rest = parts[2].strip(" :")
    # A player may have one of these words as a name, as in "Map: pass".
    match [] if any(words.lstrip().startswith(f"{name}:") for name in service.real.names) else plain_words(words):
        case [] if not plain_words(words):
            return await service.open()
        case ["now" | "new" | "reset" | "restart"] | ["at" | "from", "now"]:
            return await service.begin()
        case ["at" | "from"]:
            raise Refusal(f"Say which move or round to begin from, as in {context.spell('sandbox', 'at 40')}.")
        case ["at" | "from", *_]:
            return await service.begin(rest)
        case ["undo"]:
            return await service.change(Sandbox.undone)
        case ["routine", *_]:
            return await service.change(lambda one: one.routine(rest))
        case ["board" | "map", *_]:
            return await _board(context, await service.change(lambda one: one), rest)
        case ["close"]:
            await service.close()
            return Reply().say("Your sandbox for this game is closed, and its moves are deleted.")
    return await service.change(lambda one: one.typed(words))


def heading(sandbox: Sandbox) -> str:
    played = f", {counted(len(sandbox.stored.moves), 'move')} on" if sandbox.stored.moves else ""
    return f"Your sandbox: game {sandbox.real.id} from move {sandbox.stored.base}{played}. Nothing here is real."


def behind_notice(sandbox: Sandbox) -> str:
    """Return a line that says that the real game has moved on, or "" if it has not."""
    return f"The real game has moved on since you began this. {sandbox.real.waiting_for}" if sandbox.is_behind else ""


def naming(context: Context, sandbox: Sandbox) -> str:
    """Return the words that keep a typed command to this sandbox, if it is not for the game at hand."""
    return "" if sandbox.real.id == context.game else f" game {sandbox.real.id}"


def _suggestion(context: Context, sandbox: Sandbox, label: str, words: str) -> Suggestion:
    return Suggestion(label, "sandbox", (words + naming(context, sandbox)).strip(), f"{words} game {sandbox.real.id}")


async def _board(context: Context, sandbox: Sandbox, part: str) -> Reply:
    """Return one of the sandbox's pictures, with the others and the less common commands as suggestions."""
    match, renderer = sandbox.match, RENDERERS[sandbox.real.game.name]
    subject = word_named(renderer.subjects, part) if plain_words(part) else ""
    reply = Reply(picture=Picture(match, subject)).stress(heading(sandbox)).say(behind_notice(sandbox), sandbox.wealth)
    if not context.has_buttons:
        return reply.say(*await compute(renderer.text, match.view(), match.names, subject))
    ways = {"Back to the sandbox": ""} | {one.capitalize(): f"board {one}" for one in renderer.main_subjects}
    ways |= {"Begin again from now": "now"} if sandbox.real.decisions else {}
    ways |= {"Close the sandbox": "close"}
    return reply.suggest(*(_suggestion(context, sandbox, *way) for way in ways.items()))


async def _in_words(context: Context, sandbox: Sandbox) -> Reply:
    """Return the sandbox as mail and the terminal show it."""
    match, menu, decision = sandbox.match, sandbox.menu, sandbox.decision
    reply = Reply(picture=Picture(match, (menu and menu.picture) or match.picture))
    reply.stress(heading(sandbox), behind_notice(sandbox)).quote(*(line.text for line in sandbox.narration))
    reply.stress(sandbox.remark).say(sandbox.wealth)
    if decision and menu:
        reply.say(*match.game.briefing(match.view(decision.seat), match.names))
        reply.say(f"{match.names[decision.seat]}, {decision.headline}. {decision.detail}")
        await with_shortlist(reply, match, menu, lambda move: f"sandbox {move}{naming(context, sandbox)}")
        reply.ask(menu).suggestions.clear()
        reply.suggest(*(_suggestion(context, sandbox, one.label, one.move) for one in menu.choices[:MOST_CHOICES]))
        reply.aside(f"Put {context.spell('sandbox')} before each answer. A move without it is played in the real game.")
    else:
        reply.say(match.waiting_for)
    if menu and menu.so_far:
        return reply
    if decision:
        reply.suggest(_suggestion(context, sandbox, "Routine turn", "routine"))
    if sandbox.stored.undos:
        reply.suggest(_suggestion(context, sandbox, "Undo", "undo"))
    if (own := sandbox.own_turn) and not naming(context, sandbox):
        # Among the suggestions, a real move could be taken for one more in the sandbox.
        verb, line = ("queue", f"queue {own.line}") if own.later else ("play", own.line)
        reply.say(f'To {verb} your own turn in the real game, say "{line}".')
    return reply
