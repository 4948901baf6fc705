import { expect, it } from 'vitest';
import { explainCreature } from '../../../workers/queries/explain.ts';
import { GAME, NONE } from '../../../workers/sim/index.ts';
import { hero, walk } from '../../support/avatars.ts';
import { apart, at, Scene, seconds } from '../../support/scene.ts';

const creatures = [
  hero([9000, 9000]),
  { name: 'bison', species: 'bison', at: [5000, 5000] },
  { name: 'horse', species: 'hippidion', at: [5100, 5100] },
  { name: 'crane', species: 'crane', at: [3000, 3000] },
  { name: 'ana', species: 'human', band: 'red', at: [1000, 1000] },
  { name: 'bo', species: 'human', band: 'red', at: [2000, 1000] },
  { name: 'warden', species: 'human', role: 'guard', at: [7000, 7000] },
  { name: 'statue', species: 'bison', still: true, at: [12_000, 12_000] },
  { name: 'meat', species: 'bison', dead: true, at: [2010, 1000] },
];
const order = (scene, to, more) => scene.order({ band: GAME, to: [to].flat(), ...more });

it.each(['bison', 'crane', 'warden', 'bo'])('the %s goes where a game sends it, and holds there', async (name) => {
  const { x, z } = (await Scene.of({ creatures })).get(name);
  const goal = [x - 200, z];
  const scene = await Scene.of({ creatures, walls: [{ rect: [x - 100, z - 50, x - 96, z + 50] }] });
  expect(order(scene, name, { do: 'goto', at: goal }).status).toBe('accepted');
  scene.run(seconds(60));
  expect(scene.eventsOf('order', name).at(-1)).toMatchObject({ status: 'done', code: 'arrived' });
  expect(apart(scene.get(name), at(goal))).toBeLessThan(15);
  expect(explainCreature(scene.world, name).why.rule).toBe('order');
});

it('as-you-were gives a creature back to its brain', async () => {
  const scene = await Scene.of({ creatures });
  order(scene, ['warden', 'bison'], { do: 'wait' });
  order(scene, 'warden', { do: 'goto', at: [7200, 7000] });
  scene.run(seconds(30));
  order(scene, ['warden', 'bison'], { do: 'as-you-were' });
  scene.run(seconds(30));
  expect(apart(scene.get('warden'), at([7000, 7000]))).toBeLessThan(50);
  expect(scene.get('bison').rule).toBe('graze');
  const { orders, route } = scene.world.creatures;
  expect([orders[scene.row('bison')], route[scene.row('bison')]]).toEqual([NONE, NONE]);
});

it('one grazer can be set on another, which then flees it', async () => {
  const scene = await Scene.of({ creatures });
  order(scene, 'bison', { do: 'attack', target: 'horse' });
  expect(scene.runUntil(() => scene.eventsOf('hit', 'horse').length > 0, seconds(30))).toBe(true);
  expect(scene.run(seconds(2)).story('horse').at(-1)).toBe('flee');
});

it('a guard follows an avatar', async () => {
  const scene = await Scene.of({ creatures: [hero([7100, 7000]), { ...creatures[6], role: 'neutral' }] });
  order(scene, 'warden', { do: 'follow', target: 'hero' });
  walk(scene, [7500, 7000], 8);
  expect(apart(scene.get('warden'), scene.get('hero'))).toBeLessThan(30);
});

it("a member far from its lead does an activity, for its own band's gain", async () => {
  const scene = await Scene.of({ creatures });
  order(scene, 'bo', { do: 'act', activity: 'butcher', target: 'meat' });
  expect(scene.run(seconds(15)).eventsOf('order', 'bo').at(-1)).toMatchObject({ status: 'done', band: 'red' });
  expect(scene.world.bands.meat[0]).toBeGreaterThan(2000);
});

it.each([
  [['bison', 'hero'], { do: 'wait' }, 'cannot'],
  [['bison', 'statue'], { do: 'wait' }, 'cannot'],
  [['bison', 'meat'], { do: 'wait' }, 'unknown-creature'],
  ['warden', { do: 'act', activity: 'butcher' }, 'needs-band'],
  ['warden', { do: 'lead' }, 'needs-band'],
  ['bison', { do: 'follow' }, 'needs-target'],
  ['bison', { do: 'goto', at: [-5, 0] }, 'outside-world'],
])('an order to %j to %j is rejected as %s, and changes nothing', async (to, more, code) => {
  const scene = await Scene.of({ creatures });
  expect(order(scene, to, more)).toMatchObject({ status: 'rejected', code });
  expect(scene.hash).toBe((await Scene.of({ creatures })).run(1).hash);
});
