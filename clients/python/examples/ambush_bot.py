"""Plays `steppe serve --scenario ambush`, in lockstep or against the clock.

python ambush_bot.py LINK
"""

import sys

import numpy as np

import steppe

GRASS_EDGE = 5388
POSTS = (5000, 4986, 5014, 4972, 5028, 5042)
SPRING_RANGE = 20


def play(client: steppe.Client) -> str:
    """Returns how the goal ended."""
    party = [member["id"] for member in client.band["party"]]
    client.order("stealth")
    client.order("missile-weapon", to=party[:4])
    for member, post in zip(party, POSTS, strict=True):
        client.order("goto", to=[member], at=(GRASS_EDGE, post))

    has_sprung = False
    while client.band["goal"]["status"] == "open":
        if client.welcome["lockstep"]:
            client.step(5)
        else:
            client.next_frame()
        frame = client.frame
        places = np.stack([frame.x, frame.z], axis=1)
        ours = np.isin(frame.id, party) & frame.alive
        horses = (frame.species == client.code_of("species", "hippidion")) & frame.alive
        if has_sprung or not horses.any() or not ours.any():
            continue
        ranges = np.linalg.norm(places[horses, None] - places[ours], axis=2).min(axis=1)
        if ranges.min() < SPRING_RANGE:
            client.order("stealth-attack", target=frame.id[horses][ranges.argmin()])
            has_sprung = True
    return str(client.band["goal"]["status"])


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with steppe.connect(sys.argv[1], band="red") as connection:
        status = play(connection)
        print(f"{status} at tick {connection.tick}")
    sys.exit(status != "won")
