"""The ways in which carrying a mail fails. No text here holds a password, a player's address or a server's words."""

import socket
import ssl
from collections.abc import Callable
from math import inf

from config.mail import Server

FIRST_RETRY = 60
LONGEST_AFTER_LOGIN = 60 * 60
LOGIN_ADVICE = "Check mail_password, and mail_user if you set it. Most providers want an app password."


class MailServerError(Exception):
    """Nothing can be sent or fetched for now. Tells the operator in one line what to fix."""


class LoginRefused(MailServerError):
    """The server would not let us log in. Providers lock an account that keeps trying."""


class MessageRejected(MailServerError):
    """The provider would not take one mail. That may be about our account or about the mail, but not its reader."""


class TemporaryFailure(Exception):
    """This recipient's mailbox cannot take mail for now."""


class RecipientRefused(Exception):
    """This recipient was refused for good."""


class Backoff:
    """The wait after a server has failed, which doubles with each failure in a row."""

    def __init__(self, monotonic: Callable[[], float]) -> None:
        self._monotonic = monotonic
        self._failures = 0
        self._until = -inf

    def failed(self, longest: int) -> None:
        self._until = self._monotonic() + min(FIRST_RETRY << min(self._failures, 10), longest)
        self._failures += 1

    def succeeded(self) -> None:
        self._failures, self._until = 0, -inf

    def is_waiting(self) -> bool:
        return self._monotonic() < self._until


def unreachable(protocol: str, server: Server, error: BaseException) -> MailServerError:
    """Explain a failed connection by its deepest cause, which the libraries wrap in errors of their own."""
    causes = [error]
    while cause := causes[-1].__cause__:
        causes.append(cause)

    def among(kind: type[BaseException]) -> bool:
        return any(isinstance(cause, kind) for cause in causes)

    setting = f"{protocol.lower()}_server"
    if among(ssl.SSLCertVerificationError):
        what = f"has a certificate that cannot be trusted. Check this computer's date, and the name in {setting}"
    elif among(ssl.SSLError):
        what = f"did not agree on encryption (TLS). Check the port in {setting}"
    elif among(socket.gaierror):
        what = f"was not found. Check the spelling of {setting}, and this computer's network"
    elif among(TimeoutError):
        what = f"did not answer in time. Check the port in {setting}, and that no firewall blocks it"
    else:
        what = f"is down or broke off. If this lasts, check {setting} and this computer's network"
    return MailServerError(f"The {protocol} server {server} {what}.")


def unencrypted(protocol: str, server: Server) -> MailServerError:
    return MailServerError(
        f"The {protocol} server {server} offers no encryption (TLS), so the password was not sent. "
        f"Check the port in {protocol.lower()}_server."
    )
