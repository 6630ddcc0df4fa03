from playwright.async_api import expect


async def test_the_language_menu_leaves_the_currency_alone(serve, device):
    ann = await (await device(serve(), locale="en-IE")).host("Ann")
    await ann.open("device")
    await ann.page.locator("#pref-language").select_option("en-US")
    await expect(ann.page.locator("html")).to_have_attribute("lang", "en-US")
    await ann.page.reload()
    await ann.open("rules")
    await ann.type("A chip is worth", "1")
    await expect(ann.page.locator("#terms")).to_contain_text("€1.00")
