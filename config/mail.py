"""The bot's mailbox, and mail addresses as people type them."""

import ipaddress
import re
import unicodedata
from dataclasses import dataclass, field
from typing import NamedTuple
from urllib.parse import unquote

import idna

SMTP_PORT = 587
IMAP_PORT = 993
LONGEST_ADDRESS = 254
# Narrower than the standard: % and ! reroute mail on some servers, and ? could open an encoded word in a header.
ATOM = r"[a-z0-9_+'=&#$*/^~{}-]+"
LABEL = r"(?!-)[a-z0-9-]{1,63}(?<!-)"


class Server(NamedTuple):
    """The host and port of an SMTP or IMAP server."""

    host: str
    port: int

    @property
    def is_loopback(self) -> bool:
        try:
            return ipaddress.ip_address(self.host).is_loopback
        except ValueError:
            return self.host == "localhost"

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


@dataclass(frozen=True)
class MailSettings:
    """The bot's own mailbox, who may open tables through it, and its limits."""

    address: str
    user: str
    password: str = field(repr=False)
    smtp: Server
    imap: Server
    senders: tuple[str, ...] = ()
    per_day: int = 400
    per_sender_per_hour: int = 60
    check_seconds: int = 60

    def may_start(self, address: str) -> bool:
        """Whether this person may start a table by writing to the bot. A domain does not cover its subdomains."""
        try:
            address = read_address(address)
        except ValueError:
            return False
        return not {"*", address, address[address.index("@") :]}.isdisjoint(self.senders)


def read_address(text: str) -> str:
    """Parse one address into lower-case ASCII, safe in a header. A ValueError never repeats the text."""
    if len(text) > 4 * LONGEST_ADDRESS:
        raise ValueError("That is too long for a mail address. Give only the address, like ana@example.org.")
    text = _visible(text).strip().rstrip(".,; ")
    if named := re.fullmatch(r"([^<>\r\n]*)<([^<>]*)>", text):
        name, text = named.groups()
        # Some programs repeat the address as the name. Any other address there is a second person.
        if "@" in name and name.strip("\"' ") != text.strip().removeprefix("mailto:"):
            raise ValueError("Give one mail address at a time, like ana@example.org.")
    text = text.strip()
    if re.fullmatch(r"[\"'“‘`(].*[\"'”’`)]", text):
        text = text[1:-1].strip()
    if text.startswith("mailto:"):
        text = _visible(unquote(text.removeprefix("mailto:").partition("?")[0]))
    if text.count("@") > 1:
        raise ValueError("Give one mail address at a time, like ana@example.org.")
    local, at, domain = re.sub(r" *([@.]) *", r"\1", text.strip(" ")).replace("’", "'").partition("@")
    if not (local and at):
        raise ValueError("A mail address has a name, an @ and a domain, like ana@example.org.")
    if not local.isascii():
        raise ValueError("I cannot write to an address with accents or other scripts before the @. Give another one.")
    if not re.fullmatch(rf"{ATOM}(\.{ATOM})*", local):
        raise ValueError("Check the part before the @ for spaces and stray marks. It should look like ana@example.org.")
    address = f"{local}@{_domain(domain)}"
    if len(local) > 64 or len(address) > LONGEST_ADDRESS:
        raise ValueError("That is too long for a mail address. Give only the address, like ana@example.org.")
    return address


def read_server(text: str, usual_port: int) -> Server:
    """Parse "host" or "host:port". Raises ValueError with advice."""
    advice = f"give the server's name, like mail.example.org or mail.example.org:{usual_port}"
    parts = re.fullmatch(r"(?:\[(.+)\]|([^:]+?))(?: *: *([0-9]{1,5}))?", _visible(text))
    if not parts or not 0 < (port := int(parts[3] or usual_port)) < 65536:
        raise ValueError(advice)
    host = parts[1] or parts[2]
    try:
        return Server(str(ipaddress.ip_address(host)), port)
    except ValueError:
        if not (host := _in_ascii(host)):
            raise ValueError(advice) from None
    return Server(host, port)


def read_senders(text: str) -> tuple[str, ...]:
    """Parse a list of addresses, @domains and *, with commas between them."""
    senders = []
    entries = (entry.strip().strip("\"'") for entry in re.split(r"[,;\n]", _visible(text).strip("[]")))
    for number, entry in enumerate(filter(None, entries), 1):
        try:
            if entry.startswith(("@", "*@")):
                senders.append("@" + _domain(entry.partition("@")[2]))
            else:
                senders.append(entry if entry == "*" else read_address(entry))
        except ValueError:
            raise ValueError(f"entry {number} should look like ana@example.org, @example.org or *") from None
    return tuple(senders)


def _visible(text: str) -> str:
    """Fold case and wide letters, and drop the direction marks that come with text copied from a phone."""
    folded = unicodedata.normalize("NFKC", text).lower().replace("。", ".")
    return "".join(letter for letter in folded if unicodedata.category(letter) != "Cf")


def _domain(text: str) -> str:
    domain = _in_ascii(text)
    if not re.fullmatch(r".+\.[a-z][^.]+", domain):  # a bare host name or an IP address is no mail domain
        raise ValueError("Check the part after the @. It should look like example.org.")
    return domain


def _in_ascii(domain: str) -> str:
    """Return the domain in ASCII, or "" if it is not a valid one."""
    # IDNA 2008 would refuse some that work and that players have, such as ab--cd.org or the ASCII form of an emoji.
    if re.fullmatch(rf"{LABEL}(\.{LABEL})*", domain):
        return domain
    try:
        # Python's own idna codec follows the 2003 rules, which turn straße.de into somebody else's strasse.de.
        return idna.encode(domain, uts46=True).decode().removesuffix(".")
    except idna.IDNAError:
        return ""
