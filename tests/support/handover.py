"""A table on a real server is set up through the protocol, and its seats are then handed to pages."""

import json

from playwright.async_api import expect


async def pages_of(device, server, *clients):
    """For each client of devices.py, a new device that has its token and is at its table. The client hangs up."""
    people = []
    for client in clients:
        people.append(person := await device(server))
        # The token is stored only once, so that a test can wipe it.
        await person.page.add_init_script(
            f"""if (location.protocol === "http:")
              sessionStorage.given ??= localStorage["lrc.v1.token"] = JSON.stringify({json.dumps(client.token)})"""
        )
        await person.page.goto(f"{person.origin}/t/{client.code}")
        await expect(person.page.locator("#room")).to_be_visible()
        await client.socket.close()
    return people
