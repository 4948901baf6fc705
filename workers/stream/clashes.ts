import type { Clash, Point } from '../../proto/answers.ts';
import { acrossShards } from '../queries/across-shards.ts';
import {
  Action,
  type Creature,
  distanceBetween,
  FOOT,
  Life,
  lengthOf,
  NOBODY,
  nameOfSpecies,
  type World,
} from '../sim/index.ts';
import { type Fog, visibleTo } from './fog.ts';

const MOST_CLASHES = 16;
/** Attackers nearer to each other than this are one scene. */
const SCENE_SIZE = 400 * FOOT;

/** Whom it hunts, tracks or attacks. A tracker has no quarry until it sees one, but knows where its enemy is. */
function victimOf(world: World, me: Creature): Creature {
  const { action, quarry, enemy } = world.creatures;
  if (action[me] === Action.Track) return enemy[me];
  return action[me] === Action.Hunt || action[me] === Action.Attack ? quarry[me] : NOBODY;
}

function attackers(world: World, fog: Fog): Creature[] {
  if (fog !== null) {
    const visible = visibleTo(world, fog);
    return [...visible].filter((me) => visible.has(victimOf(world, me)));
  }
  const rows: Creature[] = [];
  for (let me = 0; me < world.totals.rows[0]; me++)
    if (world.creatures.life[me] === Life.Alive && victimOf(world, me) !== NOBODY) rows.push(me);
  return rows;
}

export function findClashesHere(world: World, { near, fog }: { near: Point; fog: Fog }): Clash[] {
  const { id, x, z, action, species } = world.creatures;
  const distanceOf = (me: Creature) => lengthOf(x[me] / FOOT - near[0], z[me] / FOOT - near[1]);
  const chosen: Creature[] = [];
  for (const me of attackers(world, fog).sort((a, b) => distanceOf(a) - distanceOf(b) || id[a] - id[b])) {
    if (chosen.every((other) => distanceBetween(world, me, other) > SCENE_SIZE)) chosen.push(me);
    if (chosen.length === MOST_CLASHES) break;
  }
  const speciesOf = (me: Creature) => nameOfSpecies(world, species[me]);
  return chosen.map((me) => ({
    kind: action[me] === Action.Attack ? 'fight' : 'hunt',
    x: Math.round(x[me] / FOOT),
    z: Math.round(z[me] / FOOT),
    creature: id[me],
    species: speciesOf(me),
    quarry: id[victimOf(world, me)],
    quarrySpecies: speciesOf(victimOf(world, me)),
    distance: Math.round(distanceBetween(world, me, victimOf(world, me)) / FOOT),
  }));
}

/** The hunts and fights nearest to a point, one attacker for each. Under fog, both sides must be in sight. */
export function findClashes(world: World, asked: { near: Point; fog: Fog }): Clash[] {
  if (!world.shards || asked.fog !== null) return findClashesHere(world, asked);
  const distanceOf = ({ x, z }: Clash) => lengthOf(x - asked.near[0], z - asked.near[1]);
  const found = acrossShards(world, findClashesHere, asked).flat();
  const chosen: Clash[] = [];
  for (const clash of found.sort((a, b) => distanceOf(a) - distanceOf(b)))
    if (chosen.every(({ x, z }) => lengthOf(x - clash.x, z - clash.z) * FOOT > SCENE_SIZE)) chosen.push(clash);
  return chosen.slice(0, MOST_CLASHES);
}
