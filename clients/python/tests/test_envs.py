import pickle

import gymnasium
import learn
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

import steppe
from steppe.envs import BandEnv, parallel_env, vector


def member(band, at, **more):
    return {"name": band, "species": "human", "role": "member", "band": band, "at": at, **more}


@pytest.fixture(scope="module")
def env():
    with BandEnv("ambush") as made:
        yield made


def play(env, actions):
    return [env.step(action) for action in actions]


def some_actions(env, steps):
    return np.random.default_rng(5).integers(len(env.actions), size=(steps, 6))


def all_do(env, name):
    return np.full(6, env.actions.index(name))


def test_gymnasium_accepts_it_without_a_warning():
    with gymnasium.make("steppe/Band-v0", scenario="ambush") as made:
        check_env(made.unwrapped)


def test_the_same_seed_and_actions_give_the_same_episode(env):
    actions = some_actions(env, 60)
    first, other, again = ((env.reset(seed=seed), play(env, actions), env.hash()) for seed in (3, 4, 3))
    assert data_equivalence(first, again, exact=True)
    assert not data_equivalence(first[1], other[1])
    assert all(observation in env.observation_space for observation, *_ in first[1])


def test_compiled_worlds_have_the_history_the_sight_and_the_rewards_of_a_served_one(ambush, monkeypatch):
    monkeypatch.setenv("STEPPE_COMPILE", "checked")
    ambush.ask("admin/reset", {"seed": 7})
    with BandEnv("ambush") as env, steppe.connect(ambush.link, band="red") as client:
        env.reset(seed=2)
        play(env, some_actions(env, 50))
        observation, _ = env.reset(seed=7)
        column, code = env.features["members"].index, env.actions.index
        terminated = truncated = False
        while not terminated and not truncated:
            own = observation["members"].T
            action = np.where(own[column("concealed")], code("wait"), code("go-west"))
            action[(own[column("foe")] > 0) & (own[column("foe-distance")] < 0.1)] = code("stealth-attack")
            action[own[column("sneaking")] + own[column("attacking")] == 0] = code("stealth")
            for order in env.orders_for(action):
                client.order(**order)
            observation, reward, terminated, truncated, info = env.step(action)
            assert client.step(15) == steppe.Stepped(info["tick"], reward, terminated, truncated)
            frame, listed = client.frame, info["creature_ids"][info["creature_ids"] > 0]
            assert set(listed) <= set(frame.id)
            assert len(listed) == min(16, len(frame) - np.count_nonzero(info["member_ids"]))
            lead, rows = frame.id == client.band["lead"], np.searchsorted(frame.id, listed)
            offsets = np.stack([frame.x[rows] - frame.x[lead], frame.z[rows] - frame.z[lead]], axis=1)
            offsets /= np.maximum(300, np.linalg.norm(offsets, axis=1, keepdims=True))
            np.testing.assert_allclose(observation["creatures"][: len(listed), 1:3], offsets, atol=0.001)
        assert (reward, terminated, info["won"]) == (1, True, True)
        assert env.hash() == ambush.ask("world")["hash"]


def test_a_saved_state_carries_on_alike_and_no_other_is_taken(env):
    actions = some_actions(env, 70)
    env.reset(seed=3)
    at_save = play(env, actions[:50])[-1][0]
    saved = pickle.loads(pickle.dumps(env.save()))
    rest = play(env, actions[50:]), env.hash()
    env.reset(seed=99)
    assert data_equivalence(env.restore(saved)[0], at_save, exact=True)
    assert data_equivalence((play(env, actions[50:]), env.hash()), rest, exact=True)

    with BandEnv("ambush", changes={"goal": {"survive": 5}}) as other:
        foreign = other.save()
    for wrong, cause in [(foreign, "another world"), (saved[:-9], "damaged"), (b"", "damaged"), ({}, "not dict")]:
        with pytest.raises(ValueError, match=cause):
            env.restore(wrong)
    assert env.hash() == rest[1]


@pytest.mark.parametrize(
    "action", [[0] * 5, [0] * 5 + [35], [-1] * 6, [256] * 6, [0.5] * 6, [[0] * 6], [[0], [0, 1]], 0, None, "attack"]
)
def test_an_action_outside_its_space_is_refused_and_runs_no_tick(env, action):
    env.reset(seed=1)
    with pytest.raises(ValueError, match=r"outside its space.*from 0 to 34"):
        env.step(action)
    assert env.step([0] * 6)[4]["tick"] == 15


