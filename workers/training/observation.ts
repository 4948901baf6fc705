import { durationOf, scoreOf } from '../queries/goals.ts';
import {
  Action,
  COVERS,
  Cover,
  type Creature,
  clamp,
  coverAt,
  eastOf,
  FOOT,
  isFighting,
  isInParty,
  Life,
  NO_TASK,
  NOBODY,
  NONE,
  POINT,
  roomToEdge,
  Sneak,
  southOf,
  traitsOfSpecies,
  type World,
  wholeHitPoints,
} from '../sim/index.ts';
import { threatShown, velocityEast, velocitySouth } from '../stream/details.ts';
import { ACTIONS, carriesMissiles, writeMask } from './actions.ts';
import { type BandView, LISTED_CREATURES } from './band-view.ts';

/** What 1 stands for. They are fixed, so that a policy carries over to a world with other settings. */
const NEAR = 300 * FOOT;
const FAR = 1000 * FOOT;
const FAST = 2 * FOOT;
const MUCH = 1000 * POINT;
const UNIT = 4096;

const GROUND_SIDE = 9;
const GROUND_CELL = 25 * FOOT;

/** Each figure of a row, by name, in order. */
const MEMBER_FEATURES = [
  ...['present', 'east', 'south', 'heading-east', 'heading-south', 'velocity-east', 'velocity-south', 'health'],
  ...['lead', 'in-party', 'fatigue', 'sneaking', 'exposed', 'concealed', 'throws', 'has-task', 'attacking', 'working'],
  ...[
    'threat',
    'threat-east',
    'threat-south',
    'foe',
    'foe-east',
    'foe-south',
    'foe-distance',
    'foe-facing',
    'foe-health',
  ],
];
const CREATURE_FEATURES = [
  ...MEMBER_FEATURES.slice(0, 8),
  ...['hit-points', 'carcass', 'meat', 'person', 'predator', 'flier', 'own', 'rival', 'goal', 'fighting', 'fleeing'],
];
const BAND_FEATURES = ['east', 'south', 'meat', 'score', 'time-left', 'goal-east', 'goal-south'];
const GROUND_FEATURES = ['conceals', 'blocks'];

export const FEATURES = {
  members: MEMBER_FEATURES,
  creatures: CREATURE_FEATURES,
  ground: GROUND_FEATURES,
  band: BAND_FEATURES,
};

/** Each is flat, with its last dimension running fastest. All the figures are from -1 to 1. */
export interface ObservationArrays {
  members: Float32Array;
  creatures: Float32Array;
  ground: Float32Array;
  band: Float32Array;
  mask: Int8Array;
}

export function shapesOf(slots: number): Record<keyof ObservationArrays, number[]> {
  return {
    members: [slots, MEMBER_FEATURES.length],
    creatures: [LISTED_CREATURES, CREATURE_FEATURES.length],
    ground: [GROUND_FEATURES.length, GROUND_SIDE, GROUND_SIDE],
    band: [BAND_FEATURES.length],
    mask: [slots, ACTIONS.length],
  };
}

/** Writes one figure after another. */
class Cursor {
  private readonly values: Float32Array;
  private at: number;

  constructor(values: Float32Array, at = 0) {
    this.values = values;
    this.at = at;
  }

  figure(value: number): void {
    this.values[this.at++] = Math.max(-1, Math.min(1, value));
  }

  flag(isSo: boolean): void {
    this.values[this.at++] = isSo ? 1 : 0;
  }

  /** An offset longer than `unit` is shortened to that, so that it keeps its direction. */
  offset(east: number, south: number, unit: number): void {
    const length = Math.max(unit, Math.sqrt(east * east + south * south));
    this.figure(east / length);
    this.figure(south / length);
  }

  skip(count: number): void {
    this.at += count;
  }
}

function healthOf(world: World, me: Creature): number {
  return Math.max(0, world.creatures.hitPoints[me]) / wholeHitPoints(world, me);
}

/** What anyone can see of a creature. */
function writeBody({ world, x, z }: BandView, me: Creature, out: Cursor): void {
  const { creatures } = world;
  out.flag(true);
  out.offset(creatures.x[me] - x, creatures.z[me] - z, NEAR);
  out.offset(eastOf(creatures.heading[me], UNIT), southOf(creatures.heading[me], UNIT), UNIT);
  out.offset(velocityEast(world, me), velocitySouth(world, me), FAST);
  out.figure(healthOf(world, me));
}

/** Whether there is one, and where it is from the member. */
function writeBearing({ creatures: { x, z } }: World, me: Creature, other: Creature, out: Cursor): void {
  out.flag(other !== NOBODY);
  if (other === NOBODY) out.skip(2);
  else out.offset(x[other] - x[me], z[other] - z[me], NEAR);
}

