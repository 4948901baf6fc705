import type { Clash, Point } from '../../proto/answers.ts';
import {
  Action,
  type Creature,
  distanceBetween,
  FOOT,
  lengthOf,
  NOBODY,
  nameOfSpecies,
  type World,
} from '../sim/index.ts';
import { type Fog, visibleTo } from './fog.ts';

const MOST_CLASHES = 16;
/** Attackers nearer to each other than this are one scene. */
const SCENE_SIZE = 400 * FOOT;

function attackers(world: World, fog: Fog): Creature[] {
  const { action, quarry } = world.creatures;
  const attacks = (me: Creature) =>
    (action[me] === Action.Hunt || action[me] === Action.Attack) && quarry[me] !== NOBODY;
  if (fog !== null) {
    const visible = visibleTo(world, fog);
    return [...visible].filter((me) => attacks(me) && visible.has(quarry[me]));
  }
  const rows: Creature[] = [];
  for (let me = 0; me < world.totals.rows[0]; me++) if (attacks(me)) rows.push(me);
  return rows;
}

/** The hunts and fights nearest to a point, one attacker for each. Under fog, both sides must be in sight. */
export function findClashes(world: World, { near, fog }: { near: Point; fog: Fog }): Clash[] {
  const { id, x, z, action, quarry, species } = world.creatures;
  const distanceOf = (me: Creature) => lengthOf(x[me] / FOOT - near[0], z[me] / FOOT - near[1]);
  const chosen: Creature[] = [];
  for (const me of attackers(world, fog).sort((a, b) => distanceOf(a) - distanceOf(b) || id[a] - id[b])) {
    if (chosen.every((other) => distanceBetween(world, me, other) > SCENE_SIZE)) chosen.push(me);
    if (chosen.length === MOST_CLASHES) break;
  }
  const speciesOf = (me: Creature) => nameOfSpecies(world, species[me]);
  return chosen.map((me) => ({
    kind: action[me] === Action.Hunt ? 'hunt' : 'fight',
    x: Math.round(x[me] / FOOT),
    z: Math.round(z[me] / FOOT),
    creature: id[me],
    species: speciesOf(me),
    quarry: id[quarry[me]],
    quarrySpecies: speciesOf(quarry[me]),
    distance: Math.round(distanceBetween(world, me, quarry[me]) / FOOT),
  }));
}
