/** Serial. Counts the work that each activity has had, and brings about what it is for. */

import { FAR, POINT, TICKS_PER_SECOND } from '../../engine/math/units.ts';
import { NOBODY, NONE } from '../../engine/tables/table.ts';
import { floorUnder } from '../../engine/terrain/walls.ts';
import { removeCarcass } from '../combat/death.ts';
import { isAtWork } from '../decisions/actions/work.ts';
import { wholeHitPoints } from '../life/age.ts';
import { isLeftAlone, isWildAnimal } from '../perception/sides.ts';
import { changeRole } from '../population/roles.ts';
import { Action, Flag, Gait, Life, Posture, Role, Rule } from '../state/codes.ts';
import type { Creature } from '../state/creatures.ts';
import { happeningTo } from '../state/events.ts';
import { sideOf } from '../state/lookup.ts';
import { isActivity, Outcome, Task } from '../state/order-codes.ts';
import type { World } from '../state/world.ts';
import { nameOfBand } from './bands.ts';
import { endOrder } from './order-status.ts';

export function isFitSubject(world: World, me: Creature, task: Task, subject: Creature): boolean {
  const { life, role, owner, band } = world.creatures;
  if (task === Task.Butcher) return life[subject] === Life.Carcass;
  if (life[subject] !== Life.Alive || subject === me) return false;
  // A captive that is staked, or led by one of its own band.
  const isAtHand = role[subject] === Role.Captured && (owner[subject] === NOBODY || band[owner[subject]] === band[me]);
  switch (task) {
    case Task.Talk:
      return role[subject] === Role.Neutral || (band[subject] === band[me] && role[subject] !== Role.Member);
    case Task.Hire:
    case Task.Recruit:
      return role[subject] === Role.Neutral || (role[subject] === Role.Warrior && band[subject] === band[me]);
    case Task.Subdue:
      return isWildAnimal(world, subject);
    case Task.Capture:
      return role[subject] === Role.Subdued || isAtHand;
    case Task.Feed:
      return isAtHand;
    case Task.Follow:
      return band[subject] === band[me];
    default:
      return (
        band[subject] !== band[me] &&
        !isLeftAlone(world, subject) &&
        (band[subject] === NONE || world.plan.bandRules.pvp)
      );
  }
}

/** In hundredths. */
export function priceOf(world: World, task: Task): number {
  const { hirePrice, recruitPrice, feedMeat } = world.settings;
  return (
    POINT * (task === Task.Hire ? hirePrice : task === Task.Recruit ? recruitPrice : task === Task.Feed ? feedMeat : 0)
  );
}

function durationOf(world: World, task: Task): number {
  const { butcherTime, climbTime, captureTime, feedTime, talkTime } = world.settings;
  const durations: Partial<Record<Task, number>> = {
    [Task.Butcher]: butcherTime,
    [Task.Climb]: climbTime,
    [Task.Capture]: captureTime,
    [Task.Feed]: feedTime,
  };
  return durations[task] ?? talkTime;
}

/** Allies and captives go with a member, whoever won them over. */
function ownerFor(world: World, me: Creature): Creature {
  return world.creatures.role[me] === Role.Member ? me : world.creatures.owner[me];
}

function hasRoomForAlly(world: World, band: number): boolean {
  return (
    sideOf(world, band).filter((other) => world.creatures.role[other] !== Role.Member).length < world.settings.maxAllies
  );
}

function enlist(world: World, me: Creature, task: Task, subject: Creature): void {
  const { role, roleUntil, band } = world.creatures;
  if (task === Task.Hire && role[subject] === Role.Warrior) roleUntil[subject] += world.settings.hireTime;
  else changeRole(world, subject, task === Task.Hire ? Role.Warrior : Role.Companion, band[me], ownerFor(world, me));
}

function feed(world: World, me: Creature, captive: Creature): Outcome {
  const { tameness, band, id } = world.creatures;
  if (++tameness[captive] < world.settings.tameMeals) return Outcome.None;
  changeRole(world, captive, Role.Pet, band[me], ownerFor(world, me));
  world.events?.push({ kind: 'tamed', ...happeningTo(world, captive), by: id[me], band: nameOfBand(world, band[me]) });
  return Outcome.Finished;
}

/** One spell of work is done. Feeding goes on, meal by meal, until the captive is tame. */
function bearFruit(world: World, me: Creature, task: Task, subject: Creature): Outcome {
  const { creatures, bands } = world;
  const band = creatures.band[me];
  const price = priceOf(world, task);
  if (bands.meat[band] < price) return Outcome.NoMeat;
  const winsAlly = task === Task.Hire || task === Task.Recruit || task === Task.Feed;
  if (winsAlly && creatures.band[subject] !== band && !hasRoomForAlly(world, band)) return Outcome.NoRoom;
  bands.meat[band] -= price;
  if (task === Task.Feed) return feed(world, me, subject);
  if (winsAlly) enlist(world, me, task, subject);
  else if (task === Task.Butcher) {
    bands.meat[band] = Math.min(FAR, bands.meat[band] + creatures.meat[subject]);
    removeCarcass(world, subject);
  } else if (task === Task.Capture && creatures.role[subject] === Role.Subdued)
    changeRole(world, subject, Role.Captured, NONE, ownerFor(world, me));
  else if (task === Task.Capture) {
    creatures.owner[subject] = ownerFor(world, me);
    creatures.flags[subject] |= Flag.Holds;
  }
  return Outcome.Finished;
}

/** It may have climbed from the top of a wall, even one that is higher than the perch. */
function setPerched(world: World, me: Creature, isUp: boolean): void {
  const { posture, lift, x, z } = world.creatures;
  posture[me] = isUp ? Posture.UpTree : Posture.OnFoot;
  lift[me] = isUp
    ? Math.max(lift[me], world.settings.perchHeight)
    : floorUnder(world.terrain.walls, x[me], z[me], 0, lift[me]);
}

export function tendActivity(world: World, entry: number): void {
  const { orders, creatures } = world;
  const me = orders.creature[entry];
  const task: Task = orders.task[entry];
  const isUp = creatures.posture[me] === Posture.UpTree;
  if (isUp && (task !== Task.Climb || creatures.gait[me] !== Gait.Stand)) setPerched(world, me, false);
  const isWorking = creatures.rule[me] === Rule.Activity && creatures.gait[me] === Gait.Stand && task !== Task.Subdue;
  if (!isActivity(task) || !isWorking || isUp || orders.outcome[entry] !== Outcome.None || !isAtWork(world, me)) return;

  if (task === Task.Shelter) {
    if (creatures.hitPoints[me] === wholeHitPoints(world, me)) orders.outcome[entry] = Outcome.Finished;
    return;
  }
  if (creatures.action[me] === Action.Talk) creatures.talkUntil[orders.subject[entry]] = world.tick + TICKS_PER_SECOND;
  if (++orders.worked[entry] < durationOf(world, task)) return;
  orders.worked[entry] = 0;
  if (task !== Task.Climb) orders.outcome[entry] = bearFruit(world, me, task, orders.subject[entry]);
  else {
    // Like a goto, it is done on getting there, and then holds.
    setPerched(world, me, true);
    endOrder(world, entry, 'done', 'finished');
  }
}
