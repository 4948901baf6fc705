import { encodeDetails, MEAT_STEPS, type TileDetails, VELOCITY_STEPS } from '../../proto/details.ts';
import { type Creature, clamp, eastOf, FOOT, Life, NOBODY, POINT, southOf, type World } from '../sim/index.ts';
import { sortById } from './area.ts';
import { type Fog, isConfided, visibleTo } from './fog.ts';
import { groupByTile, loadTiles, rowsInTile } from './tiles.ts';

const MAX_VELOCITY = 0x7fff;

/** The length of its last step, along its heading, in the simulation's units. */
export function velocityEast({ creatures }: World, me: Creature): number {
  return eastOf(creatures.heading[me], creatures.pace[me]);
}

export function velocitySouth({ creatures }: World, me: Creature): number {
  return southOf(creatures.heading[me], creatures.pace[me]);
}

/** A threat is remembered for a while out of sight, and is then not told. `visible` is null without fog. */
export function threatShown(world: World, me: Creature, visible: ReadonlySet<Creature> | null): Creature {
  const threat = world.creatures.threat[me];
  return visible === null || visible.has(threat) ? threat : NOBODY;
}

function detailsOf(world: World, rows: Creature[], fog: Fog, visible: ReadonlySet<Creature> | null): TileDetails {
  const { id, life, meat } = world.creatures;
  const [velocityX, velocityZ] = [new Int16Array(rows.length), new Int16Array(rows.length)];
  const details: TileDetails = { velocityX, velocityZ, carcasses: [], meat: [], threatened: [], threat: [] };
  const quantised = (speed: number) => clamp((speed * VELOCITY_STEPS) / FOOT, -MAX_VELOCITY, MAX_VELOCITY);
  for (let slot = 0; slot < rows.length; slot++) {
    const me = rows[slot];
    velocityX[slot] = quantised(velocityEast(world, me));
    velocityZ[slot] = quantised(velocitySouth(world, me));
    if (life[me] === Life.Carcass) {
      details.carcasses.push(slot);
      details.meat.push((Math.max(0, meat[me]) * MEAT_STEPS) / POINT);
    }
    const threat = threatShown(world, me, visible);
    if (threat === NOBODY || !isConfided(world, me, fog)) continue;
    details.threatened.push(slot);
    details.threat.push(id[threat]);
  }
  return details;
}

/** By tile. They keep no state between sends, so they go with a keyframe and a delta alike. */
export function encodeTileDetails(
  world: World,
  { fog, tiles }: { fog: Fog; tiles: number[] },
): Map<number, Uint8Array> {
  const visible = fog === null ? null : visibleTo(world, fog);
  const seen = visible && groupByTile(world, visible);
  if (!seen) loadTiles(world, tiles);
  const encoded = new Map<number, Uint8Array>();
  for (const index of tiles) {
    const rows = seen ? seen.get(index) : rowsInTile(world, index);
    if (rows) encoded.set(index, encodeDetails(index, detailsOf(world, sortById(world, rows), fog, visible)));
  }
  return encoded;
}
