"""What somebody meets who has read nothing."""

from games.registry import GAMES


async def test_a_lobby_opened_with_no_game_named_says_how_to_get_another(channel):
    answer = (await channel.slash(channel.ana, "game new")).content
    assert all(game.title in answer for game in GAMES.values()) and "change the game" in answer
    await channel.tap(channel.ana, channel.last, "Cancel")
    assert "change the game" not in (await channel.slash(channel.ana, "game new", game="1858")).content
    assert (await channel.match()).game.name == "1858"