def test_a_masked_action_gives_no_order_and_every_other_is_accepted(env):
    observation, _ = env.reset(seed=1)
    assert not observation["mask"][:, env.actions.index("attack")].any()
    assert env.step(all_do(env, "attack"))[4]["ignored"] == 6
    masked = env.hash()
    env.reset(seed=1)
    observation, *_ = env.step(all_do(env, "carry-on"))
    assert env.hash() == masked

    env.action_space.seed(0)
    used = set()
    for _ in range(200):
        action = env.action_space.sample(mask=tuple(observation["mask"]))
        observation, *_, info = env.step(action)
        assert info["ignored"] == 0
        used |= {env.actions[code] for code in action}
    assert set(env.actions) - used == {"butcher"}


def test_a_vector_is_its_worlds_one_by_one_and_resets_those_that_have_ended(env):
    actions = some_actions(env, 12).reshape(4, 3, 6)
    with vector("ambush", 3, processes=2, max_steps=4) as many:
        many.reset(seed=10)
        observations, _, _, truncated, _ = play(many, actions)[-1]
        assert observations in many.observation_space
        assert truncated.all()
        for world in range(3):
            env.reset(seed=10 + world)
            alone = play(env, actions[:, world])[-1][0]
            assert data_equivalence(alone, {name: array[world] for name, array in observations.items()}, exact=True)
            assert many.hash(world) == env.hash()
        env.reset(seed=1)
        many.restore(2, env.save())
        _, rewards, _, truncated, info = many.step(actions[0])
        assert (info["tick"].tolist(), rewards.any(), truncated.any()) == ([0, 0, 15], False, False)


DOOMED = {
    "terrain": "flat",
    "bands": {"respawn": 0},
    "creatures": [
        member("red", [1000, 1000], health=0.01, still=True),
        member("blue", [5000, 5000], count=2),
        {"species": "smilodon", "hungry": True, "at": [1030, 1000]},
    ],
}


@pytest.mark.parametrize(
    ("agents", "names"), [("bands", ["red", "blue"]), ("members", ["red/red", "blue/blue-1", "blue/blue-2"])]
)
def test_a_finished_agent_leaves_and_never_returns(agents, names):
    with parallel_env(DOOMED, agents=agents, max_steps=20) as env:
        observations, _ = env.reset(seed=0, options={"unknown": 1})
        assert env.agents == env.possible_agents == list(observations) == names
        endings, saved = {}, None
        while env.agents:
            before = list(env.agents)
            results = env.step({name: env.action_space(name).sample() * 0 for name in names})
            assert [list(result) for result in results] == [before] * 5
            observations, _, terminated, truncated, _ = results
            assert all(observations[name] in env.observation_space(name) for name in before)
            endings |= {name: terminated[name] for name in before if terminated[name] or truncated[name]}
            assert env.agents == [name for name in names if name not in endings]
            saved = saved or (env.save() if endings else None)
        assert endings == {name: name.startswith("red") for name in names}
        assert env.step({}) == ({}, {}, {}, {}, {})
        assert list(env.restore(saved)[0]) == env.agents == names[1:]
        with pytest.raises(ValueError, match="no agent 'green'"):
            env.step({"green": 0})


def test_friends_in_parallel_repeats_itself_with_the_same_space_objects():
    with parallel_env("friends") as env:
        assert env.possible_agents == ["red", "blue", "green"]
        assert env.action_space("red") is env.action_space("red") is not env.action_space("blue")
        assert env.observation_space("red") is env.observation_space("red")

        def episode(seed):
            steps = [env.reset(seed=seed)]
            for name in env.agents:
                env.action_space(name).seed(1)
            return steps + [env.step({name: env.action_space(name).sample() for name in env.agents}) for _ in range(3)]

        first, other, again = episode(42), episode(10), episode(42)
        assert data_equivalence(first, again, exact=True)
        assert not data_equivalence(first, other)


def test_the_learner_ranks_an_ambush_above_standing_about():
    with vector("ambush", 2) as env:
        tables = np.zeros((2, len(learn.SITUATIONS)), int)
        for place, (stance, cover, foe) in enumerate(learn.SITUATIONS):
            calm = "stealth" if stance == "upright" else "wait" if cover == "in cover" else "go-west"
            tables[1, place] = env.actions.index("stealth-attack" if foe == "close" else calm)
        fitness, won, met = learn.try_tables(env, tables, 6)
    assert won.tolist() == [False, True]
    assert fitness[0] < 1 < 3 < fitness[1]
    assert met[0].sum() < met[1].sum()
