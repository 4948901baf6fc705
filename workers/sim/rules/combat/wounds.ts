import { TURN } from '../../engine/math/angles.ts';
import { clamp, POINT, scaled } from '../../engine/math/units.ts';
import { codesOf } from '../../engine/tables/codes.ts';
import { NOBODY } from '../../engine/tables/table.ts';
import { wholeHitPoints } from '../life/age.ts';
import { isAlive, isWildAnimal } from '../perception/sides.ts';
import { detects } from '../perception/sight.ts';
import { isOnTheHunt, isPreyOf } from '../perception/targets.ts';
import { wakeWatchersOf } from '../perception/watching.ts';
import { CAUSES } from '../population/ledger.ts';
import { lookNow } from '../state/due.ts';
import { eventAbout, idOrNull } from '../state/lookup.ts';
import { definePlacePhase } from '../state/phase.ts';
import { addRequest, RequestKind } from '../state/requests.ts';
import { Purpose, roll } from '../state/roll.ts';
import { Flag, type Weapon } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';
import { die, recordDeath } from './death.ts';
import { isMissile, nameOfWeapon } from './weapons.ts';

/** What a blow, a missile, hunger or age does to a creature. Each wound depends only on how things stood before any landed. */

interface Hit {
  by: Creature;
  weapon: Weapon;
  damage: number;
  /** Whether the attacker was sneaking, and not exposed, when it struck or threw. */
  fromHiding: boolean;
  subdues?: boolean;
  /** Whether the victim comes under fire. By default, if the weapon is a missile. */
  fromAfar?: boolean;
  flight?: number;
}

/** Places in CAUSES. */
export const DiesOf = codesOf(CAUSES);

/** By itself it is a death of hunger or age. */
export function addWound(world: World, victim: Creature, cause: number): number {
  const { wounds } = world;
  const wound = Atomics.add(world.totals.wounds, 0, 1);
  wakeWatchersOf(world, victim);
  wounds.victim[wound] = victim;
  wounds.cause[wound] = cause;
  wounds.by[wound] = NOBODY;
  return wound;
}

/** One that is already in a fight cannot be surprised, or a band could keep it stunned to death. */
export function addHit(world: World, victim: Creature, hit: Hit): void {
  const { by, weapon, damage, fromHiding, subdues, flight, fromAfar = isMissile(weapon) } = hit;
  const { wounds } = world;
  const isPrey = by !== NOBODY && isOnTheHunt(world, by) && isPreyOf(world, by, victim);
  const isUnawares = fromHiding && world.tick - world.creatures.hurtAt[victim] > world.settings.hurtMemory;
  const wound = addWound(world, victim, isPrey ? DiesOf.Predation : DiesOf.Fight);
  wounds.by[wound] = by;
  wounds.weapon[wound] = weapon;
  wounds.damage[wound] = damage;
  wounds.flight[wound] = flight ?? 0;
  wounds.fromAfar[wound] = fromAfar ? 1 : 0;
  wounds.subdues[wound] = subdues ? 1 : 0;
  wounds.surprises[wound] = isUnawares && (by === NOBODY || !detects(world, victim, by)) ? 1 : 0;
}

function isHit(world: World, wound: number): boolean {
  return world.wounds.cause[wound] === DiesOf.Predation || world.wounds.cause[wound] === DiesOf.Fight;
}

/** Missiles as they were thrown, then blows by their strikers' ids, then hunger and age. */
function inOrder(world: World, wounds: number[]): number[] {
  const { victim, by, flight, damage, weapon } = world.wounds;
  const { id } = world.creatures;
  const rankOf = (wound: number) => (isHit(world, wound) ? -flight[wound] : 1);
  const attackerOf = (wound: number) => idOrNull(world, by[wound]) ?? 0;
  return wounds.sort(
    (a, b) =>
      rankOf(a) - rankOf(b) ||
      attackerOf(a) - attackerOf(b) ||
      id[victim[a]] - id[victim[b]] ||
      damage[a] - damage[b] ||
      weapon[a] - weapon[b],
  );
}

