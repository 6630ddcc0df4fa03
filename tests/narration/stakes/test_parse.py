import pytest
from babel import numbers
from hypothesis import given
from hypothesis import strategies as st

from leftrightcenter import GameError
from leftrightcenter.narration.i18n.language import choose
from leftrightcenter.narration.i18n.regions import local_currency
from leftrightcenter.narration.stakes.parse import parse_stake, stake_text
from leftrightcenter.table.money import Stake, Unit


@pytest.mark.parametrize(
    ("text", "amount", "unit"),
    [
        ("1", 100, "USD"),
        ("$1", 100, "USD"),
        ("0.25", 25, "USD"),
        ("0,25", 25, "USD"),
        (".5", 50, "USD"),
        ("£0.50", 50, "GBP"),
        ("0,50\u00a0€", 50, "EUR"),
        ("2 eur", 200, "EUR"),
        ("R$ 2,50", 250, "BRL"),
        ("0.125 KWD", 125, "KWD"),
        ("50p", 50, "GBP"),
        ("25¢", 25, "USD"),
        ("2 dollars", 200, "USD"),
        ("dollars", 100, "USD"),
        ("1,000.50", 100050, "USD"),
        ("1.000,50", 100050, "USD"),
        ("1 000", 100000, "USD"),
        ("1,000,000", 100000000, "USD"),
        ("sweets", 1, "sweets"),
        ("2 jelly beans", 2, "jelly beans"),
        ("1 cup", 1, "cup"),
        ("🍬", 1, "🍬"),
        ("1,- €", 100, "EUR"),
        ("€ 2,--", 200, "EUR"),
        ("1€50", 150, "EUR"),
        ("1 euro 50", 150, "EUR"),
        ("2 dollars and 5 cents", 205, "USD"),
        ("USD.50", 50, "USD"),
        ("１，０００円", 1000, "JPY"),
        ("١٫٥", 150, "USD"),
        ("\u200f١٫٢٥٠ KWD", 1250, "KWD"),
        ("1’000.50", 100050, "USD"),
        ("₹1,00,000", 10000000, "INR"),
        ("$1 each", 100, "USD"),
        ("50 Cent pro Chip", 50, "USD"),
        ("1 € le jeton", 100, "EUR"),
        ("2 Cg.", 200, "XCG"),
        ("$1 CAD", 100, "CAD"),
        ("2 reais", 200, "BRL"),
        ("2 bucks", 200, "USD"),
        ("a dollar", 100, "USD"),
        ("half a dollar", 50, "USD"),
        ("fünf Euro", 500, "EUR"),
        ("five", 500, "USD"),
        ("quarters", 25, "USD"),
        ("50 centimes d’euro", 50, "EUR"),
        ("2 pesos mexicanos", 200, "MXN"),
        ("2 Schweizer Franken", 200, "CHF"),
        ("a sweet", 1, "sweet"),
        ("two sweets", 2, "sweets"),
        ("2 x sweets", 2, "sweets"),
        ("six pack", 1, "six pack"),
        ("chocolate euros", 1, "chocolate euros"),
        ("pound cake", 1, "pound cake"),
        ("2 livres", 2, "livres"),
        ("2 marks", 2, "marks"),
        ("la vaisselle", 1, "la vaisselle"),
    ],
)
def test_stakes_are_read_as_people_type_them(text, amount, unit):
    stake = parse_stake(text)
    assert (stake.amount, stake.unit.name) == (amount, unit)
    assert parse_stake(stake_text(stake), local="CHF") == stake


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1,000", "thousands"),
        ("$1.250", "thousands"),
        ("-1", "negative"),
        ("$-1", "negative"),
        ("−1", "negative"),
        ("0.001", "finer"),
        ("1.5 JPY", "finer"),
        ("1.5 sweets", "finer"),
        ("１,０００", "thousands"),
        ("2 pesos", "several currencies.*MXN"),
        ("5 francs", "several currencies.*CHF"),
        ("$1 per game", "not for one chip"),
        ("a dollar a game", "not for one chip"),
        ("1€5", "Cannot read"),
        ("€1 USD", "Cannot read"),
        ("seven dollars", "Cannot read"),
        ("9" * 40, "at most"),
        ("1e3", "Cannot read"),
        ("1.2.3", "Cannot read"),
        ("1/2", "Cannot read"),
        ("$", "Cannot read"),
        ("5k", "Cannot read"),
        ("", "Cannot read"),
    ],
)
def test_doubtful_stakes_get_a_message(text, cause):
    with pytest.raises(GameError, match=cause):
        parse_stake(text)


