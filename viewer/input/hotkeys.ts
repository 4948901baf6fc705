import type { Session } from '../play/session.ts';
import type { Viewer } from '../viewer.ts';
import { isBrowserShortcut } from './camera-keys.ts';

export interface Hotkey {
  key: string;
  does: string;
  group: 'Watching' | 'Commanding' | 'Hosting';
  run(session: Session, viewer: Viewer): unknown;
}

const inGroup = (group: Hotkey['group'], keys: [string, string, Hotkey['run']][]): Hotkey[] =>
  keys.map(([key, does, run]) => ({ key, does, group, run }));

/** The help lists these, so it cannot fall out of date. */
export const HOTKEYS = [
  ...inGroup('Watching', [
    ['n', 'Next hunt or fight', ({ tour }) => tour.showNext()],
    ['t', 'Tour hunts and fights', ({ tour }) => tour.toggle()],
    ['i', 'Inspect the next creature on screen', (_, viewer) => viewer.pickNext()],
    ['f', 'Follow the inspected creature', ({ inspection }) => inspection.toggleFollowing()],
    ['m', 'Whole world', ({ camera }) => camera.showWorld()],
    ['h', 'Populations and load', (_, viewer) => viewer.toggleSheet('statistics')],
    ['l', 'Legend', (_, viewer) => viewer.toggleSheet('legend')],
    [
      'j',
      'Captions on or off',
      (_, { overlays }) => Object.assign(overlays, { showsCaptions: !overlays.showsCaptions }),
    ],
    ['u', 'Sound on or off', (_, viewer) => viewer.sounds.toggle()],
    ['k', 'Copy a link to this view', (session, viewer) => viewer.address.copy(session)],
    ['?', 'These keys', (_, viewer) => viewer.toggleSheet('help')],
  ]),
  ...inGroup('Commanding', [
    ['o', 'Orders', ({ menu }) => menu.toggle()],
    ['b', 'Back to your band', (_, viewer) => viewer.showBand()],
    ['e', 'Everyone: select nobody', ({ band }) => band.select([])],
    ['c', 'Sneak, or stop sneaking', ({ sender }) => sender.toggleSneaking()],
    ['x', 'Attack the marked or closest', ({ sender }) => sender.give({ do: 'attack' })],
    ['r', 'Run away', ({ sender }) => sender.give({ do: 'run-away' })],
    ['z', 'As you were', ({ sender }) => sender.give({ do: 'as-you-were' })],
    ['g', 'Give the signal', ({ sender }) => sender.signal()],
    ['q', 'Make the selected the lead', ({ sender }) => sender.give({ do: 'lead' })],
  ]),
  ...inGroup('Hosting', [
    ['p', 'Pause or resume', ({ clock }) => clock.togglePause()],
    ['.', 'Step a tick', ({ clock }) => clock.step()],
    [',', 'Step back, in a replay', ({ clock, welcome }) => welcome.replay && clock.stepBack()],
    ['[', 'Slower', ({ clock }) => clock.shiftSpeed(-1)],
    [']', 'Faster', ({ clock }) => clock.shiftSpeed(1)],
    [
      'v',
      'Map squares and their estimated cost',
      ({ stats }) => Object.assign(stats, { showsSquares: !stats.showsSquares }),
    ],
  ]),
];

export function mayUse(group: Hotkey['group'], { sender, clock }: Session): boolean {
  return group === 'Watching' || (group === 'Commanding' ? sender.canCommand : clock.isAllowed);
}

function handleMenuKey({ key }: KeyboardEvent, { menu, camera, scene }: Session): boolean {
  const choice = menu.choices.find((one) => one.key === key.toLowerCase());
  if (choice) choice.choose();
  else if (key === 'Escape') menu.toggle();
  else if (key === 'Backspace') menu.back();
  else if (menu.step === 'order' && key.toLowerCase() === 'h') menu.onSignal = !menu.onSignal;
  else if (menu.step === 'map' && key === 'Enter' && document.activeElement?.tagName !== 'BUTTON') {
    const { x, z } = camera.aim;
    if (!menu.point(x, z, scene.find.under(x, z, 8))) menu.finish();
  } else return menu.step !== 'map' && /^[a-np-z0-9]$/i.test(key);
  return true;
}

function handleKey(event: KeyboardEvent, session: Session, viewer: Viewer): boolean {
  if (session.menu.step !== 'closed' && handleMenuKey(event, session)) return true;
  const digit = /^Digit(\d)$/.exec(event.code)?.[1];
  const hotkey = HOTKEYS.find(({ key, group }) => key === event.key.toLowerCase() && mayUse(group, session));
  const member = digit && session.band.members[(Number(digit) + 9) % 10];
  if (hotkey) void hotkey.run(session, viewer);
  else if (member && event.shiftKey) session.band.toggle(member.creature);
  else if (member) viewer.pick(member.creature);
  else if (event.key !== 'Escape') return false;
  else if (viewer.sheet) viewer.toggleSheet(viewer.sheet);
  else viewer.pick(undefined);
  return true;
}

export function listenForHotkeys(viewer: Viewer): void {
  addEventListener('keydown', (event) => {
    if (!viewer.session || isBrowserShortcut(event) || (event.repeat && event.key !== '.')) return;
    if (handleKey(event, viewer.session, viewer)) event.preventDefault();
  });
}
