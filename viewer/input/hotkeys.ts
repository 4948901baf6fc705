import type { Visit } from '../play/visit.ts';
import type { Viewer } from '../viewer.ts';
import { isBrowserShortcut } from './camera-keys.ts';

export interface Hotkey {
  key: string;
  does: string;
  group: 'Watching' | 'Commanding' | 'Hosting';
  run(visit: Visit, viewer: Viewer): unknown;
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
    ['h', 'Populations and load', (_, viewer) => viewer.toggleSheet('figures')],
    ['l', 'Legend', (_, viewer) => viewer.toggleSheet('legend')],
    ['j', 'Captions on or off', (_, { marks }) => Object.assign(marks, { showsCaptions: !marks.showsCaptions })],
    ['u', 'Sound on or off', (_, viewer) => viewer.sounds.toggle()],
    ['k', 'Copy a link to this view', (_, viewer) => viewer.address.copy()],
    ['?', 'These keys', (_, viewer) => viewer.toggleSheet('help')],
  ]),
  ...inGroup('Commanding', [
    ['o', 'Orders', ({ menu }) => menu.toggle()],
    ['b', 'Back to your band', (_, viewer) => viewer.showBand()],
    ['e', 'Everyone: select nobody', ({ band }) => band.select([])],
    ['c', 'Sneak, or stop sneaking', ({ commander }) => commander.toggleSneaking()],
    ['x', 'Attack the marked or closest', ({ commander }) => commander.give({ do: 'attack' })],
    ['r', 'Run away', ({ commander }) => commander.give({ do: 'run-away' })],
    ['z', 'As you were', ({ commander }) => commander.give({ do: 'as-you-were' })],
    ['g', 'Give the signal', ({ commander }) => commander.signal()],
    ['q', 'Make the selected the lead', ({ commander }) => commander.give({ do: 'lead' })],
  ]),
  ...inGroup('Hosting', [
    ['p', 'Pause or resume', ({ clockwork }) => clockwork.togglePause()],
    ['.', 'Step a tick', ({ clockwork }) => clockwork.step()],
    [',', 'Step back, in a replay', ({ clockwork, welcome }) => welcome.replay && clockwork.stepBack()],
    ['[', 'Slower', ({ clockwork }) => clockwork.shiftSpeed(-1)],
    [']', 'Faster', ({ clockwork }) => clockwork.shiftSpeed(1)],
    [
      'v',
      'Map squares and their estimated cost',
      ({ almanac }) => Object.assign(almanac, { showsSquares: !almanac.showsSquares }),
    ],
  ]),
];

export function mayUse(group: Hotkey['group'], { commander, clockwork }: Visit): boolean {
  return group === 'Watching' || (group === 'Commanding' ? commander.canCommand : clockwork.isAllowed);
}

function workMenu({ key }: KeyboardEvent, { menu, camera, scene }: Visit): boolean {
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

function work(event: KeyboardEvent, visit: Visit, viewer: Viewer): boolean {
  if (visit.menu.step !== 'closed' && workMenu(event, visit)) return true;
  const digit = /^Digit(\d)$/.exec(event.code)?.[1];
  const hotkey = HOTKEYS.find(({ key, group }) => key === event.key.toLowerCase() && mayUse(group, visit));
  const member = digit && visit.band.members[(Number(digit) + 9) % 10];
  if (hotkey) void hotkey.run(visit, viewer);
  else if (member && event.shiftKey) visit.band.toggle(member.creature);
  else if (member) viewer.pick(member.creature);
  else if (event.key !== 'Escape') return false;
  else if (viewer.sheet) viewer.toggleSheet(viewer.sheet);
  else viewer.pick(undefined);
  return true;
}

export function listenForHotkeys(viewer: Viewer): void {
  addEventListener('keydown', (event) => {
    if (!viewer.visit || isBrowserShortcut(event) || (event.repeat && event.key !== '.')) return;
    if (work(event, viewer.visit, viewer)) event.preventDefault();
  });
}
