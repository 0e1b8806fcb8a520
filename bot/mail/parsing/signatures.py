"""Recognising text that is no instruction: signatures, footers, notices, and remarks that put a move in doubt."""

import re

from games.vocabulary import plain_words

LONG = 12  # words: more than a footer or an afterthought has, and fewer than a legal notice

_NUMBER = r"(?:[ ()./-]{0,3}\d){7}"
_CONTACT = re.compile(rf"(?i)(?:\+|\b[a-zé]{{1,9}} ?[.:] *\(?){_NUMBER}|(?<![^\s<(\[])(?:https?://|www\.)\w")
# What programs and gateways add is about the mail itself, which no move is.
_ABOUT_MAIL = re.compile(
    r"(?i)mail|messag|mensa[jg]|nachricht|correo|courriel|bericht|sender|recipient|confiden|virus|\blinks\b"
    r"|\b(sent|envia[dt]\w*|envoyé|gesendet|inviato)\b|phone|ipad|android|outlook"
)
_THIS_MAIL = re.compile(r"(?i)(?!.*virus).{0,30}this \S*(mail|message).{0,20}")  # "Do not play this mail"
_RETRACTING = {*plain_words("actually oops ignore disregard scratch instead meant correction cancel nevermind undo")}
# Conditions, negations, second thoughts, and words that point back at the move. A false alarm only costs a refusal.
_DOUBTING = _RETRACTING | {
    *plain_words("if unless only but until provided assuming once when case long maybe perhaps or otherwise except"),
    *plain_words("not no don dont never wait hold hang wrong mistake typo mind thought thoughts thinking idea kidding"),
    *plain_words("that it one same again twice first later tomorrow si se solo pero mejor espera não mas sauf mais"),
    *plain_words("after pending depends condition agree agrees agreeing should rather just let nope times last"),
    *plain_words("non pas wenn falls sofern nur aber doch nicht nein als alleen niet"),
}
# The grammar in which people talk about what they have just written. A good wish has little use for it, but a
# signature may: "Will Smith", "We build things". Words are split at an apostrophe.
_COMMENTING = {
    *plain_words("i we me us please sorry"),
    *plain_words("can cannot could couldn would wouldn will won might must shouldn need needs want"),
    *plain_words("this these those them above below previous earlier next other others another else more too also"),
    *plain_words("and as before while whenever till subject depending supposing providing because though although"),
}
_WISHING = {*plain_words("hope luck happy enjoy lovely nice great fun thanks thank delay slow late environment")}


def has_contact(line: str) -> bool:
    """Whether the line has a telephone number or a web address."""
    return bool(_CONTACT.search(line[:300]))


def is_about_mail(text: str) -> bool:
    return bool(_ABOUT_MAIL.search(re.sub(r"\S{0,64}@\S*", " ", text[:2000])))


def is_heading(line: str) -> bool:
    """Whether most of the words have capitals, as in a name, a job title or a street address."""
    capitals = [word[0].isupper() for word in re.findall(r"[^\W\d_][\w'.]*", line[:200])]
    is_sentence = line[:1].islower() or re.search(r"(?i)[;?!]| to |^p\.? ?s\b", line)
    return not is_sentence and 2 * sum(capitals) + bool(re.search(r"\d,", line)) > len(capitals)


def retracts(text: str) -> bool:
    """Whether it takes something back. Deep in a legal notice, the same words do not."""
    words = plain_words(text[:2000])
    return not _RETRACTING.isdisjoint(words if len(words) < LONG else words[:3])


def casts_doubt(text: str) -> bool:
    """Whether it may be a condition on a move, a question about one, or a change of mind."""
    words = plain_words(re.sub(r"\S{0,99}(@|://|\w\.[a-z]{2})\S*|\b([Nn]o\.? ?\d|IT\b|SE\b)", " ", text[:2000]))
    doubting = not _DOUBTING.isdisjoint(words)
    if is_about_mail(text):  # "If you are not the intended recipient"
        is_curt = _DOUBTING & {*words[:2]} and _THIS_MAIL.fullmatch(text)
        return retracts(text) or (doubting and bool(is_curt or text[0].islower() or re.search(r"\bI\b", text)))
    return doubting or text.rstrip().endswith("?")


def may_be_about_the_move(remark: str) -> bool:
    """Whether a remark that is no footer or signature is worded like a comment on the move, and is no good wish."""
    words = plain_words(remark[:2000])
    return not _COMMENTING.isdisjoint(words) and _WISHING.isdisjoint(words)
