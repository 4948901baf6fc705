import type { Finding, Why } from '../../proto/answers.ts';
import { capitalised, inWords } from './words.ts';

export interface Rung {
  rule: string;
  title: string;
  /** `passed` held, but only to lead on to later lines. `unasked` lies below the winner. */
  state: 'failed' | 'passed' | 'won' | 'unasked';
  findings: Finding[];
}

const TITLES = new Map(
  Object.entries({
    surprised: 'Taken by surprise',
    exhausted: 'Exhausted',
    cornered: 'Cornered',
    recovering: 'Bumped into something',
    'under-fire': 'Under fire',
    'half-dead': 'Badly hurt, with a threat',
    'close-threat': 'A threat is close',
    leaving: 'Giving up',
    graze: 'Nothing better: graze',
    tired: 'Tired',
    carcass: 'Sees a carcass',
    prey: 'Sees prey',
    hunting: 'Searches for prey',
    hungry: 'Hungry',
    target: 'Someone is too near',
    post: 'Far from its post',
    threat: 'Sees danger',
    order: 'Has an order',
    idle: 'Nothing to do',
    still: 'Keeps still',
    leash: 'Beyond the leash',
    defend: 'Its owner is in danger',
    'talked-to': 'Being talked to',
    heel: 'Left behind',
    'home-near': 'Has a home nearby',
    home: 'Far from home',
    paid: 'Has been paid',
    demand: 'Has reached the lead',
    quarry: 'Knows of a quarry',
    activity: 'Has work to do',
    camp: 'In camp',
    captured: 'Is tied up',
    subdued: 'Is knocked out',
  }),
);

export const REFLEXES = [
  'surprised',
  'exhausted',
  'cornered',
  'recovering',
  'under-fire',
  'half-dead',
  'close-threat',
  'leaving',
];

/**
 * A brain stops at the line that wins, so the server cannot tell of those below it. These supply them, for display
 * alone, and a test holds them to the brains. `villager` is a neutral with a home nearby.
 */
export const LADDERS = new Map(
  Object.entries({
    predator: ['hungry', 'carcass', 'prey', 'tired', 'hunting', 'graze'],
    'stands-its-ground': ['target', 'tired', 'graze'],
    'keeps-its-distance': ['target', 'tired', 'graze'],
    guard: ['post', 'target', 'idle'],
    'band-member': ['camp', 'order', 'threat', 'activity', 'idle'],
    ally: ['camp', 'leash', 'order', 'defend', 'activity', 'talked-to', 'heel', 'idle'],
    villager: ['home-near', 'home', 'target', 'talked-to', 'tired', 'graze'],
    neutral: ['home-near', 'threat', 'carcass', 'hungry', 'prey', 'talked-to', 'tired', 'graze'],
    hostile: ['target', 'tired', 'graze'],
    thief: ['paid', 'demand', 'target', 'tired', 'graze'],
    tracker: ['target', 'quarry', 'idle'],
    captured: ['heel', 'captured'],
  }),
);

export const isReflex = (rule: string) => REFLEXES.includes(rule);

export function ladderOf({ lines, brain, rule: winner }: Why): Rung[] {
  const hasHome = lines.some(({ rule, holds }) => rule === 'home-near' && holds);
  const own = LADDERS.get(hasHome ? 'villager' : brain);
  const whole = own ? [...REFLEXES, ...own] : [];
  const below = whole.includes(winner) ? whole.slice(whole.indexOf(winner) + 1) : [];
  const seeksOut = ['hostile', 'thief', 'tracker'].includes(brain);
  const titleOf = (rule: string) =>
    rule === 'target' && seeksOut ? 'Sees a target' : (TITLES.get(rule) ?? capitalised(inWords(rule)));
  return [
    ...lines.map(
      ({ rule, holds, findings }, place): Rung => ({
        rule,
        title: titleOf(rule),
        findings,
        state: place === lines.length - 1 ? 'won' : holds ? 'passed' : 'failed',
      }),
    ),
    ...below.map((rule): Rung => ({ rule, title: titleOf(rule), state: 'unasked', findings: [] })),
  ];
}

/** A number without a limit names a creature. */
export function describeFinding(
  { what, value, limit, unit }: Finding,
  mention: (id: number) => string | undefined,
): string {
  const figure = (amount: number) =>
    (amount < 10 ? Math.round(amount * 10) / 10 : Math.round(amount)).toLocaleString('en');
  if (typeof value !== 'number') return `${what}: ${value === null ? 'none' : value ? 'yes' : 'no'}`;
  if (limit === undefined) return `${what}: ${mention(value) ?? 'out of view'}`;
  return `${what}: ${figure(value)}${unit ? ` ${unit}` : ''} (limit ${figure(limit)})`;
}
