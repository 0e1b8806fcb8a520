"""The ways in which carrying a mail fails. No text here holds a password, a player's address or a server's words."""

import socket
import ssl

from config.mail import Server

LOGIN_ADVICE = "Check mail_password, and mail_user if you set it. Most providers want an app password."


class ServerTrouble(Exception):
    """Nothing can be sent or fetched for now. Tells the operator in one line what to fix."""


class WillNotRelay(ServerTrouble):
    """Said of one mail. It is most likely about our account, but may be about that recipient alone."""


class NotYet(Exception):
    """This recipient or message was put off. Others may go, and this one may later."""


class Refused(Exception):
    """This recipient was refused for good."""


class Rejected(Exception):
    """This message's content was refused for good. Another may reach the same recipient."""


def unreachable(protocol: str, server: Server, error: BaseException) -> ServerTrouble:
    """Explains a failed connection by its deepest cause, which the libraries wrap in errors of their own."""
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
    return ServerTrouble(f"The {protocol} server {server} {what}.")


def unencrypted(protocol: str, server: Server) -> ServerTrouble:
    return ServerTrouble(
        f"The {protocol} server {server} offers no encryption (TLS), so the password was not sent. "
        f"Check the port in {protocol.lower()}_server."
    )
