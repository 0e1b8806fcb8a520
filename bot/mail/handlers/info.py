"""The commands that show a game and change nothing."""

from bot.mail.context import MailContext
from bot.mail.handlers.arguments import number_in
from bot.referee.core import history
from bot.referee.core.jobs import analyse
from bot.referee.play.rules_lookup import find_topic, game_with_topic
from bot.referee.tables import game_files
from bot.referee.tables.campaign_service import CampaignService
from bot.referee.tables.campaigns import topics_for
from games.text import listed
from games.vocabulary import plain_words
from renderer.registry import RENDERERS

LOG_ITEMS = 40


async def status(context: MailContext, _: str) -> None:
    await context.seated()
    context.answer.position = True


async def board(context: MailContext, words: str) -> None:
    _, match = await context.seated()
    renderer = RENDERERS[match.game.name]
    subject = renderer.subjects.find(words) if plain_words(words) else ""
    await context.show(match, subject)
    context.answer.say(*renderer.text(match.view(), match.names, subject))
    if renderer.main_subjects:
        context.answer.say(f'After "board" you can put {listed(renderer.main_subjects, "or")}, or a place.')


async def log(context: MailContext, words: str) -> None:
    _, match = await context.seated()
    items = (await history.log_items(context.referee.database, match, number_in(words)))[-LOG_ITEMS:]
    context.answer.quote(*(f"{item.number}: {item.text}" for item in items))
    if items and items[0].number > 1:
        context.answer.offers = [f"log before {items[0].number}"]


async def rules(context: MailContext, words: str) -> None:
    if context.game:
        _, match = await context.seated()
        async with context.referee.database.reading() as session:
            topics = await topics_for(session, match)
    else:
        topics = game_with_topic(words).topics
    topic = find_topic(topics, words)
    context.answer.stress(topic.title)
    context.answer.say(*topic.text.splitlines())
    if not plain_words(words):
        context.answer.say(f'After "rules" you can put {listed((one.title for one in topics), "or", most=60)}.')


async def hint(context: MailContext, _: str) -> None:
    caller, match = await context.seated()
    _seat, advice = await analyse(match.hint, match.playing_seats(caller))
    context.answer.say(f'Hint: "{advice.move}". {advice.reason}')
    context.answer.offers = [advice.move]


async def odds(context: MailContext, _: str) -> None:
    _caller, match = await context.seated()
    report = await analyse(match.odds)
    context.answer.say(*report.lines)
    await context.show(match, report.picture)


async def campaign(context: MailContext, _: str) -> None:
    _caller, match = await context.seated()
    context.answer.say(*await CampaignService(context.referee).chronicle(match.row.table.place))


async def export(context: MailContext, _: str) -> None:
    _caller, match = await context.seated()
    record = await history.game_record(context.referee.database, match)
    context.answer.attach(f"{match.game.name}-{match.id}.json", await analyse(game_files.export_record, record))
    context.answer.say("The game is attached, as a file.")
