import { ROWS_PER_RANGE } from '../../engine/jobs/vectors.ts';
import { mixWide } from '../../engine/math/random.ts';
import { FAR, scaled, TICKS_PER_SECOND } from '../../engine/math/units.ts';
import { addToIndex } from '../../engine/space/cell-index.ts';
import { resetRows } from '../../engine/tables/table.ts';
import { floorUnder } from '../../engine/terrain/walls.ts';
import { addBand } from '../bands/bands.ts';
import type { Newcomer } from '../inputs/inputs.ts';
import { grownAgeOf } from '../life/age.ts';
import { updateFatigueFlags } from '../movement/fatigue.ts';
import { resetBoundsAround } from '../movement/neighbours.ts';
import { kindOf } from '../perception/kinds.ts';
import { huntsForItself } from '../perception/sides.ts';
import { Flag, Life, Posture, Sneak } from '../state/tables/codes.ts';
import { CREATURE_COLUMNS, type Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';
import { addToLedger, type Origin } from './ledger.ts';
import { initializeSpecies } from './retune.ts';
import { takeRole } from './roles.ts';

/** Serial. Brings creatures into the world. */

export function initializeWorld(world: World): void {
  for (const name of world.plan.bands) addBand(world, name);
  initializeSpecies(world);
}

/** Gives rows their initial values up to at least `rows`, a block at a time. */
export function readyRows(world: World, rows: number): void {
  const ready = world.totals.readyRows;
  if (rows <= ready[0]) return;
  const end = Math.min(world.plan.capacity, rows + ROWS_PER_RANGE);
  resetRows(CREATURE_COLUMNS, world.creatures, ready[0], end);
  ready[0] = end;
}

function findGap(world: World): Creature {
  const life = world.creatures.life.subarray(0, world.plan.capacity);
  const { nextGap } = world.totals;
  const ahead = life.indexOf(Life.Gone, nextGap[0]);
  nextGap[0] = ahead < 0 ? life.indexOf(Life.Gone) : ahead;
  return nextGap[0];
}

export function hasRoomFor(world: World, count: number): boolean {
  return world.totals.living[0] + world.totals.carcasses[0] + count <= world.plan.capacity;
}

/** A new row at the end, which some job must then cover; or, when there is none, one that a carcass has left. */
export function claimRow(world: World): Creature {
  const { totals, ranges } = world;
  if (totals.rows[0] === world.plan.capacity) return findGap(world);
  readyRows(world, totals.rows[0] + 1);
  const last = totals.ranges[0] - 1;
  if (last < 0 || ranges.to[last] - ranges.from[last] >= ROWS_PER_RANGE)
    ranges.from[totals.ranges[0]++] = totals.rows[0];
  ranges.to[totals.ranges[0] - 1] = ++totals.rows[0];
  return totals.rows[0] - 1;
}

export function spawn(world: World, newcomer: Newcomer, origin: Origin): Creature {
  const { creatures, totals, species: figures } = world;
  const { species } = newcomer;
  const me = claimRow(world);
  const id = ++totals.lastId[0];
  creatures.id[me] = id;
  creatures.idHash[me] = mixWide(0, id);
  creatures.beat[me] = id % TICKS_PER_SECOND;
  creatures.life[me] = Life.Alive;
  creatures.species[me] = species;
  creatures.bornAt[me] = world.tick - grownAgeOf(world, species);
  creatures.weapons[me] = newcomer.weapons;
  creatures.sneak[me] = newcomer.sneak ? Sneak.Hidden : Sneak.Off;
  creatures.x[me] = newcomer.x;
  creatures.z[me] = newcomer.z;
  // Put down on a wall, it stands on top.
  const floor = floorUnder(world.terrain.walls, newcomer.x, newcomer.z, 0, FAR);
  creatures.lift[me] = Math.max(floor, newcomer.altitude);
  // A walker has an altitude only when it is born overhanging the wall that its parent stands on.
  const isAloft = figures.flies[species] === 1 && newcomer.altitude > floor;
  creatures.posture[me] = isAloft ? Posture.Airborne : Posture.OnFoot;
  creatures.heading[me] = newcomer.heading;
  creatures.aim[me] = newcomer.heading;
  creatures.homeX[me] = newcomer.homeX;
  creatures.homeZ[me] = newcomer.homeZ;
  creatures.hitPoints[me] = Math.max(1, scaled(figures.hitPoints[species], newcomer.health));
  creatures.fatigue[me] = scaled(world.settings.maxFatigue, newcomer.fatigue);
  creatures.overlappedAt[me] = world.tick;
  creatures.flags[me] =
    (figures.flies[species] === 1 ? Flag.Flies : Flag.Crowded) | (newcomer.hasHome ? Flag.HasHome : 0);
  takeRole(world, me, newcomer.role, newcomer.band);
  if (newcomer.still) creatures.brain[me] = world.rulebook.stillBrain;
  if (huntsForItself(world, me)) {
    creatures.hunger[me] = scaled(figures.hungryAfter[species], newcomer.hunger);
    if (creatures.hunger[me] === figures.hungryAfter[species]) creatures.flags[me] |= Flag.Hunting;
  }
  updateFatigueFlags(world, me);
  figures.living[species]++;
  totals.living[0]++;
  addToLedger(world, species, origin);
  addToIndex(world, me, kindOf(world, me));
  world.listing.roomBeyond[me] = 0;
  if (origin !== 'start') resetBoundsAround(world, me);
  return me;
}
