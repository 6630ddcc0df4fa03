"""Follows what other nodes write. The store's hints make that quick, and polling makes up for lost hints."""

import asyncio
import contextlib
import time
from collections.abc import Collection, Mapping

from leftrightcenter.server.driver import Driver
from leftrightcenter.storage.store import Store, StoreError

POLL_SECONDS = 2.0


async def follow_other_nodes(store: Store, drivers: Mapping[str, Driver]) -> None:
    hinted, hint, polled = set[str](), asyncio.Event(), time.monotonic()

    def take_hint(codes: Collection[str]) -> None:
        hinted.update(code for code in codes if code in drivers)
        if hinted:
            hint.set()

    store.on_hint = take_hint
    while True:
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(hint.wait(), POLL_SECONDS)
        if store.shared and time.monotonic() - polled >= POLL_SECONDS:
            hinted.update(drivers)
            polled = time.monotonic()
        codes = list(hinted)
        hinted.clear()
        hint.clear()
        with contextlib.suppress(StoreError):
            heads = await store.heads(codes) if codes else {}
            for code in codes:
                if code in drivers:
                    drivers[code].hear(heads.get(code))