def test_the_currency_is_the_one_typed_then_the_locales_then_dollars():
    assert [local_currency(name) for name in ("de_CH.UTF-8", "pt-BR", "C", "")] == [
        "CHF",
        "BRL",
        "USD",
        "USD",
    ]
    assert parse_stake("$1", local="CAD").unit.name == "CAD"
    assert parse_stake("$1", local="EUR").unit.name == "USD"
    assert parse_stake("1", "eur", local="CAD").unit.name == "EUR"
    with pytest.raises(GameError, match="not in EUR"):
        parse_stake("£1", "EUR")


@pytest.mark.parametrize(
    ("text", "local", "read"),
    [
        ("25 centavos", "MXN", "0.25 MXN"),
        ("50 centimes", "CHF", "0.50 CHF"),
        ("pennies", "GBP", "0.01 GBP"),
        ("2 pesos", "ARS", "2.00 ARS"),
        ("$2", "MXN", "2.00 MXN"),
        ("2 dólares", "CAD", "2.00 CAD"),
        ("¥100", "JPY", "100 JPY"),
        ("￥100", "CNY", "100.00 CNY"),
        ("Fr. 1.50", "CHF", "1.50 CHF"),
        ("Fr.1.50", "CHF", "1.50 CHF"),
        ("Fr. 2.–", "CHF", "2.00 CHF"),
        ("Rs.10", "INR", "10.00 INR"),
        ("10 kr", "NOK", "10.00 NOK"),
        ("25c", "EUR", "0.25 EUR"),
        ("5 kroner", "DKK", "5.00 DKK"),
        ("2 złote", "PLN", "2.00 PLN"),
        ("R5", "ZAR", "5.00 ZAR"),
        ("S/ 2", "PEN", "2.00 PEN"),
        ("$1.000", "CLP", "1000 CLP"),
    ],
)
def test_a_shared_word_means_the_local_money(text, local, read):
    assert stake_text(parse_stake(text, local=local)) == read


@pytest.mark.parametrize(
    "text", ["0", "0,00 €", "0 sweets", "None", "free", "no stake", "grátis", "rien", "nichts", "-"]
)
def test_nothing_is_no_stake(text):
    assert parse_stake(text) is None
    assert parse_stake(text, "EUR") is None


@pytest.mark.parametrize(
    ("text", "local", "example"),
    [
        ("10 kr", "USD", "SEK"),
        ("25c", "GBP", "USD"),
        ("50 cents", "JPY", "USD"),
        ("50 centimes", "GBP", "CHF"),
        ("a dime", "EUR", "USD"),
        ("¥100", "USD", "JPY"),
        ("Fr. 1.50", "USD", "CHF"),
        ("Rs.10", "USD", "INR"),
        ("10 rupees", "USD", "INR"),
        ("2 pounds", "USD", "GBP"),
        ("2 dollars 50", "EUR", "USD"),
    ],
)
def test_a_shared_word_is_refused_where_it_is_not_the_local_money(text, local, example):
    with pytest.raises(GameError, match=f"several currencies; type its code, such as {example}"):
        parse_stake(text, local=local)


@pytest.mark.parametrize(("last", "local", "read"), [("DKK", "NOK", "DKK"), ("EUR", "NOK", "NOK")])
def test_a_shared_word_means_the_last_stakes_money_and_else_the_local_one(last, local, read):
    assert parse_stake("10 kr", local=local, last=parse_stake(f"1 {last}")).unit.name == read


def test_every_currency_is_read_back():
    for code in numbers.list_currencies():
        stake = Stake(1250, Unit(code, numbers.get_currency_precision(code), money=True))
        assert parse_stake(stake_text(stake)) == stake


@pytest.mark.parametrize("name", ["centavos", "a dollar", "none", "pesos", "sweets each"])
def test_a_stored_thing_is_read_back_whatever_its_name_means_today(name):
    stake = Stake(2, Unit(name))
    assert parse_stake(stake_text(stake), last=stake) == stake


@pytest.mark.parametrize(
    ("known", "text", "unit"),
    [
        ("sweet", "2 Sweets", "sweet"),
        ("candies", "a candy", "candies"),
        ("widgets", "1 widget", "widgets"),
        ("bears", "1 beer", "beer"),
    ],
)
def test_one_thing_has_one_total(known, text, unit):
    assert parse_stake(text, known=[Unit(known)]).unit == Unit(unit)


@pytest.mark.parametrize(
    ("thing", "one", "three"),
    [
        ("sweets", "1 sweet", "3 sweets"),
        ("candy", "1 candy", "3 candies"),
        ("jelly beans", "1 jelly bean", "3 jelly beans"),
        ("Kekse", "1 Keks", "3 Kekse"),
        ("feijões", "1 feijão", "3 feijões"),
        ("🍬", "1 🍬", "3 🍬"),
        ("popcorn", "1 popcorn", "3 popcorn"),
        ("bags of sweets", "1 x bags of sweets", "3 bags of sweets"),
        ("Snickers", "1 x Snickers", "3 Snickers"),
    ],
)
def test_things_are_inflected_only_where_we_know_how(thing, one, three):
    assert [choose(["en"]).amount(n, Unit(thing)) for n in (1, 3)] == [one, three]


