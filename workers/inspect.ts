import type { CreatureReport } from '../proto/answers.ts';
import { headingOf, toDegrees } from './sim/math/angles.ts';
import { FOOT } from './sim/math/units.ts';
import { heightOf } from './sim/space/sight.ts';
import { wholeHitPoints } from './sim/world/age.ts';
import { nameOfBand } from './sim/world/bands.ts';
import type { Creature } from './sim/world/creatures.ts';
import { idOrNull } from './sim/world/lookup.ts';
import { nameOfSpecies } from './sim/world/species-list.ts';
import { NONE } from './sim/world/table.ts';
import { ACTION_NAMES, Life, Posture, ROLE_NAMES, RULE_NAMES, SNEAK_NAMES } from './sim/world/words.ts';
import type { World } from './sim/world/world.ts';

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
    fatigue: fatigue[me] / world.settings.maxFatigue,
    action: ACTION_NAMES[action[me]],
    rule: RULE_NAMES[rule[me]],
    sneak: SNEAK_NAMES[world.creatures.sneak[me]],
    target: idOrNull(world, target[me]),
  };
}
