"""The commands that show something and change nothing."""

from bot.commands.context import Context
from bot.commands.registry import Group, When, command
from bot.commands.reply import Picker, PickerOption, Picture, Reply, Suggestion
from bot.referee.core.jobs import analyse
from bot.referee.play.rules_lookup import find_topic, game_with_topic
from bot.referee.tables.campaign_service import CampaignService
from bot.referee.tables.campaigns import topics_for
from games.campaigns import HasCampaign
from games.capabilities import HasComputerPlayer, HasOdds
from games.interface import AnyGame, Topic
from games.registry import GAMES
from games.text import listed
from games.vocabulary import plain_words

SECONDARY = (Group.TABLE, Group.YOU, Group.GENERAL)
"""The groups of commands that are not for taking a turn."""


@command("help", help="Show how to play, and the commands that you can use now", takes=r"(me)?", phrase=r"\?")
async def show_help(context: Context, _: str) -> Reply:
    match = await context.match_if_any()
    now, reply = When.of(match), Reply().say(*context.introduction(match.game if match else None))
    usable = [
        one
        for one in context.commands()
        if one.help and now & one.when & one.group.when and (not match or one.applies(match.game))
    ]
    # A whole list would be several screens of a phone, and Discord describes each command as it is typed.
    in_brief = SECONDARY if context.has_buttons and now is When.PLAYING else ()
    for group in Group:
        if not (commands := [one for one in usable if one.group is group]):
            continue
        reply.stress(group.heading)
        if group in in_brief:
            reply.say(", ".join(context.spell(one.name) for one in commands))
        else:
            spelt = (context.spell(one.name, "" if context.has_buttons else one.usage) for one in commands)
            reply.say(*(f"{words}: {one.help}" for words, one in zip(spelt, commands, strict=True)))
    reply.aside("Begin typing a command to see what it does." if in_brief else "")
    return reply.suggest(Suggestion("Rules", "rules", button_only=True, beside=True))


@command("status", Group.LOOK, "Show how the game stands, and who must decide what")
@command("hand", aliases=("my hand", "my cards", "cards"), phrase="show (me )?(my )?(hand|cards)", when=When.PLAYING)
async def status(context: Context, _: str) -> Reply:
    await context.match()
    return Reply(position=True)


async def topics_in_question(
    context: Context, words: str, game: AnyGame | None = None
) -> tuple[AnyGame, tuple[Topic, ...]]:
    """Return the game at hand and its rules. Otherwise it is `game`, or the first that has this topic."""
    if not (match := await context.match_if_any()) or game not in (None, match.game):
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
    reply = Reply().say(f"Hint for {match.names[seat]}: {advice.reason}")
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
    "Show the campaign's calendar, objectives, rules, characters and story",
    applies=lambda game: isinstance(game, HasCampaign),
)
async def campaign(context: Context, _: str) -> Reply:
    reply = Reply()
    for one in await CampaignService(context.referee).at(await context.place()):
        reply.say(*one.game.chronicle(one.campaign))
        if one.last:
            reply.picture = Picture(one.last, one.game.campaign_picture(one.campaign))
    return reply
