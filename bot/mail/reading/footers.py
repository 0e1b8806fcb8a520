"""The lines that phones, mail apps and virus scanners add."""

import re

from games.vocabulary import plain_words

_OPENING = re.compile(
    r"(sent (from|with|via|using)|get|download|envia(do|da|t)|obtener|obtenha|obter|baixar|descarga|envoye"
    r"|telecharge[rz]|obtenir|gesendet|von meinem|diese nachricht wurde|inviat[oa]|scarica|ottieni|verzonden"
    r"|verstuurd|skicka[td]|hamta|sendt|lahetetty|wys[lł]ane|odeslano|отправлено|outlook (fur|voor)|yahoo mail)\b"
)
_PRODUCT = re.compile(
    r"i(phone|pad|os)\w*|android\w*|galaxy|samsung|outlook|yahoo|aol|proton\w*|gmail|blackberry|huawei|xiaomi|pixel"
    r"|xperia|windows|(smart)?phone|mobile|tablet|movil|celular|telemovel|bluemail|thunderbird|tuta\w*|gmx|mail|mac"
)
# What may follow the product's name. Anything else there could be a move that was typed on the same line.
_TRAILING = re.compile(
    r"(([a-z]{0,2}\d{1,3}[a-z]?|app|device|pro|secure|email|gesendet|beziehen|herunterladen|downloaden|gerat|mit|k|de|please|excuse"
    r"|my|brevity|typos|and|any|search|organi[sz]e|conquer|seguro|securise)\b ?)*"
)
_WHOLE = re.compile(
    r"(virus free|libre de virus|sans virus|virenfrei) www (avast|avg) com|iphone ?から送信|发自我的 ?iphone"
)


def is_footer(line: str) -> bool:
    if len(line) > 250 or ";" in line:
        return False
    words = plain_words(re.sub(r"[<(\[]https?://\S*", " ", line))
    if _WHOLE.fullmatch(" ".join(words)):
        return True
    products = [at for at, word in enumerate(words) if _PRODUCT.fullmatch(word)]
    return bool(
        products and _OPENING.match(" ".join(words)) and _TRAILING.fullmatch(" ".join(words[products[-1] + 1 :]))
    )
