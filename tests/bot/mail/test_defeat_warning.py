"""End turn warns of certain defeat, by mail."""

from tests.support.certain_defeats import CERTAIN_DEFEATS


async def test_the_answer_to_end_warns_and_offers_to_end_anyway(post):
    table = await post.start(CERTAIN_DEFEATS["a patient"]())
    answer = await table.ana.reply("end")
    assert "is certain to lose the game" in answer and "end anyway" in answer.offers
    assert not (await table.match()).position.state.ending
    await table.ana.tap("end anyway")
    assert (await table.match()).position.state.ending == "outbreaks"
