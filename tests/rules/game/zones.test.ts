import { expect, it } from 'vitest';
import { blueprintOf } from '../../../services/scenario/load.ts';
import { GAME } from '../../../workers/sim/index.ts';
import { hero, moveOf } from '../../support/avatars.ts';
import { Scene, seconds } from '../../support/scene.ts';

const shrine = { name: 'shrine', rect: [1200, 900, 1300, 1000] };
const bison = { species: 'bison', at: [9000, 9000] };
const crossings = ({ events }) =>
  events.filter(({ zone }) => zone).map(({ kind, zone, creature }) => `${creature} ${kind} ${zone}`);

function visit(scene, ...places) {
  for (const at of places) scene.step(2, [moveOf(scene, { id: 'hero', at })]);
  return scene;
}

it('tells of avatars and members by default, and of the species that it is told to watch', async () => {
  const scene = await Scene.of({
    zones: [shrine, { ...shrine, name: 'pen', watch: ['bison'] }, { ...shrine, name: 'unwatched', watch: [] }],
    creatures: [
      hero([5000, 5000]),
      { name: 'ana', species: 'human', band: 'red', at: [1150, 950] },
      { name: 'bison', species: 'bison', at: [3000, 950] },
    ],
  });
  visit(scene, [1250, 950], [1260, 950], [20_000, 20_000]);
  expect(scene.eventsOf('left')).toMatchObject([{ tick: 5, x: 1260, z: 950 }]);
  scene.order({ do: 'goto', at: [1250, 3000] });
  scene.order({ do: 'goto', at: [1350, 950] });
  scene.run(seconds(25)).order({ do: 'goto', at: [1350, 3000] });
  scene.order({ band: GAME, to: ['bison'], do: 'goto', at: [1250, 950] });
  scene.run(seconds(200)).kill('bison').run(1);
  expect(crossings(scene)).toEqual([
    '1 entered shrine',
    '1 left shrine',
    '2 entered shrine',
    '2 left shrine',
    '3 entered pen',
    '3 left pen',
  ]);
});

it.each([
  [true, 1],
  [false, 2],
])('with once: %s, two visits by a party spawn %i', async (once, count) => {
  const zones = [{ ...shrine, onEnter: { once, spawn: [bison] } }];
  const scene = await Scene.of({ zones, creatures: [hero([100, 100]), { ...hero([110, 100]), name: 'friend' }] });
  for (const z of [950, 100, 950])
    scene.step(2, [moveOf(scene, { id: 'hero', at: [1250, z] }, { id: 'friend', at: [1260, z] })]);
  expect(scene.eventsOf('entered')).toHaveLength(4);
  expect(scene.world.totals.living[0]).toBe(2 + count);
});

it('says why a trigger could not spawn', async () => {
  const zones = [{ ...shrine, onEnter: { spawn: [{ ...bison, count: 20_000 }] } }];
  const scene = visit(await Scene.of({ zones, creatures: [hero([100, 100])] }), [1250, 950]);
  expect(scene.eventsOf('trigger-failed')).toMatchObject([
    { zone: 'shrine', message: expect.stringMatching(/no room/) },
  ]);
});

const several = (count, make) =>
  Array.from({ length: count }, (_, index) => ({ name: `zone-${index}`, ...make(index) }));
const trigger = (entry) => [{ ...shrine, onEnter: { spawn: [entry] } }];

it.each([
  [[{ ...shrine, watch: ['avatr'] }], /zones\[0\].watch\[0\].*neither a role nor a species.*avatar/],
  [[shrine, shrine], /zones\[1\].name.*taken by an earlier zone/],
  [[{ ...shrine, name: 'woods' }], /kind of cover/],
  [[{ ...shrine, rect: [5, 5, 5, 9] }], /zones\[0\].rect.*empty/],
  [[{ ...shrine, watch: [], onEnter: { spawn: [bison] } }], /would never go off/],
  [trigger({ ...bison, species: 'bisn' }), /onEnter.spawn\[0\].species.*bison/],
  [trigger({ ...bison, name: 'bob' }), /once: true/],
  [trigger({ species: 'human', band: 'red', at: [5, 5] }), /cannot spawn into a band/],
  [trigger({ species: 'human', role: 'avatar', at: [1250, 950] }), /again for ever/],
  [several(257, (index) => ({ rect: [index * 2, 0, index * 2 + 1, 1] })), /257 zones, and the most is 256/],
  [several(9, (index) => ({ rect: [index, 20 - index, 50, 50] })), /all overlap, and at most 8/],
  [several(2, () => ({ rect: [0, 0, 79_200, 79_200] })), /more than 16 map squares/],
])('refuses bad zones (%#)', async (zones, message) => {
  await expect(blueprintOf({ terrain: 'flat', squares: [3, 3], zones })).rejects.toThrow(message);
});
