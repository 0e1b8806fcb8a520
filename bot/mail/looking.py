"""The commands that show a game and change nothing."""

from bot.mail.arguments import number_in
from bot.mail.visit import Visit
from bot.referee import files, history
from bot.referee.campaigns import topics_for
from bot.referee.jobs import analyse
from bot.referee.stories import Stories
from bot.referee.topics import find_topic, game_with_topic
from games.prose import listed
from games.vocabulary import plain_words
from renderer.registry import RENDERERS

LOG_ITEMS = 40


async def status(visit: Visit, _: str) -> None:
    await visit.seated()
    visit.answer.position = True


async def board(visit: Visit, words: str) -> None:
    _, sitting = await visit.seated()
    renderer = RENDERERS[sitting.game.name]
    subject = renderer.subjects.find(words) if plain_words(words) else ""
    await visit.show(sitting, subject)
    visit.answer.say(*renderer.text(sitting.view(), sitting.names, subject))
    if renderer.main_subjects:
        visit.answer.say(f'After "board" you can put {listed(renderer.main_subjects, "or")}, or a place.')


async def log(visit: Visit, words: str) -> None:
    _, sitting = await visit.seated()
    items = (await history.log_items(visit.referee.database, sitting, number_in(words)))[-LOG_ITEMS:]
    visit.answer.quote(*(f"{item.number}: {item.text}" for item in items))
    if items and items[0].number > 1:
        visit.answer.offers = [f"log before {items[0].number}"]


async def rules(visit: Visit, words: str) -> None:
    if visit.game:
        _, sitting = await visit.seated()
        async with visit.referee.database.reading() as session:
            topics = await topics_for(session, sitting)
    else:
        topics = game_with_topic(words).topics
    topic = find_topic(topics, words)
    visit.answer.stress(topic.title)
    visit.answer.say(*topic.text.splitlines())
    if not plain_words(words):
        visit.answer.say(f'After "rules" you can put {listed((one.title for one in topics), "or", most=60)}.')


async def hint(visit: Visit, _: str) -> None:
    caller, sitting = await visit.seated()
    _seat, advice = await analyse(sitting.hint, sitting.playing_seats(caller))
    visit.answer.say(f'Hint: "{advice.move}". {advice.reason}')
    visit.answer.offers = [advice.move]


async def odds(visit: Visit, _: str) -> None:
    _caller, sitting = await visit.seated()
    report = await analyse(sitting.odds)
    visit.answer.say(*report.lines)
    await visit.show(sitting, report.picture)


async def campaign(visit: Visit, _: str) -> None:
    _caller, sitting = await visit.seated()
    visit.answer.say(*await Stories(visit.referee).chronicle(sitting.row.table.place))


async def export(visit: Visit, _: str) -> None:
    _caller, sitting = await visit.seated()
    record = await history.game_record(visit.referee.database, sitting)
    visit.answer.attach(f"{sitting.game.name}-{sitting.id}.json", await analyse(files.exported, record))
    visit.answer.say("The game is attached, as a file.")
