import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import ambush_bot
import numpy as np
import pytest
from conftest import TOKEN, Server
from relay import Relay
from websockets.sync.client import connect as open_socket

import steppe

# On hills, astride the corner of four tiles, with a hunt, fliers, a carcass that rots, and a band under attack.
BUSY = {
    "seed": 3,
    "wildlife": 150,
    "settings": {"rotTime": 15},
    "creatures": [
        {"species": "hippidion", "count": 20, "at": [8192, 8192]},
        {"species": "dire-wolf", "count": 3, "hungry": True, "at": [8100, 8192]},
        {"species": "crane", "count": 6, "at": [8150, 8150]},
        {"species": "bison", "dead": True, "at": [4000, 4000]},
        {"species": "human", "role": "member", "band": "red", "count": 3, "at": [4090, 4090]},
        {"species": "human", "role": "hostile", "count": 2, "at": [4150, 4120]},
    ],
}


def until(is_so):
    deadline = time.monotonic() + 60
    while not is_so():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def assert_same(client, frame, creatures):
    assert frame.id.tolist() == [creature["id"] for creature in creatures]
    steps = {"x": 0.07, "z": 0.07, "y": 0.13, "lift": 0.13, "health": 0.005, "fatigue": 0.005, "velocity": 0.001}
    for name, step in {**steps, "meat": 1e-6, "threat": 0, "alive": 0}.items():
        told = [creature.get(name) or 0 for creature in creatures]
        np.testing.assert_allclose(getattr(frame, name), told, rtol=0, atol=step, err_msg=name)
    turned = frame.heading - [creature["heading"] for creature in creatures]
    assert np.abs((turned + 180) % 360 - 180).max() < 0.71
    for table, name in {"species": "species", "actions": "action", "roles": "role"}.items():
        assert getattr(frame, name).tolist() == [client.code_of(table, creature[name]) for creature in creatures]


def test_binary_frames_say_what_json_snapshots_do(tmp_path):
    (tmp_path / "busy.json").write_text(json.dumps(BUSY))
    with (
        Server("--scenario", str(tmp_path / "busy.json"), "--lockstep") as server,
        steppe.connect(server.link) as client,
        open_socket(f"ws://127.0.0.1:{server.port}/ws") as socket,
    ):
        socket.send(json.dumps({"type": "hello", "token": TOKEN, "format": "json"}))
        messages = map(json.loads, socket)
        frames = []
        for ticks in [1, 2, 3, 7] * 25:
            tick = client.step(ticks).tick
            snapshot = next(one for one in messages if (one["type"], one.get("tick")) == ("snapshot", tick))
            assert_same(client, client.frame, snapshot["creatures"])
            frames.append(client.frame)
        assert any(frame.threat.any() for frame in frames)
        assert frames[0].meat.any()
        assert set(frames[0].id) - set(frames[-1].id)
        assert {"hit", "died"} <= {event["kind"] for event in client.take_events()}

        client.view(detail="density")
        until(lambda: client.overview)
        counted = client.overview.grazers + client.overview.predators + client.overview.people
        assert counted.sum() == frames[-1].alive.sum()
        with steppe.connect(server.link, view=(0, 0, 4095, 4095)) as narrow:
            assert 0 < len(narrow.frame) == np.sum((frames[-1].x < 4096) & (frames[-1].z < 4096))


@pytest.mark.parametrize("data", [b"", b"{}", b"\xff\0\0\0STEP", b"\x08\0\0\0STEP\0\0"])
def test_what_is_no_frame_is_refused(data):
    with pytest.raises(ValueError, match=r"not a Steppe snapshot|damaged"):
        steppe.FrameDecoder().decode(data)


def test_the_example_bot_wins(ambush):
    with steppe.connect(ambush.link, band="red") as client:
        assert ambush_bot.play(client) == "won"


def test_receipts_and_errors_come_to_whoever_asked(ambush):
    with steppe.connect(ambush.url, token=TOKEN, band="red") as client:
        good = client.order("goto", to=client.frame.id[:1], at=np.array([5460.0, 5000.0]))
        refused, malformed = client.order("dance"), client.order("goto", at=[1])
        assert client.step(30) == steppe.Stepped(30)
        assert (good.result(0)["status"], refused.result(0)["code"]) == ("accepted", "unknown-order")
        assert malformed.exception(0).code == "bad-message"
        assert [receipt["status"] for receipt in client.take_receipts()] == ["accepted", "rejected", "done"]
        with pytest.raises(steppe.ServerError, match="bad-message"):
            client.step(0)
        with pytest.raises(ValueError, match="x0 <= x1"):
            client.view((5, 5, 0, 0))
    with pytest.raises(steppe.ServerError, match="has been closed"):
        client.step()
    with steppe.connect(ambush.link, band="red", since=1) as later:
        assert [receipt["seq"] for receipt in later.take_receipts()] == [2, 3]


def test_a_connection_that_cannot_be_made_says_why(ambush):
    relay = Relay(ambush.port)
    relay.close()
    for link, band, code in [
        (f"{ambush.url}/#token=wrong", "red", "unauthorized"),
        (ambush.link, "mauve", "unknown-band"),
        (relay.url, "red", "closed"),
    ]:
        with pytest.raises(steppe.ServerError) as raised:
            steppe.connect(link, band=band)
        assert raised.value.code == code
    with pytest.raises(ValueError, match="http://"):
        steppe.connect("ambush")


def test_it_reconnects_and_nothing_happens_twice(ambush):
    with (
        closing(Relay(ambush.port)) as relay,
        ThreadPoolExecutor() as threads,
        steppe.connect(relay.url, token=TOKEN, band="red", reconnect=2) as client,
    ):
        relay.loses_answers = True
        answered = client.order("stealth", to=["ana"], id="a")
        stepped = threads.submit(client.step, 10, 60)
        until(lambda: ambush.ask("world")["tick"] == 10)
        relay.cut()
        assert (stepped.result().tick, answered.result(0)["tick"]) == (10, 1)

        client.order("stealth", to=["bo"], id="b")
        with pytest.raises(steppe.ServerError):
            client.step(0, 60)
        relay.cut()
        client.order("stealth", to=["cai"], id="c")
        assert client.step(5, 60).tick == ambush.ask("world")["tick"] == 15
        told = sorted((receipt["id"], receipt["status"]) for receipt in client.take_receipts())
        assert told == [(name, status) for name in "abc" for status in ("accepted", "done")]
        assert not client.lost

        relay.close()
        with pytest.raises(steppe.ServerError, match="No Steppe server answers"):
            client.step(1, 60)
