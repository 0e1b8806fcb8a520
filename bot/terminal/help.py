"""Help and rules at the terminal."""

from bot.referee.core.caller import Caller
from bot.referee.core.match import Match
from bot.referee.play.orders import suggest_alternative
from bot.referee.play.rules_lookup import find_topic
from games.refusals import Refusal
from games.text import listed
from games.vocabulary import plain_words

HELP = """\
Type a move, such as: {example}
It is for whoever is awaited. Put a name first to move for somebody else: "{name}: ...".
Tab completes a move, and the up arrow brings back earlier lines.
  moves [START]   what can be played now, or what can follow START
  board [WHAT]    the board as text, or one part of it
  status          who must decide what
  hint, odds      in Pandemic: the computer's move for you; what the next cards may bring
  campaign        in Legacy: the calendar, characters and story so far
  next [PLAYERS]  in Legacy: set up the next game, for the same players or these
  undo            take back the last move
  orders [ORDER]  list your standing orders, give one, or "orders cancel 1"
  try MOVES       play them on a copy, even before your turn
  queue MOVES     play them when your turn comes, if nothing that they name has changed
  note [TEXT]     add a note, or read your notes
  log             what has happened
  rules [TOPIC]   a rule, role, card or city
  me [SETTING]    when the game stops to ask, such as "me pauses always"
  quit            stop; with --db, the same command carries on later"""
COMMANDS = (
    *("moves", "board", "hint", "odds", "campaign", "next", "undo", "orders", "try", "queue"),
    *("note", "log", "rules", "me", "status", "help", "quit"),
)
WAYS_ROUND = {
    "order": ' If you meant a standing order, put "orders" before it.',
    "queue": ' To have it played when your turn comes, put "queue" before it.',
}


def help_page(match: Match) -> str:
    return HELP.format(example=match.game.example, name=match.names[-1])


def rules_page(match: Match, words: str) -> str:
    """With no words, the overview and what else can be looked up."""
    topics = match.game.topics_in(match.position)
    topic = find_topic(topics, words)
    others = listed((other.title for other in topics[1:]), "or")
    index = "" if words else f'\n\nFor more, say "rules" and one of these: {others}.'
    return f"{topic.title}\n{topic.text}{index}"


def advice(match: Match, caller: Caller, line: str, refusal: Refusal) -> str:
    """To follow the refusal of a line as a move, where it was probably meant as something else."""
    first = plain_words(line)[:1] if ":" not in line else []
    if name := next((name for name in match.names if first and plain_words(name)[:1] == first), None):
        return f' To say who is moving, put a colon after the name: "{name}: ...".'
    return WAYS_ROUND.get(suggest_alternative(match, caller, line, refusal), "")
