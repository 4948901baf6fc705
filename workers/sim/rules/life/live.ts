import { FOOT, scaled, WHOLE } from '../../engine/math/units.ts';
import { NOBODY, NONE } from '../../engine/tables/table.ts';
import { addWound, DiesOf } from '../combat/wounds.ts';
import { requestSplit } from '../herds/changes.ts';
import { herdLimitOf } from '../herds/herds.ts';
import { canReachHerd, crowdingOf, distanceToHerd, findHerdToJoin } from '../herds/kin.ts';
import { forages, huntsForItself, isSettled, traitsOf } from '../perception/sides.ts';
import { crowdingForRole, wayToTakeUp } from '../population/people.ts';
import { defineListPhase } from '../state/phase.ts';
import { addRequest, RequestKind } from '../state/requests.ts';
import { Purpose, roll } from '../state/roll.ts';
import { Posture, Role } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';
import { ageOf, grownAgeOf, isYoung, lifespanOf, setYoung } from './age.ts';
import { requestBirth } from './birth.ts';
import { isWarmHalf, lifeTicks, ticksOfYears, yearOf } from './calendar.ts';

/** Updates age, hunger, breeding and herds, for the few whose turn it is. */
export const live = defineListPhase({
  name: 'live',
  reads: ['x', 'z'],
  writes: ['flags', 'hitPoints', 'hunger'],
  range: ({ contact, body }) => Math.max(contact, 2 * body + FOOT),
  perJob: 64,
  length: (world) => world.totals.due[0],
  at: (world, place) => world.lists.due[place],
  each: updateLife,
});

/** Only those that go in herds live a wild life: a band's side, captives and trackers neither age nor starve. */
function updateLife(world: World, me: Creature): void {
  const { herd, species, hunger } = world.creatures;
  const { hungryAfter, starvesAfter } = world.species;
  const age = ageOf(world, me);
  if (isYoung(world, me) && age >= grownAgeOf(world, species[me])) setYoung(world, me, false);
  if (herd[me] === NONE || traitsOf(world, me).isStill) return;
  if (forages(world, me) && !isYoung(world, me)) digest(world, me);
  if (world.herds.leader[herd[me]] === me) leadHerd(world, me);
  else if (isLost(world, me)) addRequest(world, RequestKind.Stray, me);

  if (age >= lifespanOf(world, me)) addWound(world, me, DiesOf.Age);
  else if (hunger[me] >= hungryAfter[species[me]] + starvesAfter[species[me]]) addWound(world, me, DiesOf.Starvation);
  else if (wayToTakeUp(world, me) !== NONE) addRequest(world, RequestKind.ChangeWay, me);
  else if (isReadyToBreed(world, me) && conceives(world, me)) requestBirth(world, me);
}

/** What forage does for its hunger. One that also hunts still gets hungry for meat, and forage only keeps it alive. */
function digest(world: World, me: Creature): void {
  const { hunger, herd, species } = world.creatures;
  const { subsistence } = world.settings;
  const period = lifeTicks(world);
  const fed = world.herds.fed[herd[me]];
  const relief = ((period * fed) / subsistence) | 0;
  if (!huntsForItself(world, me)) hunger[me] = Math.max(0, hunger[me] + period - relief);
  else hunger[me] = Math.max(Math.min(hunger[me], world.species.hungryAfter[species[me]]), hunger[me] - relief);
}

function leadHerd(world: World, me: Creature): void {
  const { herd, species } = world.creatures;
  const size = world.herds.size[herd[me]];
  if (forages(world, me)) addRequest(world, RequestKind.Graze, me);
  if (isSettled(world, me)) return;
  if (size > herdLimitOf(world, species[me])) requestSplit(world, me);
  else if (size < world.species.herdMin[species[me]] && world.creatures.role[me] !== Role.Thief) {
    const other = findHerdToJoin(world, me);
    if (other !== NOBODY) addRequest(world, RequestKind.Merge, me, other);
  }
}

/** Cut off by water, a cliff or a wall, or driven farther off than it would go to join another herd. */
function isLost(world: World, me: Creature): boolean {
  const { lostRange, joinRange } = world.settings;
  const herd = world.creatures.herd[me];
  const beyond = distanceToHerd(world, me, herd) - world.herds.range[herd];
  if (beyond <= lostRange || isSettled(world, me)) return false;
  return beyond > lostRange + joinRange || !canReachHerd(world, me, herd);
}

function isReadyToBreed(world: World, me: Creature): boolean {
  const { species, threat, herd, posture } = world.creatures;
  const firstAge = grownAgeOf(world, species[me]) + ticksOfYears(world, world.settings.firstBirth);
  if (!isWarmHalf(world) || ageOf(world, me) < firstAge || threat[me] !== NOBODY || posture[me] === Posture.UpTree)
    return false;
  return !isSettled(world, me) || world.herds.size[herd[me]] < world.species.herdMax[species[me]];
}

/** How well it is eating, in thousandths of what breeding at the full rate takes. */
function nourishmentOf(world: World, me: Creature): number {
  const { hunger, species, herd } = world.creatures;
  const { subsistence } = world.settings;
  const famished = Math.max(0, hunger[me] - world.species.hungryAfter[species[me]]);
  const health = Math.max(0, WHOLE - (((2 * WHOLE * famished) / world.species.starvesAfter[species[me]]) | 0));
  if (!forages(world, me)) return health;
  return ((health * Math.max(0, world.herds.fed[herd[me]] - subsistence)) / (WHOLE - subsistence)) | 0;
}

/** A year's young come in its warm half. The count of its kin is expensive, so it is made last. */
function conceives(world: World, me: Creature): boolean {
  const births = scaled(world.species.births[world.creatures.species[me]], nourishmentOf(world, me));
  const chance = (2 * births * lifeTicks(world) * WHOLE) / yearOf(world);
  const luck = roll(world, me, Purpose.Breed, WHOLE * WHOLE);
  if (luck >= chance) return false;
  return luck * WHOLE < chance * (WHOLE - crowdingForRole(world, world.creatures.herd[me], crowdingOf(world, me)));
}
