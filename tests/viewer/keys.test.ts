import { expect, test, vi } from 'vitest';
import { CameraKeys } from '../../viewer/input/camera-keys.ts';
import { COMMANDS } from '../../viewer/input/commands.ts';
import type { Camera } from '../../viewer/scene/camera.ts';

function makeKeyboard() {
  const page = new EventTarget();
  vi.stubGlobal('addEventListener', page.addEventListener.bind(page));
  const nudge = vi.fn();
  const keys = new CameraKeys({ nudge } as unknown as Camera);
  /** Returns the way that the camera then moves, right and down. */
  return (type: string, key: string, code: string) => {
    page.dispatchEvent(Object.assign(new Event(type), { key, code }));
    nudge.mockClear();
    keys.advance(10);
    return nudge.mock.lastCall?.slice(0, 2).map(Math.sign);
  };
}

test('W pans wherever the layout puts it, and stops when let go with Shift down', () => {
  const send = makeKeyboard();
  expect(send('keydown', 'w', 'KeyZ')).toEqual([0, -1]);
  expect(send('keyup', 'W', 'KeyZ')).toBeUndefined();
});

test('no hotkey also pans, even in the place of W', () => {
  const send = makeKeyboard();
  expect(COMMANDS.filter(({ key }) => key && send('keydown', key, 'KeyW'))).toEqual([]);
});

test('no two commands share a key or an icon', () => {
  const taken = COMMANDS.flatMap(({ key, icon }) => [key, icon].filter(Boolean));
  expect([...new Set(taken)]).toEqual(taken);
});
