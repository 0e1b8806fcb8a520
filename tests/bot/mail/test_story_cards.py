"""A story's cards and campaign picture, by mail."""


async def test_a_story_card_has_its_title_and_the_campaign_its_picture(post):
    await post.start(game="legacy")
    await post.wait(minutes=5)
    mail = post.ben.last
    assert "*** Four at Once ***\n\nFour new diseases" in mail.text.replace("\r", "")
    assert 'Georgia,serif">Four at Once</p>' in mail.html
    answer = await post.ben.reply("campaign")
    assert "Four Cures: cure 4 diseases" in answer and "The calendar and character sheets" in answer.html
