"""A browser that is too old is played by a script that does not parse."""

import pytest
from playwright.async_api import expect

EXPECTED = (
    "addEventListener('error', (event) => event.error instanceof SyntaxError && event.preventDefault())"
)


@pytest.mark.parametrize("path", ["/", "/t/12345678/tv"])
async def test_a_browser_that_cannot_run_the_page_gets_advice_and_no_other_does(serve, device, path):
    person = await device(serve())
    page, advice = person.page, person.page.get_by_text("this browser may be too old")
    await page.goto(person.origin + path)
    await expect(advice).to_have_count(0)

    await page.add_init_script(EXPECTED)
    await page.route("**/bundle/*.js*", lambda route: route.fulfill(content_type="text/javascript", body="?"))
    await page.goto(person.origin + path)
    await page.evaluate("document.getAnimations().forEach((animation) => animation.finish())")
    await expect(advice).to_be_visible()
    await expect(advice).to_be_in_viewport(ratio=0.9999)  # A scaled box is off by a rounding error.
