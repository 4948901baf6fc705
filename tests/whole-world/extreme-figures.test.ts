import { expect, it } from 'vitest';
import { FOOT, POINT } from '../../workers/sim/engine/math/units.ts';
import { ageOf, setAge } from '../../workers/sim/rules/life/age.ts';
import { giveBirth } from '../../workers/sim/rules/life/birth.ts';
import { Gait, Posture } from '../../workers/sim/rules/state/tables/codes.ts';
import { Scene } from '../support/scene.ts';

const BISON = { name: 'bull', species: 'bison', at: [1000, 1000] };

it('keeps an age positive that is too great for its column', async () => {
  const scene = await Scene.of({ ecology: { year: 604_800 }, creatures: [BISON] });
  setAge(scene.world, scene.row('bull'), 240 * 604_800 * 15);
  expect(ageOf(scene.world, scene.row('bull'))).toBe(2 ** 31);
});

it('rots a carcass in the usual time after its species is given far less meat', async () => {
  const scene = await Scene.of({ settings: { rotTime: 5 }, creatures: [{ ...BISON, dead: true }] });
  const species = scene.world.plan.species.map((one) => ({ ...one, figures: { ...one.figures, meat: POINT } }));
  scene.step(1, [{ type: 'species', species }]);
  expect(scene.run(45).world.totals.carcasses[0]).toBe(1);
  expect(scene.run(45).world.totals.carcasses[0]).toBe(0);
});

it('slows one that is limping as soon as its species is slowed, or the safe bounds would not hold', async () => {
  const wolf = { species: 'dire-wolf', at: [1015, 1000], hungry: true };
  const scene = await Scene.of({ creatures: [{ ...BISON, health: 0.3, heading: 270 }, wolf] });
  const { gait, pace } = scene.world.creatures;
  const bull = scene.row('bull');
  expect(scene.runUntil(() => gait[bull] === Gait.Matched && pace[bull] > 100, 90)).toBe(true);
  const species = scene.world.plan.species.map((one) => ({ ...one, figures: { ...one.figures, walk: 10 } }));
  scene.step(1, [{ type: 'species', species }]);
  expect(pace[bull]).toBeCloseTo(40, -0.5);
});

it('puts a calf that overhangs a step on its feet, and not in the air', async () => {
  const walls = [{ rect: [995.5, 995.5, 1004.5, 1004.5], height: 2 }];
  const scene = await Scene.of({ ecology: {}, walls, creatures: [BISON] });
  giveBirth(scene.world, scene.row('bull'));
  const { lift, posture } = scene.world.creatures;
  const calf = scene.row(2);
  expect([scene.get('bull').y, scene.get(2).alive, lift[calf], posture[calf]]).toEqual([
    2,
    true,
    2 * FOOT,
    Posture.OnFoot,
  ]);
});
