import os

import pytest

from tests.support.dovecot import PROGRAM, Dovecot
from tests.support.mail_servers import MailServers


@pytest.fixture(scope="session")
def dovecot():
    if not PROGRAM:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Dovecot is absent: apt-get install dovecot-imapd")
    server = Dovecot()
    yield server
    server.remove()


@pytest.fixture
def mail_servers(dovecot):
    """Real SMTP and IMAP servers on loopback, with an empty mailbox for the bot."""
    servers = MailServers(dovecot)
    servers.start_imap()
    servers.start_smtp()
    yield servers
    servers.stop_smtp()
