import gc
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from gymnasium.error import ResetNeeded

from steppe import ProcessError
from steppe.envs import BandEnv, vector


def running_children():
    listed = subprocess.check_output(["ps", "-Aww", "-o", "ppid=,args="], text=True).splitlines()
    return [line for line in listed if line.split()[0] == str(os.getpid()) and line.endswith((" env", "<defunct>"))]


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True).stdout.strip()
    return state[:1] not in ("", "Z")


@pytest.fixture(autouse=True)
def leaves_no_process():
    yield
    assert running_children() == []


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        (None, "STEPPE_BIN=.* was not found"),
        ("exit 3", "ended with status 3"),
        ("exec cat", "does not answer as this version of Steppe does"),
        ("sleep 600", "did not answer within 1 s"),
    ],
)
def test_a_command_that_is_missing_or_is_not_steppe(tmp_path, monkeypatch, script, cause):
    command = tmp_path / "my steppe"
    if script:
        command.write_text(f"#!/bin/sh\n{script}\n")
        command.chmod(0o755)
    monkeypatch.setenv("STEPPE_BIN", str(command))
    with pytest.raises(ProcessError, match=cause):
        BandEnv("ambush", timeout=1 if "sleep" in (script or "") else 60)


def test_the_command_is_found_on_the_path(tmp_path, monkeypatch):
    (tmp_path / "steppe").symlink_to(os.environ["STEPPE_BIN"])
    monkeypatch.delenv("STEPPE_BIN")
    with monkeypatch.context() as patch:
        patch.setenv("PATH", "")
        with pytest.raises(ProcessError, match="'steppe' was not found"):
            BandEnv("ambush")
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    env = BandEnv("ambush")
    with pytest.raises(ResetNeeded):
        env.step([0] * 6)
    assert len(running_children()) == 1
    del env
    gc.collect()


def test_a_dead_process_is_named_on_every_later_call():
    with BandEnv("ambush") as env:
        env.reset()
        os.kill(env.pid, signal.SIGKILL)
        for call in (lambda: env.step([0] * 6), env.reset):
            with pytest.raises(ProcessError, match="killed by signal 9"):
                call()


def test_closing_twice_is_harmless_and_nothing_works_afterwards():
    env = vector("ambush", 2)
    env.close()
    env.close()
    with pytest.raises(ProcessError, match="has been closed"):
        env.reset()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"scenario": "ambsh"}, 'Did you mean "ambush"'),
        ({"band": "rad"}, 'Did you mean "red"'),
        ({"scenario": {"terrain": "flat"}}, "no band to play"),
        ({"ticks": 0}, "ticks: expected a whole number"),
    ],
)
def test_a_bad_scenario_or_option_is_named(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        BandEnv(**arguments)


def test_the_process_ends_with_a_program_that_is_killed():
    program = "import os, steppe; env = steppe.envs.BandEnv(); print(env.pid, flush=True); os.kill(os.getpid(), 9)"
    pid = int(
        subprocess.run([sys.executable, "-c", program], stdout=subprocess.PIPE, cwd=Path(__file__).parents[1]).stdout
    )
    deadline = time.monotonic() + 60
    while is_running(pid):
        assert time.monotonic() < deadline
        time.sleep(0.05)
