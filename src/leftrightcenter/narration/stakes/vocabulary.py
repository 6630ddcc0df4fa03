"""The number words and filler words in a stake, in all our languages, since any may be typed at any table.

They are written in the normalised form that `currencies.plain` returns.
"""

import re

NO_STAKE = re.compile(
    r"[-–—]|(?:for |just for )?(?:free|fun|nothing)|none|nil|off|no(?: stakes?| money)?|zero"
    r"|nada|gratis|ningun[oa]|cero|sin (?:apuestas?|dinero)"
    r"|rien|aucune?|gratuit|non|(?:sans|pas de|aucune) mise"
    r"|nichts|nix|kein(?:e[rs]?)?|nein|null|umsonst|kostenlos|(?:ohne|kein) (?:einsatz|geld)"
    r"|nenhuma?|nao|de graca|sem (?:apostas?|dinheiro)"
    r"|niente|nulla|nessun[oa]?|senza (?:posta|soldi)|niets|niks|geen(?: inzet)?|nee|nul"
    r"|nic|brak|nie|za darmo|bez stawki|لا(?: شيء)?|بدون|مجانا|无|没有|免费|なし|無し|無料|कुछ नहीं|नहीं|मुफ़्त|मुफ्त"
)

PER = r"(?:per|an?|each|for each|por|cada|par|le|la|pro|je|za)"
FOR_EACH_CHIP = re.compile(
    rf"(?:(?: {PER} | ?/ ?)(?:chip|token|ficha|jeton|piece|pi[eè]ce|st[uü]ck|gettone|fiche|stuk|żeton)"
    r"| (?:each|ea|apiece|cada(?: un[oa]| uma?)?|c/u|chacune?|chaque|jeweils|ciascun[oa]|l'uno))$|^(?:je|jeweils) ",
    re.IGNORECASE,
)
FOR_SOMETHING_ELSE = re.compile(rf"(.+?) {PER} \w+|(.*)/ ?\w+|(?:per|por|par|pro) \w+")

_NUMBERS = {
    "0.5": "half a,half an,medio,un demi,ein halber,meio",
    "1": "a,an,one,un,una,une,ein,eine,einen,um,uma",
    "2": "two,dos,deux,zwei,dois,duas",
    "3": "three,tres,trois,drei",
    "4": "four,cuatro,quatre,vier,quatro",
    "5": "five,cinco,cinq,funf",
    "10": "ten,diez,dix,zehn,dez",
    "20": "twenty,veinte,vingt,zwanzig,vinte",
    "25": "twenty five,twenty-five,veinticinco,vingt-cinq,funfundzwanzig,vinte e cinco",
    "50": "fifty,cincuenta,cinquante,funfzig,cinquenta",
    "100": "a hundred,one hundred,cien,hundert,cem",
}
NUMBERS = {word: number for number, words in _NUMBERS.items() for word in words.split(",")}
# These are also things, such as a glass of beer or a sock.
FRACTION = re.compile(r"half|medi[oa]|demie?|mei[oa]|mezz[oa]|halve|poł|\w*halb\w{0,2}|आधा|نصف?|ربع")
# Other number words are recognised but not converted, so that "seven dollars" is refused and not taken for a
# thing.
OTHER_NUMBER = re.compile(
    r"six|seven|eight|nine|eleven|twelve|\w+teen|(?:thir|for|six|seven|eigh|nine)ty|hundred|thousand|million\w*"
    r"|seis|siete|sete|ocho|oito|nueve|nove|quince|quinze|sept|huit|neuf|trente|sechs|sieben|acht|neun|mil|mille"
    r"|tausend|dozen|k"
    # The multipliers and fractions that may follow digits, as in "2 lakh" and "2 i pół".
    r"|(?:hundred|thousand)s|grand|lakhs?|lacs?|crores?|[mb]il+i?(?:on|ard|jo|ja|ho|hao)\w*|tsd|mio|mrd|mln|mld|bn"
    r"|mila|cento|cientos?|honderd|duizend|sto|tys|tysi[ae]c[ey]?"
    rf"|{FRACTION.pattern}"
    # The tens that may follow a currency, as in "pond vijftig".
    r"|(?:twin|der|veer|vijf)tig|(?:zwan|vier)zig|(?:tr|quar|cinqu)[ae]nta|\w+dziesiat"
    r"|सौ|हज़?ार|लाख|करोड़?|و?(?:[اأآ]لا?ف|مليون|ملايين|مئة|مائة|مية|نصف?|ربع)"
)
UNSPACED_NUMERALS = "两俩半几数多"  # Unicode gives these no value.
AND = "and|y|con|et|und|e|en|i|و|और"
# In French, "deux cents" is two hundred as well as two cents.
HUNDREDS = re.compile("(?:deux|trois|quatre|cinq) cents?")
