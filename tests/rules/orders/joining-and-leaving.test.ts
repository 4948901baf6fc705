import { expect, test } from 'vitest';
import { COVERS, coverAt, FOOT, namesOfBands } from '../../../workers/sim/index.ts';
import { reportBand } from '../../../workers/stream/band-report.ts';
import { takeCensus } from '../../../workers/stream/census.ts';
import { expectNobodyLostOrDoubled } from '../../support/invariants.ts';
import { apart, Scene, seconds } from '../../support/scene.ts';

const member = (name, band, at, more = {}) => ({ name, species: 'human', role: 'member', band, at, ...more });
const give = (scene, input) => scene.step(1, [input]).verdicts[0];
const TWO_BANDS = {
  bands: { respawn: 1 },
  creatures: [
    member('ana', 'red', [1000, 1000]),
    member('bo', 'red', [1010, 1000]),
    member('cai', 'blue', [1050, 1000]),
    { name: 'rex', species: 'dire-wolf', role: 'pet', owner: 'ana', at: [990, 1000] },
    { name: 'calf', species: 'bison', role: 'captured', owner: 'bo', at: [1010, 1020] },
  ],
};

test('a safe start is in sight of game that walks, and not by the herd that has a cat, or the one at the edge', async () => {
  const scene = await Scene.of({
    creatures: [
      { name: 'calm', species: 'hippidion', count: 3, spread: 10, at: [5000, 5000] },
      { species: 'hippidion', count: 3, spread: 10, at: [15_000, 5000] },
      { species: 'smilodon', at: [15_000, 5250] },
      { species: 'hippidion', count: 3, spread: 10, at: [500, 20_000] },
      { species: 'crane', count: 3, at: [5000, 15_000] },
    ],
  });
  const inputs = Array.from({ length: 12 }, (_, place) => ({ type: 'band', name: `band-${place}`, safeStart: true }));
  for (const { creatures } of scene.step(1, inputs).verdicts) {
    const distance = apart(scene.get(creatures[0]), scene.get('calm-1'));
    expect([distance > 220, distance < 350], `${distance} ft`).toEqual([true, true]);
  }
});

test('a removed band takes its allies with it, never starts again, and frees its name but not its number', async () => {
  const scene = (await Scene.of(TWO_BANDS)).kill('bo').run(1);
  scene.order({ do: 'goto', at: [1200, 1000] });
  scene.events = [];
  expect(give(scene, { type: 'remove-band', band: 0 }).creatures).toEqual([1, 4]);
  scene.run(seconds(3));
  expect([scene.get('ana'), scene.get('rex'), scene.get('bo').band]).toEqual([null, null, null]);
  expect([scene.world.totals.living[0], scene.eventsOf('band')]).toEqual([2, []]);
  for (const type of ['remove-band', 'join', 'order'])
    expect(give(scene, { type, band: 0, do: 'wait' }).code).toBe('unknown-band');
  give(scene, { type: 'band', name: 'red' });
  expect(namesOfBands(scene.world)).toEqual(['', 'blue', 'red']);
  expectNobodyLostOrDoubled(scene.world);
});

test("a player's names are its band's own, and leave addresses as they were", async () => {
  const scene = await Scene.of(TWO_BANDS);
  const name = (to, given, band = 0) => scene.order({ do: 'name', band, to, name: given }).code;
  expect([name(['ana'], ' <b>Ümit '), name(['rex'], 'cai'), name(['cai'], '<b>Ümit', 1)]).toEqual(
    Array(3).fill(undefined),
  );
  expect([name(['bo'], '<b>Ümit'), name('all', 'Al'), name(['cai'], 'Mine')]).toEqual([
    'name-taken',
    'needs-one',
    'unknown-creature',
  ]);
  for (const bad of [undefined, ' \u200b', 'x'.repeat(33), 'a\nb', '\x1b[2J', '\u202eanA', '\ud83d'])
    expect(name(['bo'], bad), JSON.stringify(bad)).toBe('bad-name');
  const { creatures } = reportBand(scene.world, { band: 0, fog: 0 });
  expect(creatures.map((one) => [one.name, one.displayName])).toEqual([
    ['ana', '<b>Ümit'],
    ['bo', 'Bo'],
    ['rex', 'cai'],
  ]);
});

test('a name is shown as it stands, after the state has been put back', async () => {
  const scene = await Scene.of(TWO_BANDS);
  const shownAfter = (name) => {
    scene.world.totals.nicknamesEdition[0] = scene.world.totals.nicknamesText[0] = 0;
    scene.order({ do: 'name', to: ['ana'], name });
    return reportBand(scene.world, { band: 0, fog: 0 }).creatures[0].displayName;
  };
  expect(['Ava', 'Eva'].map(shownAfter)).toEqual(['Ava', 'Eva']);
});

test('a new player in a wooded world starts in the open, and nearly always with game in sight', async () => {
  const scene = await Scene.shipped('friends');
  const starts = Array.from({ length: 20 }, (_, place) => {
    const [lead] = scene.step(1, [{ type: 'band', name: `new-${place}`, safeStart: true }]).verdicts[0].creatures;
    const { x, z } = scene.get(lead);
    const { census } = takeCensus(scene.world, scene.world.totals.bands[0] - 1);
    return {
      isOpen: !COVERS[coverAt(scene.world.terrain, x * FOOT, z * FOOT)].conceals,
      seesGame: Object.keys(census).length > 1,
    };
  });
  expect(starts.filter(({ isOpen, seesGame }) => isOpen && seesGame).length).toBeGreaterThanOrEqual(16);
});
