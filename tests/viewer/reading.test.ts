import { expect, test } from 'vitest';
import type { EventMessage, SpeciesSummary } from '../../proto/messages.ts';
import { readBookmark, writeBookmark } from '../../viewer/net/address.ts';
import { EventLog } from '../../viewer/play/event-log.ts';
import { Notices } from '../../viewer/play/notices.ts';
import { TickMonitor } from '../../viewer/play/tick-monitor.ts';
import { populationsOf } from '../../viewer/play/world-stats.ts';
import type { Drawn } from '../../viewer/scene/creatures/finder.ts';
import { groupsOf } from '../../viewer/scene/overlays/groups.ts';
import { trendPoints } from '../../viewer/ui/sheets/trend.ts';

const SIZE = [1000, 1000];
const RUNNING = { paused: false, lockstep: false, speed: 1 };

test('a bookmark survives the address', () => {
  const bookmark = { at: [0, 250] as [number, number], feetPerPixel: 0.125, follow: 2 ** 40 };
  expect(readBookmark(writeBookmark(bookmark), SIZE)).toEqual({ ...bookmark, isValid: true });
});

test.each(['at=1', 'at=,', 'at=1,2,3', 'at=5,2000', 'zoom=0', 'zoom=Infinity', 'follow=1.5', 'colour=red'])(
  '#%s is left out',
  (part) => expect(readBookmark(`#${part}`, SIZE)).toEqual({ isValid: false }),
);

test('the tick monitor tells a healthy world from a slow, a silent and a paused one', () => {
  const pulseAt = (ticksPerSecond: number) => {
    const tickMonitor = new TickMonitor(15);
    for (let second = 0; second <= 10; second++) tickMonitor.record(second * ticksPerSecond, 1000 * second);
    return tickMonitor;
  };
  expect(pulseAt(15).describe(RUNNING, 10_500).words).toBe('Live');
  expect(pulseAt(15).describe({ ...RUNNING, speed: 2 }, 10_500).words).toBe('Behind: running at 50%');
  expect(pulseAt(15).describe(RUNNING, 15_000).words).toBe('Behind: waiting for the server');
  expect(pulseAt(0).describe({ ...RUNNING, paused: true, reason: 'disk-full' }, 99_000).words).toMatch('disk is full');
});

test('the blows of a fight and the death that ends it are one line, and an unseen culprit is not named', () => {
  const eventLog = new EventLog();
  const add = (event: object) =>
    eventLog.add({ tick: 0, creature: 1, by: 2, ...event } as EventMessage, (id) => [undefined, 'a bison', 'Ana'][id]);
  add({ kind: 'hit' });
  add({ kind: 'hit', creature: 2, by: null });
  add({ kind: 'died', species: 'bison' });
  add({ kind: 'died', creature: 7, by: null, species: 'dire-wolf', cause: 'starvation' });
  expect(eventLog.entries.map(({ text }) => text)).toEqual([
    'A dire wolf starved',
    'Ana killed a bison',
    'Ana was wounded',
  ]);
  add({ kind: 'hit' });
  add({ kind: 'hit', creature: 2, by: null });
  expect(eventLog.entries.map(({ kind }) => kind)).toEqual(['hit', 'died', 'died']);
  expect(eventLog.headline(0)?.text).toBe('A dire wolf starved');
});

test('a sparkline places uneven samples by their ticks', () => {
  expect(trendPoints([0, 900, 990, 1000], [5, 5, 9, 9]).map(([x]) => x)).toEqual([0, 90, 99, 100]);
});

test('news waits its turn, and a reply is shown at once', () => {
  const notices = new Notices();
  const shownAt = (now) => notices.show(now, 1).map(({ text }) => text);
  for (const text of ['Bo died.', 'Cai died.']) notices.announce(text, text, 'warning');
  notices.say('Link copied.');
  expect([0, 5000, 12_000, 14_000].map(shownAt)).toEqual([
    ['Bo died.', 'Link copied.'],
    ['Cai died.', 'Link copied.'],
    ['Cai died.'],
    [],
  ]);
});

test('populations list the living and the extinct, and not a species that is only named like a method', () => {
  const table = ['bison', 'dodo', 'constructor'].map((name) => ({ name }) as SpeciesSummary);
  const series = { dodo: { population: [2, 0], births: [], arrivals: [], deaths: {} } };
  expect(populationsOf(table, { bison: 3 }, series)).toEqual([
    { species: table[0], count: 3, trend: [] },
    { species: table[1], count: 0, trend: [2, 0] },
  ]);
});

test('a strung-out herd is one group, apart from a far herd and from the wolves among it', () => {
  const one = (species: string, x: number, action = 'stand') =>
    ({ species, role: 'wild', band: null, x, z: 0, action }) as Drawn;
  const herd = [0, 90, 180, 270].map((x) => one('bison', x, x === 0 ? 'flee' : 'stand'));
  const groups = groupsOf([one('bison', 900), one('dire-wolf', 100, 'hunt'), ...herd], 100);
  expect(groups.map(({ members, action }) => `${members.length} ${action}`)).toEqual(['4 flee', '1 stand', '1 hunt']);
});
