import { countDownBlock } from '../../engine/jobs/vectors.ts';
import { TICKS_PER_SECOND } from '../../engine/math/units.ts';
import { NOBODY } from '../../engine/tables/table.ts';
import { isOnItsBeat, ticksToBeat } from '../life/calendar.ts';
import { hasFlag, isAlive } from '../perception/sides.ts';
import { ticksOfSameWatch } from '../perception/watching.ts';
import { wakeToMove } from '../state/due.ts';
import { defineRowPhase } from '../state/phase.ts';
import { Flag } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';
import { MAX_SIDESTEP } from './actions/skirmish.ts';
import { mayHoldCourse } from './actions/stroll.ts';
import { NOT_STEADY, steadiness } from './steady.ts';
import { think } from './think.ts';

/** Runs the ladder of each living creature that is due. */
export const decide = defineRowPhase({
  name: 'decide',
  reads: [
    'x',
    'z',
    'lift',
    'posture',
    'heading',
    'pace',
    'life',
    'role',
    'hitPoints',
    'sneak',
    'threat',
    'owner',
    'ownerRole',
  ],
  writes: [
    'action',
    'rule',
    'aim',
    'gait',
    'span',
    'matchedPace',
    'weapon',
    'quarry',
    'flags',
    'fleeUntil',
    'fleeRule',
    'grazePhase',
    'grazeUntil',
    'stayHomeUntil',
    'goalX',
    'goalZ',
    'overlappedAt',
    'orders',
    'routes',
  ],
  range: ({ contact, body, settings }) =>
    Math.max(contact + Math.max(settings.strengthRange, MAX_SIDESTEP + body), 2 * settings.gatherRange),
  due: 'thinkIn',
  skipBlock: ({ creatures }, first) => countDownBlock(creatures.thinkIn, first),
  only: isAlive,
  each: decideAndSchedule,
});

const WATCH_RETRY = 5;

/** All of its intent that moving goes by, folded into two numbers. */
function courseKeyOf(world: World, me: Creature): number {
  const { aim, span } = world.creatures;
  // A walker that coasts looks no farther ahead than this, however far off its goal is.
  const horizon = world.settings.avoidRange + world.totals.calmStep[0] * (world.settings.avoidTime + 1);
  return aim[me] | ((hasFlag(world, me, Flag.Flies) ? span[me] : Math.min(span[me], horizon)) << 16);
}

function mannerKeyOf({ creatures }: World, me: Creature): number {
  return creatures.gait[me] | (creatures.action[me] << 8) | (creatures.matchedPace[me] << 16);
}

function decideAndSchedule(world: World, me: Creature): void {
  const { quarry, lookAt, thinkIn } = world.creatures;
  const course = courseKeyOf(world, me);
  const manner = mannerKeyOf(world, me);
  think(world, me);
  if (courseKeyOf(world, me) !== course || mannerKeyOf(world, me) !== manner || quarry[me] !== NOBODY)
    wakeToMove(world, me);
  if (steadiness.margin === NOT_STEADY || !mayHoldCourse(world, me)) return;
  const toNextBeat = isOnItsBeat(world, me) ? TICKS_PER_SECOND : ticksToBeat(world, me);
  const ticks = Math.max(0, Math.min(toNextBeat, lookAt[me] - world.tick) - 1);
  if (!hasFlag(world, me, Flag.Holds)) thinkIn[me] = ticks;
  // A line of sight that has no room now is unlikely to have any on the next tick.
  else if (toNextBeat % WATCH_RETRY === 0) thinkIn[me] = ticksOfSameWatch(world, me, ticks, steadiness.margin);
}