PIECES = [*"0129.,' $€-/kp٣٫e²\x00\u200f", "Fr", " each", "a ", "cents", " euro ", "x ", "sweet"]


@given(st.lists(st.sampled_from(PIECES), max_size=9).map("".join))
def test_any_text_is_a_refusal_or_a_stake_that_is_read_back(text):
    try:
        stake = parse_stake(text)
    except GameError as error:
        assert error.code == "stake"
    else:
        assert stake is None or parse_stake(stake_text(stake), last=stake) == stake


@pytest.mark.parametrize(
    ("text", "local", "unit"),
    [
        ("10 रुपये", "INR", "INR"), ("5 دولارات", "USD", "USD"), ("1ドル", "USD", "USD"), ("2 dollari", "CAD", "CAD"),
        ("100円", "JPY", "JPY"), ("5 złotych", "PLN", "PLN"), ("1欧元", "CNY", "EUR"),
        ("uno cards", "USD", "uno cards"), ("2 nowe", "USD", "nowe"),
        ("2 pond", "USD", "pond"), ("2 frank", "USD", "frank"),
    ],
)  # fmt: skip
def test_money_in_the_newer_languages_is_read_and_what_was_a_thing_stays_one(text, local, unit):
    assert parse_stake(text, local=local).unit.name == unit


UNCERTAIN = {
    "EGP": "جنيهان,جنيهين,نصف جنيه,جنيه ونصف,عشرين جنيهاً,50 قرش,دولاران,5 آلاف",
    "KWD": "ديناران",
    "CNY": "两元,两块钱,五毛,半块,5万,5万元,每个两元,5块半,两港元",
    "JPY": "百円,ひゃく円,1万円,半ドル,50セント",
    "INR": "दो रुपये,डेढ़ रुपये,2 लाख,2 lakh,2 lakh rupees,पचास पैसे",
    "PLN": "dwa złote,półtora złotego,5 tys,2 i pół zł,pięć funtów",
    "EUR": "twee euro,euro vijftig,twee pond,twee €,1 euro e mezzo,5 mila euro,anderthalb Euro,5 Tsd Euro,"
    "deux cents,dix-sept livres,doce euros,doze reais,5 mil,due euro a gettone",
    "USD": "5k,5 grand,a few dollars,a dollar fifty,2 and a half dollars,½ dollar,两元,جنيهان",
}


@pytest.mark.parametrize("local", UNCERTAIN)
def test_money_whose_amount_is_uncertain_is_neither_a_sum_nor_a_thing(local):
    for text in UNCERTAIN[local].split(","):
        with pytest.raises(GameError, match="type the amount in digits"):
            pytest.fail(f"{text} is read as {parse_stake(text, local=local)}")


@pytest.mark.parametrize(
    "text",
    [
        "2 Dutzend Euro", "3 trillion dollars", "2 setki złotych", "2 centaines d'euros", "2 euro coins",
        "2 pound coins", "2 monedas de euro", "zwei Euromünzen", "Fünfeuroschein", "1 Zweieurostück", "2 euromunten",
        "2 and a half", "2 i pół", "2 ونصف", "1 half million", "1 demi euro", "1 halber Euro", "demi",
        "play for two dollars",
    ],
)  # fmt: skip
def test_no_word_beside_money_or_joined_to_it_makes_it_a_thing(text):
    with pytest.raises(GameError, match="type the amount in digits"):
        parse_stake(text, local="EUR")


@pytest.mark.parametrize(
    "thing",
    [
        "Halbe", "demi", "media", "meia", "half", "chocolate coins", "chocolate euro coins", "gold coins", "coins",
        "Münzen", "Gutschein", "Kuchenstück", "Tortenstück", "pepermunt", "play dollars",
    ],
)  # fmt: skip
def test_a_counted_fraction_and_a_coin_of_no_currency_are_things(thing):
    assert parse_stake(f"1 {thing}", local="EUR") == Stake(1, Unit(thing))


def test_things_that_resemble_money_are_things():
    things = (
        "糖果,饼干,元宵,2元宵,两块饼干,冰块,毛巾,キャンドル,ドルチェ,حلوى,بيض,लड्डू,polenta,penny sweets,"
        "quarter pounder,baseball bat,vitamin C,nouveau jouet,5 Monopoly dollars,2 dozen eggs"
    )
    assert [text for text in things.split(",") if parse_stake(text, local="CNY").unit.money] == []


def test_no_digit_of_a_long_number_is_rounded_away():
    with pytest.raises(GameError, match="finer"):
        parse_stake("1." + "0" * 40 + "1")
