import type { CreatureReport } from '../../proto/answers.ts';
import {
  ACTION_NAMES,
  type Creature,
  FOOT,
  headingOf,
  heightOf,
  idOrNull,
  Life,
  NONE,
  nameOfBand,
  nameOfSpecies,
  Posture,
  ROLE_NAMES,
  SNEAK_NAMES,
  toDegrees,
  type World,
  wholeHitPoints,
} from '../sim/index.ts';

function pitchOf(world: World, me: Creature): number {
  const { climb, pace, posture } = world.creatures;
  if (posture[me] !== Posture.Airborne || climb[me] === 0) return 0;
  return Math.round(90 - toDegrees(headingOf(pace[me], -climb[me])));
}

export function reportOf(world: World, me: Creature): CreatureReport {
  const { id, species, role, band, x, z, heading, life, hitPoints, fatigue, action, rule, target } = world.creatures;
  return {
    tick: world.tick,
    name: world.nameById.get(id[me]) ?? null,
    id: id[me],
    species: nameOfSpecies(world, species[me]),
    role: ROLE_NAMES[role[me]],
    band: band[me] === NONE ? null : nameOfBand(world, band[me]),
    x: x[me] / FOOT,
    y: heightOf(world, me) / FOOT,
    z: z[me] / FOOT,
    heading: Math.round(toDegrees(heading[me]) * 100) / 100,
    pitch: pitchOf(world, me),
    alive: life[me] === Life.Alive,
    health: hitPoints[me] / wholeHitPoints(world, me),
    // The step that exhausts it takes it past the limit.
    fatigue: Math.min(1, fatigue[me] / world.settings.maxFatigue),
    action: ACTION_NAMES[action[me]],
    rule: world.rulebook.names.rule[rule[me]],
    sneak: SNEAK_NAMES[world.creatures.sneak[me]],
    target: idOrNull(world, target[me]),
  };
}
