"""The rules' form follows from their declaration."""

from playwright.async_api import expect

from leftrightcenter.engine.declaration import Die, Number, Switch
from leftrightcenter.narration.i18n.language import choose
from leftrightcenter.narration.rule_words import rule_form
from tests.support.programs import until

FORM = rule_form(choose(["en-US"]))


def planned(person):
    return next(message for message in reversed(person.received) if "table" in message)["table"]["plan"][
        "rules"
    ]


async def test_every_declared_rule_is_set_and_put_back_in_the_form(serve, device):
    ann = await (await device(serve())).host("Ann")
    await ann.customize()

    async def becomes(rule, value):
        await until(lambda: planned(ann).get(rule.name, rule.default) == value)

    for rule in FORM:
        title = rule.words.title
        match rule.kind:
            case Switch():
                await expect(ann.control(title)).to_have_accessible_description(rule.words.line)
                await ann.control(title).set_checked(not rule.default)
                await becomes(rule, not rule.default)
                await ann.control(title).set_checked(rule.default)
            case Number(auto=True):
                await expect(ann.control(rule.words.amount)).to_be_hidden()
                await ann.control(title).check()
                await expect(ann.control(rule.words.amount)).to_have_accessible_description(rule.words.empty)
                for text, value in ((str(rule.kind.lowest), rule.kind.lowest), ("", "auto")):
                    await ann.type(rule.words.amount, text)
                    await becomes(rule, value)
                    await expect(ann.control(title)).to_be_checked()
                await ann.control(title).uncheck()
            case Number():
                hint = f"{rule.words.line} {rule.words.empty}".strip()
                await expect(ann.control(title)).to_have_accessible_description(hint)
                await ann.type(title, str(rule.kind.highest))
                await becomes(rule, rule.kind.highest)
                await ann.type(title, "")
            case Die():
                await ann.type(title, "．．ｗlcr")
                await expect(ann.control(title)).to_have_value("..WLCR")
                await ann.type(title, "classic")
        await becomes(rule, rule.default)


async def test_rules_that_the_page_has_never_heard_of_show_their_defaults_and_are_sent(serve, device):
    async def with_more_rules(route):
        messages = await (await route.fetch(url=f"{server.url}/messages")).json()
        for name, kind, default in (("hats", "switch", False), ("socks", "number", 2)):
            words = {"title": name.title(), "line": "Wear them.", "empty": "", "amount": ""}
            messages["rules"].append(
                {"name": name, "kind": {"type": kind}, "default": default, "words": words}
            )
        await route.fulfill(json=messages)

    ann = await device(server := serve())
    await ann.page.route("**/messages?*", with_more_rules)
    await ann.host("Ann")
    await ann.customize()
    await expect(ann.control("Socks")).to_have_value("2")
    await expect(ann.control("Hats")).not_to_be_checked()
    await ann.control("Hats").click()
    await until(lambda: {"type": "configure", "rules": {"hats": True}, "ask_first": True} in ann.sent)


async def test_another_language_rewords_the_form_and_keeps_a_refused_text(serve, device):
    ann = await (await device(serve())).host("Ann")
    await ann.customize()
    await ann.open("rules")
    await ann.type("Chips each", "11")
    await expect(ann.control("Chips each")).to_have_attribute("aria-invalid", "true")
    await ann.open("device")
    await ann.control("Language").select_option("de")
    await ann.open("rules")
    german = {rule.name: rule.words for rule in rule_form(choose(["de"]))}
    await expect(ann.control(german["chips"].title)).to_have_value("11")
    for words in german.values():
        await expect(ann.page.locator("#rules")).to_contain_text(words.title + words.line)


async def test_a_round_limit_comes_into_view_and_goes_back_to_its_place(serve, device):
    ann = await (await device(serve())).host("Ann", bots=1)
    labels = ann.page.locator("#rules label")
    before = await labels.all_text_contents()
    await ann.open("rules")
    await ann.control("Variation").select_option("no-center")
    await expect(ann.control("Round limit")).to_have_value("15")
    await ann.control("Variation").select_option("classic")
    await expect(labels).to_have_text(before)
    await expect(ann.control("Round limit")).to_be_hidden()
