from leftrightcenter.online.log.schema import new_secret
from leftrightcenter.table.dice import commit_to
from tests.support.app import owner
from tests.support.pages import devices_in
from tests.support.programs import until
from tests.support.seeding import worker_secrets


async def test_the_secrets_of_the_app_come_from_the_tests_seed(chromium, host):
    async with devices_in(chromium, iter(["one"])) as device:
        ann = await owner(device, host, odds=False)
        await ann.page.goto(host.url)
        await ann.press("Play now")
        await until(lambda: ann.game, 90)
        assert ann.table["setup"]["commitment"] in [
            commit_to(new_secret(secret, 0)) for secret in worker_secrets("one")
        ]
