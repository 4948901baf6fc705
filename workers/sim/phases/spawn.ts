/** Serial. Brings creatures into the world. */

import { mixWide } from '../math/random.ts';
import { FAR, TICKS_PER_SECOND } from '../math/units.ts';
import { list } from '../space/cell-index.ts';
import { Kind, kindOfSpecies } from '../space/kinds.ts';
import { SLACK } from '../space/steering.ts';
import { floorUnder } from '../terrain/walls.ts';
import { addBand } from '../world/bands.ts';
import { CREATURE_COLUMNS, type Creature } from '../world/creatures.ts';
import type { Newcomer } from '../world/inputs.ts';
import { scaled } from '../world/settings.ts';
import { pairOf, type SpeciesFigures } from '../world/species.ts';
import { strideOf } from '../world/speeds.ts';
import { NOBODY, resetRows } from '../world/table.ts';
import { Brain, Flag, Gait, Life, Posture, Sneak } from '../world/words.ts';
import type { World } from '../world/world.ts';
import { ROWS_PER_RANGE } from '../world/world.ts';
import { feelFatigue } from './fatigue.ts';
import { takeRole } from './roles.ts';
import { huntsForItself } from './upkeep.ts';

/** Fills the species tables from the plan, and leaves every creature row empty. */
export function foundWorld(world: World): void {
  const { plan, species, relations } = world;
  resetRows(CREATURE_COLUMNS, world.creatures, 0, plan.capacity);
  for (const name of plan.bands) addBand(world, name);
  plan.species.forEach(({ figures, diet, tolerates }, index) => {
    for (const name of Object.keys(figures) as (keyof SpeciesFigures)[]) species[name][index] = figures[name];
    for (const other of diet) relations.eats[pairOf(index, other)] = 1;
    for (const other of tolerates) relations.tolerates[pairOf(index, other)] = 1;
  });
  deriveFromSpecies(world);
}

export function deriveFromSpecies(world: World): void {
  const { species, relations, totals } = world;
  const count = world.plan.species.length;
  for (let me = 0; me < count; me++) {
    species.heeds[me] = Kind.WithRole;
    species.preysOn[me] = Kind.WithRole;
    for (let other = 0; other < count; other++) {
      const [mine, theirs] = [pairOf(me, other), pairOf(other, me)];
      const atPeace = me === other || (relations.tolerates[mine] & relations.tolerates[theirs]) === 1;
      if (!atPeace || (relations.eats[mine] | relations.eats[theirs]) === 1)
        species.heeds[me] |= kindOfSpecies(world, other);
      if (relations.eats[mine] === 1) species.preysOn[me] |= kindOfSpecies(world, other);
    }
    totals.widestRadius[0] = Math.max(totals.widestRadius[0], species.radius[me]);
    if (species.flies[me] === 1) continue;
    const longest = Math.max(strideOf(world, me, Gait.Run), strideOf(world, me, Gait.Sprint), world.settings.easeStep);
    totals.fastestStep[0] = Math.max(totals.fastestStep[0], longest + SLACK);
    totals.calmStep[0] = Math.max(totals.calmStep[0], species.walk[me] + SLACK);
  }
}

export function hasRoomFor(world: World, count: number): boolean {
  return world.totals.living[0] + world.totals.carcasses[0] + count <= world.plan.capacity;
}

/** A new row at the end, which some job must then cover; or, when there is none, one that a carcass has left. */
function claimRow(world: World): Creature {
  const { totals, ranges } = world;
  if (totals.rows[0] === world.plan.capacity) return world.creatures.life.indexOf(Life.Gone);
  const last = totals.ranges[0] - 1;
  if (last < 0 || ranges.to[last] - ranges.from[last] >= ROWS_PER_RANGE)
    ranges.from[totals.ranges[0]++] = totals.rows[0];
  ranges.to[totals.ranges[0] - 1] = ++totals.rows[0];
  return totals.rows[0] - 1;
}

export function spawn(world: World, newcomer: Newcomer): Creature {
  const { creatures, totals, species: figures } = world;
  const { species } = newcomer;
  const me = claimRow(world);
  const id = ++totals.lastId[0];
  creatures.id[me] = id;
  creatures.idHash[me] = mixWide(0, id);
  creatures.beat[me] = id % TICKS_PER_SECOND;
  creatures.life[me] = Life.Alive;
  creatures.species[me] = species;
  creatures.weapons[me] = newcomer.weapons;
  creatures.sneak[me] = newcomer.sneak ? Sneak.Hidden : Sneak.Off;
  creatures.x[me] = newcomer.x;
  creatures.z[me] = newcomer.z;
  // Put down on a wall, it stands on top.
  const floor = floorUnder(world.terrain.walls, newcomer.x, newcomer.z, 0, FAR);
  creatures.lift[me] = Math.max(floor, newcomer.altitude);
  creatures.posture[me] = newcomer.altitude > floor ? Posture.Airborne : Posture.OnFoot;
  creatures.heading[me] = newcomer.heading;
  creatures.aim[me] = newcomer.heading;
  creatures.homeX[me] = newcomer.homeX;
  creatures.homeZ[me] = newcomer.homeZ;
  creatures.hitPoints[me] = Math.max(1, scaled(figures.hitPoints[species], newcomer.health));
  creatures.fatigue[me] = scaled(world.settings.maxFatigue, newcomer.fatigue);
  creatures.overlappedAt[me] = world.tick;
  creatures.flags[me] =
    (figures.flies[species] === 1 ? Flag.Flies : Flag.Crowded) | (newcomer.hasHome ? Flag.HasHome : 0);
  takeRole(world, me, newcomer.role, newcomer.band, NOBODY);
  if (newcomer.still) creatures.brain[me] = Brain.Still;
  if (huntsForItself(world, me)) {
    creatures.hunger[me] = scaled(figures.hungryAfter[species], newcomer.hunger);
    if (creatures.hunger[me] === figures.hungryAfter[species]) creatures.flags[me] |= Flag.Hunting;
  }
  feelFatigue(world, me);
  figures.living[species]++;
  totals.living[0]++;
  list(world, me);
  return me;
}
