"""Laying a mail out in plain text and HTML."""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from email import policy
from email.message import EmailMessage
from email.utils import format_datetime
from html import escape
from urllib.parse import quote

from bot.mail.outbound.draft import Draft
from bot.mail.parsing.marks import END_MARK, MARKER

# The default line length would turn long ids into encoded words, which these headers do not allow.
HEADERS = policy.SMTP.clone(max_line_length=998, cte_type="7bit")
BODIES = policy.SMTP.clone(cte_type="7bit")
STYLES = {
    "text": "margin:0 0 12px",
    "stress": "margin:0 0 12px;font-weight:bold",
    "quote": "margin:0 0 12px;padding-left:10px;border-left:3px solid #9aa5b1",
    "small": "margin:0 0 12px;font-size:13px;color:#52606d",
    "title": "margin:0;padding:12px 14px 4px;background:#f7f0df;font:bold 20px/1.3 Georgia,serif",
    "story": "margin:0 0 12px;padding:0 14px 14px;background:#f7f0df;font:17px/1.5 Georgia,serif",
}
PLAIN_STYLES = {"quote": "  {}", "title": "*** {} ***"}
FILE_TYPES = {"json": ("application", "json"), "txt": ("text", "plain"), "gif": ("image", "gif")}
BUTTON = (
    "display:inline-block;margin:0 6px 8px 0;padding:9px 12px;border-radius:6px;"
    "background:#e3ecfa;color:#123f86;text-decoration:none"
)
SMALL_PRINT = (
    'Reply "help" for all that I can do, or "stop" for no more mail. '
    "Do not forward this or copy anybody in: it holds the secret code that proves a reply is yours."
)
# Embeddings, overrides and isolates would reorder our own words around a person's.
WITHOUT_DIRECTION_CONTROLS = dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A)])


@dataclass(frozen=True)
class Envelope:
    """A mail's addresses, its place in a thread, and the secret and code that a reply must carry."""

    sender: str
    recipient: str = field(repr=False)
    secret: str = field(repr=False)
    code: int = field(repr=False)
    message_id: str
    thread: list[str]
    """What it follows, oldest first."""
    at: int

    @property
    def reference(self) -> str:
        return f"{self.secret}-{self.code}"

    def link(self, subject: str, body: str) -> str:
        """Return a mailto link that writes this reply."""
        return f"mailto:{quote(self.sender, '@')}?subject={quote(f'{subject} [{self.reference}]')}&body={quote(body)}"


def _plain(draft: Draft, envelope: Envelope) -> str:
    # Each suggestion is set in a sentence, so that it is no move even if it is quoted back unmarked.
    offers = "\n".join(f'You could reply "{offer}".' for offer in draft.offers)
    parts = ["\n".join(map(PLAIN_STYLES.get(style, "{}").format, lines)) for style, *lines in draft.parts]
    ending = f"{SMALL_PRINT}\n{END_MARK}{envelope.reference}\n"
    return "\n\n".join(filter(None, (MARKER, *parts, offers, "\n".join(draft.text_view), ending)))


def _paragraph(style: str, *lines: str) -> str:
    return f'<p style="{STYLES[style]}">{"<br>".join(map(escape, lines))}</p>' if lines else ""


def _html(draft: Draft, envelope: Envelope, picture_id: str) -> str:
    links = "".join(
        f'<a href="{escape(envelope.link(draft.subject, offer))}" style="{BUTTON}">“{escape(offer)}”</a> '
        for offer in draft.offers
    )
    image = draft.picture and (
        f'<img src="cid:{picture_id}" alt="{escape(draft.picture.alt_text[:300])}" width="600"'
        ' style="display:block;width:100%;max-width:600px;height:auto;margin:0 0 12px">'
    )
    stop = f'<a href="{escape(envelope.link("stop", "stop"))}" style="color:#52606d">Stop all mail</a>'
    body = [
        _paragraph("small", MARKER),
        *(_paragraph(*part) for part in draft.parts),
        image or "",
        _paragraph("small", "Type a reply, or tap one of these and send it:") + f"<p>{links}</p>" if links else "",
        _paragraph("stress", "The board, as text") if draft.text_view else "",
        _paragraph("small", *draft.text_view),
        f'<p style="{STYLES["small"]}">{escape(SMALL_PRINT)} {stop}<br>{END_MARK}{envelope.reference}</p>',
    ]
    return (
        '<!DOCTYPE html>\n<html lang="en"><head><meta name="viewport" content="width=device-width, initial-scale=1">'
        '</head><body style="margin:0;background:#ffffff"><div style="max-width:600px;padding:12px;color:#1f2933;'
        'font:16px/1.4 Arial,Helvetica,sans-serif;overflow-wrap:anywhere">\n'
        + "\n".join(body)
        + "\n</div></body></html>\n"
    )


def build_mime(draft: Draft, envelope: Envelope) -> bytes:
    """Lay a draft out as a MIME message with plain text, HTML, and any picture and files."""
    mail, picture_id = EmailMessage(BODIES), f"board.{envelope.message_id.strip('<>')}"
    plain, page = _plain(draft, envelope), _html(draft, envelope, picture_id)
    mail.set_content(plain.translate(WITHOUT_DIRECTION_CONTROLS), cte="quoted-printable")
    mail.add_alternative(page.translate(WITHOUT_DIRECTION_CONTROLS), subtype="html", cte="quoted-printable")
    if draft.picture:
        html = mail.get_body(("html",))
        assert isinstance(html, EmailMessage)
        html.add_related(
            draft.picture.png, "image", "png", cid=f"<{picture_id}>", filename="board.png", disposition="inline"
        )
    for name, content in draft.files:
        maintype, subtype = FILE_TYPES[name.rpartition(".")[2]]
        mail.add_attachment(
            content, maintype, subtype, filename=name, params={"charset": "utf-8"} if maintype == "text" else None
        )
    headers = {
        "From": f"Turnpost <{envelope.sender}>",
        "To": envelope.recipient,
        "Subject": f"{'Re: ' if envelope.thread else ''}{draft.subject} [{envelope.secret}]",
        "Date": format_datetime(datetime.fromtimestamp(envelope.at, UTC)),
        "Message-ID": envelope.message_id,
        "In-Reply-To": " ".join(envelope.thread[-1:]),
        "References": " ".join(envelope.thread),
        "Auto-Submitted": "auto-replied" if draft.is_answer else "auto-generated",
        "X-Auto-Response-Suppress": "OOF, AutoReply, RN, NRN",  # not All, which would silence bounces too
        "List-Unsubscribe": f"<{envelope.link('stop', 'stop')}>",
    }
    for name, value in headers.items():
        if value:
            mail[name] = value
    return mail.as_bytes(policy=HEADERS)
