import pytest

from leftrightcenter.narration.i18n.language import choose
from leftrightcenter.narration.i18n.regions import csv_separators, home_locale, local_currency
from leftrightcenter.online.connection import Connection
from leftrightcenter.online.protocol import Hello


@pytest.mark.parametrize(
    ("wishes", "currency", "separators"),
    [
        ("de-DE", "EUR", ";,"),
        ("de,en-US", "EUR", ";,"),
        ("de,en-US,de-CH", "CHF", ";."),
        ("de-x-words,en-US", "USD", ",."),
        ("en-GB-x-words,de-DE", "EUR", ";,"),
        ("nl-NL", "EUR", ";,"),
        ("it_IT.UTF-8@euro", "EUR", ";,"),
        ("es-MX", "MXN", ",."),
        ("es-419,es", "USD", ",."),
        ("es-419,es-AR", "ARS", ";,"),
        ("es,en-US", "EUR", ";,"),
        ("pt", "BRL", ";,"),
        ("pt,pt-PT", "EUR", ";,"),
        ("en", "USD", ",."),
        ("en,sv-SE", "SEK", ";,"),
        ("en-CA", "CAD", ",."),
        ("fr-CA", "CAD", ";,"),
        ("ja-FR", "EUR", ";,"),
        ("zh-Hant", "TWD", ",."),
        ("de-u-co-phonebk", "EUR", ";,"),
        ("C.UTF-8", "USD", ",."),
        ("*,,xx-YY", "USD", ",."),
        ("de/x-DE", "EUR", ";,"),
    ],
)
def test_money_and_separators_follow_the_region(wishes, currency, separators):
    assert local_currency(home_locale(wishes.split(","))) == currency
    assert "".join(csv_separators(wishes.split(","))) == separators


def test_the_menu_changes_the_words_and_not_the_money():
    guest = Connection()
    guest.greet(Hello(1, "ab" * 16, languages=("en-GB-x-words", "de", "en-US")))
    assert (guest.lang, local_currency(guest.locale)) == (choose(["en-GB"]), "EUR")
