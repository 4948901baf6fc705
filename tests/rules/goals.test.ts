import { expect, test } from 'vitest';
import { blueprintOf } from '../../services/scenario/load.ts';
import { reportGoals } from '../../workers/queries/goals.ts';
import { Scene, seconds } from '../support/scene.ts';

const red = { name: 'red', species: 'human', role: 'member', band: 'red', at: [1000, 1000] };
const blue = { ...red, name: 'blue', band: 'blue', at: [5000, 5000] };
const ford = { name: 'ford', rect: [1100, 900, 1200, 1100], watch: [] };

async function play(goal: object, creatures: object[], orders: object[], time: number) {
  const scene = await Scene.of({ goal, creatures, orders, zones: [ford], bands: { respawn: 1 } });
  scene.step(seconds(time));
  return reportGoals(scene.world, null);
}

test("only a band's own kills of the species count", async () => {
  const weak = { still: true, health: 0.05 };
  const creatures = [
    red,
    blue,
    { ...weak, name: 'bull', species: 'bison', at: [1008, 1000] },
    { ...weak, name: 'horse', species: 'hippidion', at: [5008, 5000] },
    { ...weak, species: 'hippidion', at: [9000, 9000] },
    { species: 'dire-wolf', hungry: true, at: [9010, 9000] },
  ];
  const orders = [
    { band: 'red', do: 'attack', target: 'bull' },
    { band: 'blue', do: 'attack', target: 'horse' },
  ];
  expect(await play({ kill: 'hippidion', count: 4 }, creatures, orders, 10)).toMatchObject([
    { status: 'open', progress: 0, score: 0 },
    { status: 'open', progress: 1, score: 0.25 },
  ]);
});

test('meat counts from what a band starts with, and a zone is reached by a member', async () => {
  const carcass = { name: 'kill', species: 'mammoth', dead: true, at: [1010, 1000] };
  const butcher = { band: 'red', do: 'act', activity: 'butcher', target: 'kill' };
  expect(await play({ meat: 200 }, [red, blue, carcass], [butcher], 15)).toMatchObject([
    { says: 'Carry 200 meat', status: 'won', progress: 200, score: 1 },
    { status: 'open', progress: 20, score: 0 },
  ]);
  const go = { band: 'red', do: 'goto', at: [1150, 1000] };
  expect(await play({ reach: 'ford', within: 20 }, [red, blue], [go], 20)).toMatchObject([
    { says: 'Reach ford', status: 'won', rect: ford.rect },
    { status: 'timed-out', score: 0 },
  ]);
});

test('a band that is wiped out has lost for good, though it starts again', async () => {
  const cat = { species: 'smilodon', hungry: true, at: [1006, 1000] };
  const [lost, won] = await play({ survive: '1min' }, [{ ...red, health: 0.01, still: true }, blue, cat], [], 60);
  expect(lost).toMatchObject({ status: 'lost', score: lost.progress / 60 - 1 });
  expect(lost.progress).toBeLessThan(10);
  expect(won).toMatchObject({ says: 'Survive 1 min', status: 'won', score: 1 });
});

test.each([
  [{}, /goal: give exactly one of kill, meat, reach, survive. It has none/],
  [{ kill: 'bison', meat: 50 }, /It has kill and meat/],
  [{ kill: 'bisen' }, /goal.kill: there is no species "bisen". Did you mean "bison"/],
  [{ reach: 'fort' }, /Did you mean "ford"/],
  [{ meat: 20 }, /starts with 20 meat/],
  [{ meat: 50, count: 2 }, /goal.count: this goes only with "kill"/],
  [{ survive: '1min', within: '2min' }, /Remove "within"/],
  [{ survive: 0 }, /out of range/],
  [{ kill: 'bison', witin: 5 }, /Did you mean "within"/],
])('the goal %j is refused with its cause', async (goal, cause) => {
  await expect(blueprintOf({ terrain: 'flat', zones: [ford], goal })).rejects.toThrow(cause);
});
