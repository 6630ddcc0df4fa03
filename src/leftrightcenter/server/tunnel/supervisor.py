"""Keeps a tunnel open: it starts the program, finds its address, watches it, and starts it again when it fails."""

import asyncio
import contextlib
import time

from leftrightcenter.engine.errors import GameError
from leftrightcenter.server.logs import note
from leftrightcenter.server.tunnel.check import SelfCheck
from leftrightcenter.server.tunnel.output import Output
from leftrightcenter.server.tunnel.process import started
from leftrightcenter.server.tunnel.providers import Provider
from leftrightcenter.server.tunnel.status import Report, TunnelStatus

# A restart may change the address, and guests then need a new link. So a tunnel that does not answer is given
# this long, in which it can get over a short outage by itself.
PATIENCE_SECONDS = 45.0
SILENT_SECONDS = 15.0  # before people are told that it does not answer
WATCH_SECONDS = 10.0  # between checks of an address that works
RETRY_SECONDS = 1.0  # between checks while none does
BACK_OFF_SECONDS = (1, 2, 5, 10, 30, 60, 120)
STEADY_SECONDS = 60.0  # After working for this long, a tunnel's earlier failures no longer count.


class Supervisor:
    def __init__(self, provider: Provider, status: TunnelStatus, check: SelfCheck, port: int) -> None:
        self._provider, self._status, self._check, self._port = provider, status, check, port
        self._failures = 0

    async def keep_open(self) -> None:
        while True:
            output = Output(self._provider, self._port)
            cause = await self._run_until_failure(output)
            wait = BACK_OFF_SECONDS[min(self._failures, len(BACK_OFF_SECONDS) - 1)]
            self._failures += 1
            # The program's own words stay out of the log, since they may hold an invitation or an address.
            note("tunnel failed", retry_seconds=wait)
            self._status.publish(Report("failed", cause, wait, output.last_words))
            await asyncio.sleep(wait)
            self._status.publish(Report("starting"))

    async def _run_until_failure(self, output: Output) -> GameError:
        ended = GameError("tunnel", "The tunnel ({name}) has ended.", name=self._provider.name)
        try:
            async with started(self._provider.command(self._port)) as stream:
                tasks = [asyncio.create_task(work) for work in (output.follow(stream), self._watch(output))]
                try:
                    done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
                finally:
                    for task in tasks:
                        task.cancel()
                return done.pop().result() or output.hint or ended
        except OSError as error:
            output.hear(str(error))
            return ended

    async def _watch(self, output: Output) -> GameError:
        """Check the addresses again and again. Return the cause when none has worked for too long."""
        try:
            await asyncio.wait_for(output.new_address.wait(), PATIENCE_SECONDS)
        except TimeoutError:
            return GameError("tunnel", "The tunnel ({name}) has given no address.", name=self._provider.name)
        self._status.publish(Report("checking"))
        url, opened_at = None, 0.0
        worked_at = time.monotonic() + self._provider.settle_seconds
        while True:
            output.new_address.clear()
            found = await self._working_address(output, url)
            now = time.monotonic()
            if isinstance(found, str):
                url, worked_at = found, now
                output.forget_words()
                if url != self._status.url:
                    note("tunnel open")
                    self._status.publish(Report("open"), url)
                    opened_at = now
                elif now - opened_at > STEADY_SECONDS:
                    self._failures = 0
            elif now - worked_at > PATIENCE_SECONDS:
                return output.hint or found
            elif now - worked_at > SILENT_SECONDS and self._status.report.phase != "silent":
                note("tunnel silent", cause=str(found))
                self._status.publish(Report("silent", output.hint or found))
            with contextlib.suppress(TimeoutError):
                pause = WATCH_SECONDS if isinstance(found, str) else RETRY_SECONDS
                await asyncio.wait_for(output.new_address.wait(), pause)

    async def _working_address(self, output: Output, in_use: str | None) -> str | GameError:
        """The address in use is kept for as long as it works, whatever else the program prints."""
        if in_use and not await self._check.fault_of(in_use):
            return in_use
        await asyncio.sleep(output.printed_at + self._provider.settle_seconds - time.monotonic())
        return await self._search(output.addresses)

    async def _search(self, addresses: list[str]) -> str | GameError:
        """Return the first address that works, or else the fault that says the most."""
        checks = [asyncio.create_task(self._check.fault_of(address)) for address in addresses]
        faults = []
        try:
            for address, check in zip(addresses, checks, strict=True):
                if not (fault := await check):
                    return address
                faults.append(fault)
        finally:
            for check in checks:
                check.cancel()
        return max(faults, key=lambda fault: fault.code == "websockets")