function writeMember(view: BandView, me: Creature, foe: Creature, out: Cursor): void {
  const { world } = view;
  const { x, z, heading, sneak, fatigue, orders } = world.creatures;
  const task = world.orders.task[orders[me]];
  writeBody(view, me, out);
  out.flag(world.bands.lead[view.band] === me);
  out.flag(isInParty(world, me));
  out.figure(fatigue[me] / world.settings.maxFatigue);
  out.flag(sneak[me] !== Sneak.Off);
  out.flag(sneak[me] === Sneak.Exposed);
  out.flag(COVERS[coverAt(world.terrain, x[me], z[me])].conceals);
  out.flag(carriesMissiles(world, me));
  out.flag(task !== NO_TASK);
  out.flag(world.rulebook.orders[task].attacks);
  out.flag(world.rulebook.orders[task].isActivity);
  writeBearing(world, me, threatShown(world, me, view.visible), out);
  writeBearing(world, me, foe, out);
  if (foe === NOBODY) return;
  const [east, south] = [x[me] - x[foe], z[me] - z[foe]];
  const distance = Math.max(1, Math.sqrt(east * east + south * south));
  out.figure(distance / NEAR);
  out.figure((east * eastOf(heading[foe], UNIT) + south * southOf(heading[foe], UNIT)) / (distance * UNIT));
  out.figure(healthOf(world, foe));
}

function writeCreature(view: BandView, me: Creature, out: Cursor): void {
  const { world } = view;
  const { species, life, meat, band, action } = world.creatures;
  const traits = traitsOfSpecies(world, species[me]);
  writeBody(view, me, out);
  out.figure(world.species.hitPoints[species[me]] / MUCH);
  out.flag(life[me] === Life.Carcass);
  out.figure(life[me] === Life.Carcass ? meat[me] / MUCH : 0);
  out.flag(traits.isPerson);
  out.flag(traits.eats === 'meat');
  out.flag(world.species.flies[species[me]] === 1);
  out.flag(band[me] === view.band);
  out.flag(band[me] !== view.band && band[me] !== NONE);
  out.flag(species[me] === world.plan.goal?.species);
  out.flag(isFighting(action[me]));
  out.flag(action[me] === Action.Flee);
}

/** Samples round the lead, in rows from north to south. The land and its walls are no secret from any band. */
function writeGround({ world: { terrain }, x, z }: BandView, ground: Float32Array): void {
  const [half, reach] = [GROUND_CELL >> 1, (GROUND_SIDE >> 1) * GROUND_CELL];
  const mayHaveWalls = terrain.walls.mayHaveAny();
  for (let row = 0, cell = 0; row < GROUND_SIDE; row++) {
    for (let column = 0; column < GROUND_SIDE; column++, cell++) {
      const atX = x - reach + column * GROUND_CELL;
      const atZ = z - reach + row * GROUND_CELL;
      const cover = roomToEdge(terrain, atX, atZ) < 0 ? Cover.Water : coverAt(terrain, atX, atZ);
      const hasWall = mayHaveWalls && terrain.walls.find(atX - half, atZ - half, atX + half, atZ + half) > 0;
      if (COVERS[cover].conceals) ground[cell] = 1;
      if (cover === Cover.Water || hasWall) ground[GROUND_SIDE * GROUND_SIDE + cell] = 1;
    }
  }
}

function writeBand({ world, band, x, z }: BandView, out: Cursor): void {
  const { goal, zones } = world.plan;
  const duration = goal && durationOf(goal);
  const zone = goal?.zone === undefined ? undefined : zones?.[goal.zone];
  out.offset(x - world.bands.startX[band], z - world.bands.startZ[band], FAR);
  out.figure(world.bands.meat[band] / MUCH);
  out.figure(scoreOf(world, band));
  out.figure(duration ? 1 - world.goals.elapsed[band] / duration : 1);
  if (zone) out.offset(clamp(x, zone.x0, zone.x1) - x, clamp(z, zone.z0, zone.z1) - z, FAR);
}

/** The arrays must be all zeros, which is what an empty row is left as. */
export function writeObservation(view: BandView, arrays: ObservationArrays): void {
  view.members.forEach((me, slot) => {
    if (me !== NOBODY)
      writeMember(view, me, view.closestFoes[slot], new Cursor(arrays.members, slot * MEMBER_FEATURES.length));
  });
  const listed = new Cursor(arrays.creatures);
  for (const other of view.others) writeCreature(view, other, listed);
  writeGround(view, arrays.ground);
  writeBand(view, new Cursor(arrays.band));
  writeMask(view, arrays.mask);
}
