"""The compose file and the systemd unit, judged by their own tools. `scripts/check-deploy` runs this."""

import json
import os
import subprocess
import sys
from pathlib import Path

from tests.support.programs import ROOT, need

DEPLOY = ROOT / "deploy"


def run(*command, **env):
    return subprocess.run(command, env=os.environ | env, capture_output=True, text=True, check=False)


async def test_the_compose_file_is_valid_and_the_server_takes_its_settings(serve, devices):
    config = [
        need("Docker Compose", "docker-compose"),
        "--env-file",
        os.devnull,
        "-f",
        DEPLOY / "compose.yaml",
    ]
    config += ["config", "--format", "json"]
    assert "set LRC_PASSWORD" in run(*config, DOMAIN="dice.example").stderr
    done = run(*config, DOMAIN="dice.example", LRC_PASSWORD="sesame")
    assert (done.returncode, done.stderr) == (0, "")
    service = json.loads(done.stdout)["services"]["lrc"]
    assert "ports" not in service
    assert json.loads(done.stdout)["networks"]["default"]["enable_ipv6"], "or IPv6 visitors share one limit"
    ann = devices(serve(start=False).start(env=os.environ | service["environment"]))
    assert (await ann.connect(name="Ann"))["code"] == "password"
    assert (await ann.connect(name="Ann", password="sesame"))["invitation"].startswith(
        "https://dice.example/"
    )


def test_the_unit_is_valid_and_hardened(tmp_path):
    analyze, unit = need("systemd", "systemd-analyze"), tmp_path / "lrc.service"
    text = (DEPLOY / unit.name).read_text()
    unit.write_text(text.replace("/opt/lrc/bin", str(Path(sys.executable).parent)))
    done = run(analyze, "verify", unit)
    assert (done.returncode, done.stderr) == (0, "")
    # The exposure runs from 0 to 100.
    done = run(analyze, "security", "--offline=true", "--threshold=20", unit)
    assert done.returncode == 0, done.stdout
