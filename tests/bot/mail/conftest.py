from dataclasses import replace

import pytest

from tests.support.iberia import Scenario, player
from tests.support.mail_players import Post


@pytest.fixture
def mail_limits():
    """Parametrize this to change the mailbox's settings."""
    return {"per_day": 100_000, "per_sender_per_hour": 100_000}


@pytest.fixture
def settings(settings, mail_servers, mail_limits):
    return replace(settings, mail=replace(mail_servers.settings, **mail_limits))


@pytest.fixture
def post(mail_servers, referee):
    return Post(mail_servers, referee)


@pytest.fixture
async def table(post):
    """Ana's turn in Madrid, which has three cubes. Each player's last mail is up to date."""
    ana, ben = player("madrid", "toledo soria"), player("gijon", "one-more-day")
    return await post.start(Scenario(ana, ben, cubes={"madrid": 3}))
