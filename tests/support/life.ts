import { FOOT } from '../../workers/sim/engine/math/units.ts';
import { coverAt } from '../../workers/sim/engine/terrain/cover.ts';
import { Cover } from '../../workers/sim/engine/terrain/cover-kinds.ts';
import { roomToEdge } from '../../workers/sim/engine/terrain/footing.ts';
import { speciesOf } from '../../workers/sim/rules/state/species-list.ts';
import { Life } from '../../workers/sim/rules/state/tables/codes.ts';

const NEAR = 500 * FOOT;
const BLOCK = 6600 * FOOT;
const AROUND = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
];

const isAtShore = (terrain, x, z) =>
  AROUND.some(([dx, dz]) => coverAt(terrain, x + dx * NEAR, z + dz * NEAR) === Cover.Water);

/** How the grazing herds lie, beside how the dry land itself does. */
export function surveyHerds(world) {
  const { creatures, herds, terrain } = world;
  const names = speciesOf(world).map(({ name }) => name);
  const rows = Array.from({ length: world.totals.rows[0] }, (_, row) => row).filter(
    (row) =>
      creatures.life[row] === Life.Alive && ['hippidion', 'bison', 'mammoth'].includes(names[creatures.species[row]]),
  );
  const isInHerd = (row) => {
    const [herd, leader] = [creatures.herd[row], herds.leader[creatures.herd[row]]];
    const apart = Math.hypot(creatures.x[row] - creatures.x[leader], creatures.z[row] - creatures.z[leader]);
    return herds.size[herd] >= 4 && apart <= 3 * herds.range[herd];
  };
  const land = [];
  for (let x = 100 * FOOT; x < terrain.width; x += 200 * FOOT)
    for (let z = 100 * FOOT; z < terrain.depth; z += 200 * FOOT)
      if (coverAt(terrain, x, z) !== Cover.Water) land.push([x, z]);
  const grazers = rows.map((row) => [creatures.x[row], creatures.z[row]]);
  const shareOf = (points, holds) => points.filter(([x, z]) => holds(x, z)).length / points.length;
  const blocksOf = (points) =>
    new Set(points.map(([x, z]) => `${Math.floor(x / BLOCK)} ${Math.floor(z / BLOCK)}`)).size;
  const both = (holds) => ({ grazers: shareOf(grazers, holds), land: shareOf(land, holds) });
  return {
    inHerds: rows.filter(isInHerd).length / rows.length,
    blocksHeld: blocksOf(grazers) / blocksOf(land),
    atEdge: both((x, z) => roomToEdge(terrain, x, z) < NEAR),
    atShore: both((x, z) => isAtShore(terrain, x, z)),
  };
}

/** What is wrong with a run of the default mix, if anything. */
export function faultsOfLife({ ledger, generations }, survey) {
  const faults = [];
  for (const [name, { start, population, arrivals, deaths }] of Object.entries(ledger.series)) {
    if (Math.min(...population) === 0) faults.push(`${name} died out`);
    if (Math.max(...population) > 4 * start) faults.push(`${name} passed 4 times its start`);
    if (arrivals.at(-1) > 0) faults.push(`${name} had arrivals`);
    if (generations[name] < 3) faults.push(`${name} had only ${generations[name]} generations`);
    const leading = ledger.causes.toSorted((a, b) => deaths[b].at(-1) - deaths[a].at(-1))[0];
    if (['hippidion', 'bison'].includes(name) && leading !== 'predation')
      faults.push(`${name} died most of ${leading}`);
  }
  return [...faults, ...faultsOfHerds(survey)];
}

export function faultsOfHerds({ inHerds, blocksHeld, atEdge, atShore }) {
  const isHeaped = ({ grazers, land }) => grazers > 2 * land + 0.05;
  return [
    inHerds < 0.9 && `only ${inHerds} of the grazers are in herds`,
    blocksHeld < 0.75 && `grazers hold only ${blocksHeld} of the land's blocks`,
    isHeaped(atEdge) && 'grazers are heaped at the edge',
    isHeaped(atShore) && 'grazers are heaped at a shore',
  ].filter(Boolean);
}
