import { settingsWith } from '../../../workers/sim/index.ts';
import { ROLE_NAMES } from '../../../workers/sim/rules/state/tables/codes.ts';
import { drawBandRules } from './band-life.ts';
import { drawBrain, OWN_BRAINS } from './brains.ts';
import { drawCreatures } from './creatures.ts';
import { drawZones } from './game.ts';
import { drawSettings } from './settings.ts';
import { drawAnimal, drawBody, drawLife } from './species.ts';

const SHIPPED_WALKERS = ['hippidion', 'bison', 'mammoth', 'dire-wolf', 'smilodon'];
const SHIPPED_FLIERS = ['crane', 'swan', 'teratorn', 'pterosaur'];

function drawAllSpecies(chance) {
  const shipped = [...SHIPPED_WALKERS, ...SHIPPED_FLIERS];
  const beasts = chance.several(1, 4, (index) => `beast-${index}`);
  const animals = [...shipped, ...beasts];
  const species = Object.fromEntries([
    ...shipped.map((name) => [name, drawLife(chance)]),
    ...beasts.map((name) => [name, drawAnimal(chance, [...animals, 'human'])]),
    ['folk', { extends: 'human', ...drawBody(chance), ...drawLife(chance) }],
  ]);
  const fliers = [...SHIPPED_FLIERS, ...beasts.filter((name) => species[name].flies)];
  // The made-up ones come twice, to be picked more often.
  return { species, kinds: { people: ['human', 'human', 'folk'], animals: [...animals, ...beasts], fliers } };
}

function drawWall(chance, arena) {
  const [length, thickness] = [chance.figure(4, arena.side / 3), chance.figureOrLimit(1, 8, [0.1, 60])];
  return {
    rect: chance.oneIn(2) ? arena.rect(chance, length, thickness) : arena.rect(chance, thickness, length),
    height: chance.pick([0.1, 1.5, 2, 3.5, 12, 12, 12, 1000]),
  };
}

function drawPatch(chance, arena) {
  return {
    kind: chance.pick(['woods', 'woods', 'jungle', 'tall-grass', 'open', 'water']),
    rect: arena.rect(chance, chance.figure(5, arena.side / 2), chance.figure(5, arena.side / 2)),
  };
}

/** A scenario as a user could write it. */
export function drawScenario(chance, arena) {
  const { species, kinds } = drawAllSpecies(chance);
  const bands = ['red', 'blue', 'green'].slice(0, chance.between(1, 3)).map((band) => ({
    name: band,
    species: chance.pick(kinds.people),
    role: 'member',
    band,
    count: chance.between(1, 10),
    at: arena.point(chance),
  }));
  const leads = bands.map(({ band, at }) => ({ address: `${band}-1`, band, at }));
  const roles = [
    ...ROLE_NAMES.filter((role) => role !== 'member' && !chance.oneIn(4)),
    ...chance.several(3, 12, () => 'wild'),
  ];
  const creatures = [...bands, ...roles.map((role) => drawCreatures(chance, arena, kinds, chance.pick(leads), role))];
  for (const role of ['neutral', 'hostile']) {
    const owner = creatures.find((entry) => entry.role === role && !entry.dead);
    if (!owner || chance.oneIn(2)) continue;
    owner.name = role;
    creatures.push({ ...drawCreatures(chance, arena, kinds, { ...owner, address: `${role}-1` }, 'pet') });
  }
  const wildlife = chance.pick([0, 0, 60]);
  const settings = drawSettings(chance);
  const around = {
    zones: [],
    species: [...kinds.people, ...kinds.animals],
    sightRange: settingsWith(settings).sightRange,
  };
  const start = creatures.reduce((sum, { count }) => sum + count, wildlife);
  return {
    seed: chance.below(2 ** 30),
    terrain: chance.pick(['flat', 'generated']),
    wildlife,
    ecology: !chance.oneIn(6) && { year: 60, capacity: start + chance.below(40), immigration: !chance.oneIn(3) },
    ...drawBandRules(chance, kinds),
    settings,
    brains: Object.fromEntries(OWN_BRAINS.map((name) => [name, drawBrain(chance, arena, around)])),
    species,
    cover: chance.several(0, 8, () => drawPatch(chance, arena)),
    walls: chance.oneIn(4) ? [] : chance.several(1, 20, () => drawWall(chance, arena)),
    creatures,
    zones: drawZones(chance, arena, kinds),
    orders: chance.several(0, 4, () => ({
      tick: chance.below(200),
      band: chance.pick(bands).band,
      do: 'goto',
      at: arena.point(chance),
    })),
    goal: chance.pick([
      undefined,
      { kill: chance.pick(kinds.animals), count: 2, within: 10 },
      { meat: 100_000 },
      { survive: 8 },
    ]),
  };
}