function comeUnderFire(world: World, victim: Creature, by: Creature): void {
  const { shooter, shotAt, boltHeading, flags } = world.creatures;
  shooter[victim] = by;
  shotAt[victim] = world.tick;
  boltHeading[victim] = roll(world, victim, Purpose.Bolt, TURN);
  flags[victim] |= Flag.UnderFire;
}

function inflict(world: World, wound: number): void {
  const { hitPoints, hurtAt, hurtBy, flags, surprisedAt } = world.creatures;
  const { fromAfar, damage, subdues, surprises } = world.wounds;
  const [victim, by] = [world.wounds.victim[wound], world.wounds.by[wound]];
  if (surprises[wound] === 1) {
    surprisedAt[victim] = world.tick;
    flags[victim] |= Flag.Surprised;
  }
  hitPoints[victim] -= subdues[wound] === 1 ? clamp(hitPoints[victim] - 1, 0, damage[wound]) : damage[wound];
  hurtAt[victim] = world.tick;
  lookNow(world, victim);
  if (by === NOBODY) return;
  hurtBy[victim] = by;
  flags[victim] |= Flag.Holds;
  if (fromAfar[wound] === 1) comeUnderFire(world, victim, by);
}

/** The first wound to prove fatal names the killer. A wound needs nothing more of its attacker, so two can kill each other. */
export const applyWounds = definePlacePhase({
  name: 'applyWounds',
  reads: ['x', 'z', 'lift', 'life', 'role', 'flags', 'hitPoints'],
  writes: [
    'hitPoints',
    'hurtAt',
    'hurtBy',
    'surprisedAt',
    'shooter',
    'shotAt',
    'boltHeading',
    'lookAt',
    'flags',
    'life',
    'meat',
    'lift',
    'posture',
    'climb',
    'pace',
    'action',
    'rule',
    'sneak',
    'target',
    'threat',
    'meal',
    'enemy',
    'quarry',
    'striking',
    'owner',
    'threatSeenAt',
    'fleeUntil',
    'roleUntil',
    'demandedOf',
    'tameness',
  ],
  range: () => 0,
  length: (world) => world.totals.wounds[0],
  subjectOf: (world, wound) => world.wounds.victim[wound],
  apply(world, wounds) {
    const { victim, subdues, isFatal } = world.wounds;
    const { hitPoints } = world.creatures;
    const subdued = new Set<Creature>();
    for (const wound of inOrder(world, wounds)) {
      const me = victim[wound];
      isFatal[wound] = 0;
      if (!isAlive(world, me)) continue;
      if (isHit(world, wound)) inflict(world, wound);
      if (isHit(world, wound) && hitPoints[me] > 0) {
        if (subdues[wound] === 1 && isWildAnimal(world, me)) subdued.add(me);
        continue;
      }
      isFatal[wound] = 1;
      die(world, me);
    }
    for (const me of subdued)
      if (hitPoints[me] <= scaled(wholeHitPoints(world, me), world.settings.subdueHealth))
        addRequest(world, RequestKind.Subdue, me);
  },
});

/** Serial. Reports the tick's hits, and counts its deaths. */
export function recordWounds(world: World): void {
  if (world.totals.wounds[0] === 0) return;
  const { victim, by, weapon, damage, cause, isFatal } = world.wounds;
  const wounds: number[] = [];
  for (let wound = 0; wound < world.totals.wounds[0]; wound++)
    if (world.events || isFatal[wound] === 1) wounds.push(wound);
  for (const wound of inOrder(world, wounds).filter((wound) => isHit(world, wound)))
    world.events?.push({
      kind: 'hit',
      ...eventAbout(world, victim[wound]),
      by: idOrNull(world, by[wound]),
      weapon: nameOfWeapon(weapon[wound]),
      damage: damage[wound] / POINT,
    });
  for (const wound of wounds)
    if (isFatal[wound] === 1) recordDeath(world, victim[wound], CAUSES[cause[wound]], by[wound]);
}
