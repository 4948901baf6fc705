import json
import os
import subprocess
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from steppe.envs._process import find_command

ROOT = Path(__file__).parents[3]
TOKEN = "a-token-for-tests"

os.environ.setdefault("STEPPE_BIN", str(ROOT / "dist/bundle/steppe.js"))
# Compiling takes each process seconds. The tests that are about it ask for it.
os.environ["STEPPE_COMPILE"] = "never"


class Server:
    """A real `steppe serve` on loopback."""

    def __init__(self, *flags):
        command = [*find_command(), "serve", "--port", "0", "--workers", "1", "--json", "--log-level", "error", *flags]
        self.process = subprocess.Popen(
            command, stdout=subprocess.PIPE, env={**os.environ, "STEPPE_ADMIN_TOKEN": TOKEN}
        )
        listening = json.loads(self.process.stdout.readline())
        self.url, self.port = listening["url"], listening["port"]
        self.link = f"{self.url}/#token={TOKEN}"

    def ask(self, path, body=None):
        headers = {"authorization": f"Bearer {TOKEN}", "content-type": "application/json"}
        request = Request(f"{self.url}/api/{path}", None if body is None else json.dumps(body).encode(), headers)
        with build_opener(ProxyHandler({})).open(request, timeout=60) as response:
            return json.load(response)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with self.process:
            self.process.terminate()


@pytest.fixture(scope="session")
def ambush_server():
    with Server("--scenario", "ambush", "--lockstep") as server:
        yield server


@pytest.fixture
def ambush(ambush_server):
    ambush_server.ask("admin/reset", {"seed": 1})
    return ambush_server
