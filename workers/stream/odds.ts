import type { Odds } from '../../proto/descriptions.ts';
import { capitalised } from '../../proto/words.ts';
import { mentionOf } from '../queries/describe.ts';
import {
  BRAINS,
  type Creature,
  distanceBetween,
  isFighting,
  Kind,
  Life,
  NOBODY,
  NONE,
  POINT,
  Role,
  rowOf,
  Weapon,
  type World,
} from '../sim/index.ts';
import { type Fog, isOwn, visibleTo } from './fog.ts';

/** The attackers' power over the defenders'. */
const GOOD_FROM = 3;
const RISKY_FROM = 0.8;

const TITLES = { flees: 'It will run', good: 'Good odds', risky: 'Risky odds', deadly: 'Deadly odds' };
const PEACEFUL_ROLES = [Role.Neutral, Role.Subdued, Role.Captured];

export interface OddsRequest {
  attackers: number[];
  /** Without one, the closest that an attack would pick. */
  target: number | undefined;
  fog: Fog;
}

/** Hit points times damage, which is Lanchester's square law: twice the number is four times the power. */
function powerOf(world: World, side: Creature[]): number {
  const { hitPoints, weapons, species } = world.creatures;
  const damageOf = (me: Creature) =>
    weapons[me] & Weapon.Spear ? world.settings.spearDamage * POINT : world.species.damage[species[me]];
  return side.reduce((sum, me) => sum + hitPoints[me], 0) * side.reduce((sum, me) => sum + damageOf(me), 0);
}

function explain(verdict: Odds['verdict'], foe: string, attackers: number, defenders: number): string {
  if (verdict === 'flees') return `${foe} outruns people. Sneak, hide in its path, and strike from close by.`;
  const sides = `${foe} fights back${defenders > 1 ? `, with ${defenders - 1} more` : ''}, against your ${attackers}.`;
  if (verdict === 'good') return sides;
  return `${sides} ${defenders > 1 ? 'Find one that is alone' : 'Send more'}, or sneak up to strike first.`;
}

/** Null if there is nobody to attack, or nobody to do it. Under fog, the attackers are the band's, and only those in sight count. */
export function estimateOdds(world: World, { attackers: ids, target, fog }: OddsRequest): Odds | null {
  const { id, x, z, life, band, role, species, brain, action, quarry } = world.creatures;
  const visible = fog === null ? null : visibleTo(world, fog);
  const isKnown = (me: Creature) => me !== NOBODY && life[me] === Life.Alive && (visible?.has(me) ?? true);
  const livingAround = (me: Creature, range: number) =>
    world.directory
      .around(x[me], z[me], range, Kind.Living)
      .filter((other) => isKnown(other) && distanceBetween(world, me, other) <= range);
  const attackers = [...new Set(ids)]
    .map((one) => rowOf(world, one))
    .filter((me) => isKnown(me) && (fog === null || isOwn(world, me, fog)));
  if (attackers.length === 0) return null;

  const [first] = attackers;
  const isAtPeace = (other: Creature) =>
    attackers.includes(other) || (band[other] !== NONE && (band[other] === band[first] || !world.bandRules.pvp));
  const closest = () =>
    livingAround(first, world.settings.sightRange)
      .filter((other) => !isAtPeace(other) && !PEACEFUL_ROLES.includes(role[other]))
      .sort((a, b) => distanceBetween(world, first, a) - distanceBetween(world, first, b) || id[a] - id[b])[0];
  const foe = target === undefined ? (closest() ?? NOBODY) : rowOf(world, target);
  if (!isKnown(foe) || isAtPeace(foe)) return null;

  const defenders = livingAround(foe, world.settings.strengthRange).filter((other) =>
    band[foe] === NONE ? species[other] === species[foe] && role[other] === role[foe] : band[other] === band[foe],
  );
  const ratio = powerOf(world, attackers) / powerOf(world, defenders);
  const byPower = ratio >= GOOD_FROM ? 'good' : ratio >= RISKY_FROM ? 'risky' : 'deadly';
  const verdict = BRAINS[brain[foe]].traits.meetsThreat === 'flee' ? 'flees' : byPower;
  return {
    target: id[foe],
    verdict,
    attackers: attackers.length,
    defenders: defenders.length,
    isUnderWay: isFighting(action[foe]) && quarry[foe] !== NOBODY && band[quarry[foe]] === band[first],
    title: TITLES[verdict],
    says: explain(verdict, capitalised(mentionOf(world, foe, 'the')), attackers.length, defenders.length),
  };
}
