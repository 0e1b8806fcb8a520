"""The commands that show something and change nothing."""

from bot.commands.arguments import number_in
from bot.commands.context import Context
from bot.commands.registry import Group, When, command
from bot.commands.reply import Item, Picker, PickerOption, Picture, Reply, Suggestion
from bot.referee.core import history
from bot.referee.core.jobs import analyse
from bot.referee.play.rules_lookup import find_topic, game_with_topic
from bot.referee.tables import game_files
from bot.referee.tables.campaign_service import CampaignService
from bot.referee.tables.campaigns import topics_for
from games.campaigns import HasCampaign
from games.capabilities import HasComputerPlayer, HasExternalFormat, HasOdds
from games.interface import AnyGame, Topic
from games.registry import GAMES
from games.text import listed
from games.vocabulary import plain_words
from renderer.registry import RENDERERS

ITEM_MARKUP = 12
"""Characters to allow for a list item's number and markup."""


@command("help", help="Show how to play, and the commands that you can use now", takes=r"(me)?", phrase=r"\?")
async def show_help(context: Context, _: str) -> Reply:
    match = await context.match_if_any()
    now, reply = When.of(match), Reply().say(*context.introduction(match.game if match else None))
    usable = [
        one
        for one in context.commands()
        if one.help and now & one.when & one.group.when and (not match or one.applies(match.game))
    ]
    for group in Group:
        lines = [
            f"{context.spell(one.name, '' if context.has_buttons else one.usage)}: {one.help}"
            for one in usable
            if one.group is group
        ]
        if lines:
            reply.stress(group.heading).say(*lines)
    return reply.suggest(Suggestion("Rules", "rules", button_only=True, beside=True))


@command("status", Group.LOOK, "Show how the game stands, and who must decide what")
@command("hand", aliases=("my hand", "my cards", "cards"), phrase="show (me )?(my )?(hand|cards)", when=When.PLAYING)
async def status(context: Context, _: str) -> Reply:
    await context.match()
    return Reply(position=True)


@command("board", Group.LOOK, "Show the board", usage="[PART]", phrase="(show (me )?)?(the )?(board|map)")
async def board(context: Context, words: str) -> Reply:
    match = await context.match()
    renderer = RENDERERS[match.game.name]
    subject = renderer.subjects.find(words) if plain_words(words) else ""
    reply = Reply(picture=Picture(match, subject)).say(*renderer.text(match.view(), match.names, subject))
    if renderer.main_subjects:
        reply.say(f"After {context.spell('board')} you can put {listed(renderer.main_subjects, 'or')}, or a place.")
    return reply


@command("log", Group.LOOK, "Show what has happened, latest last", takes=r"(before\s*)?\d*")
async def log(context: Context, words: str) -> Reply:
    match, room = await context.match(), context.page_length
    items: list[Item] = []
    for entry in reversed(await history.log_items(context.referee.database, match, number_in(words))):
        room -= len(entry.text) + ITEM_MARKUP
        if items and room < 0:
            break
        items.insert(0, Item(entry.number, entry.text, entry.undone))
    if not items:
        return Reply().say("Nothing has been played yet.")
    reply, first = Reply().quote(*items), items[0].number
    return reply.suggest(Suggestion("Earlier", "log", f"before {first}")) if first > 1 else reply


async def topics_in_question(
    context: Context, words: str, game: AnyGame | None = None
) -> tuple[AnyGame, tuple[Topic, ...]]:
    """Return the game at hand and its rules. With none at hand, it is `game` or the first that has this topic."""
    if not (match := await context.match_if_any()):
        game = game or game_with_topic(words)
        return game, game.topics
    async with context.referee.database.reading() as session:
        return match.game, await topics_for(session, match)


@command("rules", help="Explain a rule, role, card or city", usage="[TOPIC]")
async def rules(context: Context, words: str) -> Reply:
    name, colon, rest = words.partition(":")  # a picker names its game, as in "iberia: Purify"
    named = GAMES.get(name) if colon else None
    words = rest if named else words
    game, topics = await topics_in_question(context, words, named)
    topic = find_topic(topics, words)
    others = listed((one.title for one in topics[1:]), "or", most=60)
    hint = "" if plain_words(words) else f"For more, say {context.spell('rules')} and one of these: {others}."
    options = [PickerOption(one.title, f"{game.name}:{one.title}") for one in topics]
    return Reply(pickers=[Picker("Look up", "rules", options, hint)]).stress(topic.title).say(*topic.text.splitlines())


@command(
    "hint",
    Group.PLAY,
    "Ask what the computer would do in your seat",
    applies=lambda game: isinstance(game, HasComputerPlayer),
)
async def hint(context: Context, _: str) -> Reply:
    match = await context.match()
    seat, advice = await analyse(match.hint, match.playing_seats(context.caller))
    reply = Reply().say(f'Hint for {match.names[seat]}: "{advice.move}". {advice.reason}')
    return reply.suggest(Suggestion("Play that", "", advice.move))


@command(
    "odds",
    Group.PLAY,
    "Show the chances of an epidemic, infections and outbreaks",
    applies=lambda game: isinstance(game, HasOdds),
)
async def odds(context: Context, _: str) -> Reply:
    match = await context.match()
    report = await analyse(match.odds)
    return Reply(picture=Picture(match, report.picture)).say(*report.lines)


@command(
    "campaign",
    Group.LOOK,
    "Show the campaign's calendar, characters and story so far",
    applies=lambda game: isinstance(game, HasCampaign),
)
async def campaign(context: Context, _: str) -> Reply:
    return Reply().say(*await CampaignService(context.referee).chronicle(await context.place()))


@command("export", Group.LOOK, "Get this game as a file", takes=r"(game)?")
async def export(context: Context, _: str) -> Reply:
    match = await context.match()
    game, record = match.game, await history.game_record(context.referee.database, match)
    reply = Reply(files={f"{game.name}-{match.id}.json": await analyse(game_files.export_record, record)})
    readers = f"{game.site}, for importing here, or for " if isinstance(game, HasExternalFormat) else ""
    part = "The whole game" if match.result else "The game so far"
    return reply.say(f'{part}, as a file for {readers}"turnpost replay".')
