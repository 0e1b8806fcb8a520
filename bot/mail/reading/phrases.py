"""The pleasantries that we know. Case, accents and punctuation don't matter."""

from enum import Enum, auto

from games.vocabulary import plain_words


class Manner(Enum):
    GREETING = auto()
    ADDRESSEE = auto()  # only after another pleasantry
    PLEASE = auto()
    THANKS = auto()
    SIGN_OFF = auto()
    NAME = auto()


_LISTS = {
    Manner.GREETING: """
        hi, hello, hey, hiya, howdy, dear, greetings, morning, evening, good morning, good afternoon, good evening,
        hola, buenas, buenos días, buenas tardes, buenas noches, estimado, querido, bon dia, bona tarda,
        olá, oi, bom dia, boa tarde, boa noite, bonjour, bonsoir, salut, coucou, cher,
        hallo, moin, servus, guten morgen, guten tag, guten abend, lieber, liebe, grüezi,
        salve, buongiorno, buonasera, hoi, goedemorgen, goedemiddag, goedenavond, beste,
        hej, hei, moi, cześć, dzień dobry, ahoj, привет, здравствуйте, こんにちは, 你好""",
    Manner.ADDRESSEE: """
        turnpost, bot, referee, all, everyone, everybody, there, folks, team, friends, again, a todos, todos,
        pessoal, à tous, tout le monde, zusammen, alle, a tutti, allemaal""",
    Manner.PLEASE: """
        please, pls, plz, por favor, porfa, si us plau, se faz favor, s'il vous plaît, s'il te plaît, svp, stp,
        bitte, per favore, per piacere, alsjeblieft, alstublieft, aub, graag, proszę, пожалуйста""",
    Manner.THANKS: """
        thanks, thank you, thankyou, thx, ty, many thanks, thanks a lot, thanks so much, thanks very much,
        thank you very much, thank you so much, thanks in advance, cheers, gracias, muchas gracias, mil gracias,
        gràcies, moltes gràcies, obrigado, obrigada, muito obrigado, muito obrigada, valeu, merci, merci beaucoup,
        merci bien, merci d'avance, danke, danke schön, dankeschön, danke sehr, vielen dank, besten dank, grazie,
        grazie mille, bedankt, alvast bedankt, dank je, dank je wel, dankjewel, dank u, dank u wel, tack, takk,
        kiitos, dzięki, dziękuję, děkuji, спасибо, ありがとう, ありがとうございます, 谢谢""",
    Manner.SIGN_OFF: """
        best, regards, best regards, kind regards, warm regards, with kind regards, and regards, rgds, br,
        best wishes, all the best, yours, sincerely, yours sincerely, yours truly, yours faithfully, love, bye,
        goodbye, see you, see you soon, talk soon, take care, good night, good luck, have fun, have a nice day,
        have a good day, have a great day, have a good weekend, xx, xxx, xoxo,
        saludos, un saludo, y saludos, y un saludo, saludos cordiales, abrazos, un abrazo, besos, atentamente,
        hasta luego, hasta pronto, adiós, salutacions, una abraçada, abraço, abraços, um abraço, beijos,
        cumprimentos, melhores cumprimentos, com os melhores cumprimentos, atenciosamente, até logo, tchau,
        cordialement, bien cordialement, cdlt, amicalement, amitiés, bises, à bientôt, à plus, bien à vous,
        bonne journée, bonne soirée, gruß, grüße, gruesse, viele grüße, liebe grüße, beste grüße, schöne grüße,
        freundliche grüße, mit freundlichen grüßen, und gruß, mfg, lg, vg, tschüss, bis bald, bis dann,
        ciao, saluti, cordiali saluti, un saluto, a presto, un abbraccio, buona giornata,
        groet, groeten, groetjes, met vriendelijke groet, met vriendelijke groeten, vriendelijke groeten, mvg, doei,
        hälsningar, med vänliga hälsningar, mvh, hilsen, med venlig hilsen, med vennlig hilsen, terveisin,
        pozdrawiam, s pozdravem, с уважением, よろしくお願いします""",
}
PHRASES = {" ".join(plain_words(phrase)): manner for manner, phrases in _LISTS.items() for phrase in phrases.split(",")}
LONGEST_PHRASE = 5  # in words
