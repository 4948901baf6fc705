import { expect, it } from 'vitest';
import { blueprintOf } from '../../../services/scenario/load.ts';
import { advance } from '../../../workers/pool/advance.ts';
import { FOOT, GAME, hashOfWorld } from '../../../workers/sim/index.ts';
import { checkLocality } from '../../simulator/checks/locality.ts';
import { makeWorld } from '../../simulator/reference.ts';
import { hero, moveOf } from '../../support/avatars.ts';
import { Scene } from '../../support/scene.ts';
import { soloCrew } from '../../support/solo.ts';

const SCENARIO = {
  terrain: 'flat',
  ecology: false,
  zones: [
    {
      name: 'far',
      rect: [19_900, 19_900, 20_100, 20_100],
      onEnter: { spawn: [{ species: 'human', role: 'guard', at: [20_030, 20_000] }] },
    },
  ],
  creatures: [
    hero([5000, 5000], { species: 'mammoth' }),
    { name: 'wolf', species: 'dire-wolf', at: [5000, 5060] },
    { name: 'bison', species: 'bison', count: 12, at: [5080, 5000] },
    { name: 'horse', species: 'hippidion', count: 12, at: [20_000, 20_150] },
  ],
};

/** The hero walks into one herd, and every 60 ticks jumps to the other. */
function inputsAt(scene) {
  const { tick } = scene.world;
  const at = tick % 120 < 60 ? [5000 + (tick % 60) * 1.5, 5000] : [20_000, 20_000 + (tick % 60) * 2.5];
  return [
    moveOf(scene, { id: 'hero', at, sneak: tick % 100 > 70 }),
    ...(tick === 5 ? [{ type: 'order', band: GAME, to: ['wolf'], do: 'attack', target: 'hero' }] : []),
    ...(tick === 20 ? [{ type: 'order', band: GAME, to: ['horse-1'], do: 'follow', target: 'hero' }] : []),
    ...(tick % 45 === 0 ? [{ type: 'strike', band: GAME, by: 'hero', target: 'bison-1', damage: 10 }] : []),
  ];
}

it("a game's inputs are local, and give the same history without shortcuts", async () => {
  const blueprint = await blueprintOf(SCENARIO);
  const scene = new Scene(blueprint);
  const plain = makeWorld(blueprint, 0, false);
  for (let tick = 0; tick < 200; tick++) {
    const inputs = inputsAt(scene);
    if (tick % 15 === 0) {
      const [near, far] = (tick % 30 === 0 ? [4800, 5200] : [19_800, 20_300]).map((feet) => feet * FOOT);
      expect(checkLocality(scene.world, inputs, { x0: near, z0: near, x1: far, z1: far }).absent).toBeGreaterThan(0);
    }
    expect(scene.step(1, inputs).verdicts.filter(({ status }) => status !== 'accepted')).toEqual([]);
    advance(plain, soloCrew(plain), { ticks: 1, inputs });
    if (tick % 20 === 19) expect(hashOfWorld(plain)).toBe(scene.hash);
  }
  expect([scene.eventsOf('entered').length, scene.eventsOf('hit', 'hero').length > 0]).toEqual([2, true]);
});
