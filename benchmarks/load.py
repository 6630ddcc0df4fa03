"""Our server against a bare relay, in turns within one run. Starting games counts as our cost."""

import argparse
import contextlib
import gc
import json
import resource
import statistics
import tempfile
import time

import crowd
import uvloop

# The baseline is bare aiohttp on uvloop, which our server uses too. On asyncio's own event loop it is slower.
RELAYS = {"relay_uvloop": ("--uvloop",), "relay": ()}
RATIOS = {"cpu_ratio_uvloop": "relay_uvloop", "cpu_ratio": "relay", "cpu_ratio_other": "other"}

SCENARIOS = {
    # tables, players, watchers, rolls a second (None: back to back)
    "busy": (100, 4, 0, None),
    "connections": (2500, 4, 0, 1000),
    "crowded": (10, 20, 20, None),
}


async def measure(
    scenario: str, rounds: int, seconds: float, db: str, other: tuple[str, str] | None
) -> dict[str, object]:
    count, players, watchers, rate = SCENARIOS[scenario]
    # Use one long round: there is no relay to alternate with, and each table waits seconds between rolls.
    if rate:
        rounds, seconds = 1, rounds * seconds
    async with contextlib.AsyncExitStack() as stack:
        clients = await stack.enter_async_context(crowd.session())
        servers = {"ours": stack.enter_context(crowd.our_server(db))}
        if other:
            servers["other"] = stack.enter_context(crowd.our_server(*other))
        # At a fixed rate there is no speed to compare, so the relays are not started.
        for name, options in ({} if rate else RELAYS).items():
            servers[name] = stack.enter_context(crowd.relay_server(*options))
        tables = {
            name: await crowd.open_tables(
                crowd.RelayTable if name in RELAYS else crowd.Table,
                clients,
                server.url,
                count,
                players,
                watchers,
            )
            for name, server in servers.items()
        }
        gc.freeze()  # Otherwise the clients' pauses for garbage collection would be blamed on the server.
        gc.set_threshold(100_000, 100, 100)
        for name in servers:
            await crowd.roll_for(tables[name], 3 if rate else 1, rate)
        spent = {name: {"rolls": [], "cpu": 0.0, "seconds": 0.0} for name in servers}
        for _ in range(rounds):
            for name, server in servers.items():
                cpu, start = server.cpu_seconds, time.perf_counter()
                spent[name]["rolls"] += await crowd.roll_for(tables[name], seconds, rate)
                spent[name]["cpu"] += server.cpu_seconds - cpu
                spent[name]["seconds"] += time.perf_counter() - start
        figures = {name: summary(server, **spent[name]) for name, server in servers.items()}
    ratios = {
        ratio: round(figures["ours"]["cpu_us_a_roll"] / figures[name]["cpu_us_a_roll"], 2)
        for ratio, name in RATIOS.items()
        if name in figures
    }
    return {"scenario": scenario, "connections": count * (players + watchers), **figures, **ratios}


def summary(server: crowd.Process, rolls: list[float], cpu: float, seconds: float) -> dict[str, float]:
    percentiles = statistics.quantiles(rolls, n=100)
    figures = {
        "rolls_a_second": len(rolls) / seconds,
        "p50_ms": percentiles[49] * 1000,
        "p99_ms": percentiles[98] * 1000,
        "cpu_us_a_roll": cpu / len(rolls) * 1e6,
        "peak_mb": server.peak_megabytes,
    }
    return {name: round(value, 1) for name, value in figures.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scenario", choices=SCENARIOS, default="busy")
    parser.add_argument("--quick", action="store_true", help="finish in under half a minute")
    parser.add_argument("--json", action="store_true", help="print one object")
    parser.add_argument("--db", help="a scratch database on this machine, in place of a new SQLite file")
    parser.add_argument(
        "--against", metavar="SRC", help="also measure the server in another checkout's src folder"
    )
    options = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    # /tmp is avoided because it may be in memory, where a commit costs nothing.
    with tempfile.TemporaryDirectory(dir="/var/tmp") as folder:
        rounds, seconds = (8, 0.5) if options.quick else (40, 0.6)
        other = options.against and (f"{folder}/other.sqlite3", options.against)
        result = uvloop.run(
            measure(options.scenario, rounds, seconds, options.db or f"{folder}/tables.sqlite3", other)
        )
    if options.json:
        print(json.dumps(result))
        return
    columns = [name for name in ("ours", *RATIOS.values()) if name in result]
    print(f"{result['connections']} connections".ljust(20), *(f"{name:>13}" for name in columns))
    for figure in result["ours"]:
        print(f"{figure:20}", *(f"{result[name][figure]:13}" for name in columns))
    for ratio in filter(lambda name: name.startswith("cpu_ratio"), result):
        print(f"{ratio:20} {result[ratio]:13}")


if __name__ == "__main__":
    main()
