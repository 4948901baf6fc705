import { hasFlag, isAlive } from '../perception/sides.ts';
import { defineRowPhase } from '../state/phase.ts';
import { Flag } from '../state/tables/codes.ts';
import { MAX_SIDESTEP } from './actions/skirmish.ts';
import { think } from './think.ts';

/** Runs every living creature's ladder. */
export const decide = defineRowPhase({
  name: 'decide',
  reads: ['x', 'z', 'lift', 'posture', 'heading', 'pace', 'life', 'role', 'hitPoints', 'sneak', 'threat'],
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
    'goalX',
    'goalZ',
    'overlappedAt',
    'orders',
    'routes',
  ],
  range: ({ contact, body, settings }) =>
    Math.max(contact + Math.max(settings.strengthRange, MAX_SIDESTEP + body), 2 * settings.gatherRange),
  scans: [
    'herds.leader',
    'herds.range',
    'herds.onTheMove',
    'x',
    'z',
    'fleeUntil',
    'target',
    'grazeUntil',
    'grazePhase',
    'goalX',
    'goalZ',
    'quarry',
    'aim',
    'span',
    'heading',
    'pace',
  ],
  // The wild brains and the ways of grazing come first in their lists, so two bits of each tell most cases apart.
  cases: [
    { when: (world, me) => hasFlag(world, me, Flag.Holds) },
    { when: ({ creatures }, me) => (creatures.brain[me] & 2) !== 0 },
    { when: ({ creatures }, me) => (creatures.brain[me] & 1) !== 0 },
    { when: ({ creatures }, me) => (creatures.action[me] & 2) !== 0 },
    { when: ({ creatures }, me) => (creatures.action[me] & 1) !== 0 },
  ],
  only: isAlive,
  each: think,
});
