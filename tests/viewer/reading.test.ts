import { expect, test } from 'vitest';
import type { Why } from '../../proto/answers.ts';
import type { EventMessage } from '../../proto/messages.ts';
import { readBookmark, writeBookmark } from '../../viewer/net/address.ts';
import { Chronicle } from '../../viewer/play/chronicle.ts';
import { describeFinding, LADDERS, ladderOf } from '../../viewer/play/ladder.ts';
import { Pulse } from '../../viewer/play/pulse.ts';
import type { Drawn } from '../../viewer/scene/creatures/finder.ts';
import { groupsOf } from '../../viewer/scene/marks/groups.ts';
import { RULE_NAMES } from '../../workers/sim/world/words.ts';

const SIZE = [1000, 1000];
const RUNNING = { paused: false, lockstep: false, speed: 1 };

test('a bookmark survives the address', () => {
  const bookmark = { at: [0, 250] as [number, number], feetPerPixel: 0.125, follow: 2 ** 40 };
  expect(readBookmark(writeBookmark(bookmark), SIZE)).toEqual({ ...bookmark, isSound: true });
});

test.each(['at=1', 'at=,', 'at=1,2,3', 'at=5,2000', 'zoom=0', 'zoom=Infinity', 'follow=1.5', 'colour=red'])(
  '#%s is left out',
  (part) => expect(readBookmark(`#${part}`, SIZE)).toEqual({ isSound: false }),
);

test('the pulse tells a sound world from a slow, a silent and a paused one', () => {
  const pulseAt = (ticksPerSecond: number) => {
    const pulse = new Pulse(15);
    for (let second = 0; second <= 10; second++) pulse.beat(second * ticksPerSecond, 1000 * second);
    return pulse;
  };
  expect(pulseAt(15).describe(RUNNING, 10_500).words).toBe('Live');
  expect(pulseAt(15).describe({ ...RUNNING, speed: 2 }, 10_500).words).toBe('Behind: running at 50%');
  expect(pulseAt(15).describe(RUNNING, 15_000).words).toBe('Behind: waiting for the server');
  expect(pulseAt(0).describe({ ...RUNNING, paused: true, reason: 'disk-full' }, 99_000).words).toMatch('disk is full');
});

test('the blows of a fight and the death that ends it are one line, and an unseen culprit is not named', () => {
  const chronicle = new Chronicle();
  const add = (event: object) =>
    chronicle.add({ creature: 1, by: 2, ...event } as EventMessage, (id) => [undefined, 'a bison', 'Ana'][id]);
  add({ kind: 'hit' });
  add({ kind: 'hit', creature: 2, by: null });
  add({ kind: 'died', species: 'bison' });
  add({ kind: 'died', creature: 7, by: null, species: 'dire-wolf', cause: 'starvation' });
  expect(chronicle.entries.map(({ text }) => text)).toEqual([
    'A dire wolf starved',
    'Ana was wounded',
    'Ana killed a bison',
  ]);
});

test('a ladder shows the lines that were asked, the winner, and the rest of the brain', () => {
  const lines = [
    { rule: 'close-threat', holds: false, findings: [] },
    { rule: 'hungry', holds: true, findings: [] },
    { rule: 'prey', holds: true, findings: [{ what: 'distance', value: 131.8, limit: 20, unit: 'ft' }] },
  ];
  const ladder = ladderOf({ brain: 'predator', rule: 'prey', lines } as Why);
  expect(ladder.map(({ rule, state }) => `${rule} ${state}`).join()).toBe(
    'close-threat failed,hungry passed,prey won,tired unasked,hunting unasked,graze unasked',
  );
  expect(describeFinding(ladder[2].findings[0], String)).toBe('distance: 132 ft (limit 20)');
  expect(RULE_NAMES).toEqual(expect.arrayContaining([...LADDERS.values()].flat()));
});

test('a strung-out herd is one group, apart from a far herd and from the wolves among it', () => {
  const one = (species: string, x: number, action = 'stand') =>
    ({ species, role: 'wild', band: null, x, z: 0, action }) as Drawn;
  const herd = [0, 90, 180, 270].map((x) => one('bison', x, x === 0 ? 'flee' : 'stand'));
  const groups = groupsOf([one('bison', 900), one('dire-wolf', 100, 'hunt'), ...herd], 100);
  expect(groups.map(({ members, action }) => `${members.length} ${action}`)).toEqual(['4 flee', '1 stand', '1 hunt']);
});
