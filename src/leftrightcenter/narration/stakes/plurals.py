"""The singular and plural forms of things that people play for.

A thing may be typed in one language and shown in another, so no rule of grammar is safe. Only the words that
are listed here are inflected.
"""

import re

# An entry is either "singular/suffix of the plural" or "singular:plural".
_ENGLISH = """
    almond/s apple/s ball/s banana/s bar/s bead/s bean/s bear/s beer/s biscuit/s block/s brick/s brownie/s button/s
    cake/s candy:candies cap/s card/s cherry:cherries chip/s chocolate/s chore/s coffee/s coin/s cookie/s counter/s
    cracker/s crisp/s cup/s cupcake/s dare/s donut/s doughnut/s drink/s egg/s favor/s favour/s forfeit/s grape/s
    gummy:gummies hug/s jellybean/s kiss/es lollipop/s lolly:lollies marble/s marshmallow/s match/es matchstick/s
    mint/s minute/s nut/s peanut/s pebble/s pint/s pizza/s point/s pretzel/s push-up/s pushup/s raisin/s shell/s
    shot/s sip/s skittle/s star/s sticker/s stone/s sweet/s sweetie/s ticket/s toffee/s token/s toothpick/s treat/s
"""
_OTHERS = """
    beso/s bombón:bombones botón:botones cacahuate/s cacahuete/s canica/s caramelo/s cerilla/s cerveza/s chuche/s
    dulce/s ficha/s frijol/es galleta/s garbanzo/s gominola/s moneda/s prenda/s punto/s
    allumette/s bière/s bille/s bisou/s bonbon/s bouton/s cacahuète/s chocolat/s gage/s gâteau/x haricot/s jeton/s
    pièce/s sucette/s
    bier/e bohne/n erdnuss:erdnüsse gummibärchen/ keks/e knopf:knöpfe kuss:küsse münze/n murmel/n nuss:nüsse
    plätzchen/ praline/n punkt/e streichholz:streichhölzer süßigkeit/en taler/
    amendoim:amendoins bala/s beijo/s biscoito/s bolacha/s bombom:bombons botão:botões cerveja/s doce/s
    feijão:feijões moeda/s palito/s pirulito/s ponto/s rebuçado/s
    biscotto:biscotti caramella:caramelle cioccolatino:cioccolatini fagiolo:fagioli gettone:gettoni
    dropje/s knikker/s koekje/s snoepje/s
"""
# This matches a word that may be a plural in one of our languages. The German endings count only in a
# capitalised word, as German nouns are. Any word in a non-Latin script matches, since we cannot tell.
_MAY_BE_PLURAL = re.compile(r"[sxSX]\b|\b[A-ZÄÖÜ]\w*[enrl]\b|[^\W\0-\u024f]")


def _index(entries: str) -> dict[str, tuple[str, str]]:
    pairs = (re.sub(r"(.+)/", r"\1:\1", entry).split(":") for entry in entries.split())
    return {form: (one, many) for one, many in pairs for form in (one, many)}


_ENGLISH_FORMS = _index(_ENGLISH)
_FORMS = _index(_OTHERS) | _ENGLISH_FORMS


def forms(thing: str) -> tuple[str, str] | None:
    """Return the singular and the plural, if we know them.

    An English noun may follow one other word, as in "jelly beans".
    """
    first, space, noun = thing.rpartition(" ")
    if " " in first or first.endswith("s"):
        return None
    found = (_ENGLISH_FORMS if first else _FORMS).get(noun.lower())
    if found is None:
        return None
    cased = str.upper if noun.isupper() else str.capitalize if noun[0].isupper() else str.lower
    return first + space + cased(found[0]), first + space + cased(found[1])


def counted(thing: str, count: int) -> str | None:
    """The word to put after `count`, or None if that takes a form that we do not know."""
    if known := forms(thing):
        return known[count != 1]
    return thing if count == 1 and not _MAY_BE_PLURAL.search(thing) else None


def same_thing(one: str, other: str) -> bool:
    """Whether two names differ only in case, or as singular and plural."""
    short, long = sorted((one.lower(), other.lower()), key=len)
    return long in (short, short + "s", *(forms(short) or ()))
