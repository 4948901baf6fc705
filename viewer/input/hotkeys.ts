import type { Session } from '../play/session.ts';
import { questionOf } from '../prompts/questions.ts';
import type { Viewer } from '../viewer.ts';
import { isForBrowser } from './camera-keys.ts';
import { commandsFor } from './commands.ts';

const SIGHT_PIXELS = 8;
const REPEATING_KEYS = ['.', ','];

/** Enter and Space on a button are that button's. */
function handleMapKey(key: string, { menu, camera, scene, notices }: Session): boolean {
  if ((key !== 'Enter' && key !== ' ') || document.activeElement?.tagName === 'BUTTON') return false;
  const { x, z } = camera.aim;
  if (key === 'Enter' && menu.command.needs === 'creature-or-closest') menu.finish();
  else if (!menu.point(x, z, scene.find.under(x, z, SIGHT_PIXELS)))
    notices.say('Nobody is under the sight. Move the map, or press Enter for the closest.');
  return true;
}

function handleMenuKey({ key }: KeyboardEvent, session: Session): boolean {
  const { menu } = session;
  const choice = menu.choices.find((one) => one.key === key.toLowerCase());
  if (choice) choice.choose();
  else if (key === 'Escape') menu.toggle();
  else if (key === 'Backspace') menu.back();
  else if (menu.step === 'order' && key.toLowerCase() === 'h') menu.onSignal = !menu.onSignal;
  else return menu.step === 'map' ? handleMapKey(key, session) : /^[a-np-z0-9]$/i.test(key);
  return true;
}

function handleKey(event: KeyboardEvent, session: Session, viewer: Viewer): boolean {
  if (session.menu.step !== 'closed' && handleMenuKey(event, session)) return true;
  const isPressed = ({ key }: { key?: string }) => key === event.key.toLowerCase();
  const answer = questionOf(session)?.answers.find(isPressed);
  const command = commandsFor(session, viewer).find(isPressed);
  const digit = /^Digit(\d)$/.exec(event.code)?.[1];
  const member = digit && session.band.members[(Number(digit) + 9) % 10];
  if (answer) answer.choose();
  else if (command) command.run(session, viewer);
  else if (member && event.shiftKey) session.band.toggle(member.creature);
  else if (member) viewer.pick(member.creature);
  else if (event.key !== 'Escape') return false;
  else if (session.sender.unconfirmed) session.sender.answerOdds(false);
  else if (viewer.sheet) viewer.toggleSheet(viewer.sheet);
  else if (session.inspection.isOpen) viewer.pick(undefined);
  else {
    viewer.stopFollowing();
    session.band.select([]);
  }
  return true;
}

export function listenForHotkeys(viewer: Viewer): void {
  addEventListener('keydown', (event) => {
    if (!viewer.session || isForBrowser(event) || (event.repeat && !REPEATING_KEYS.includes(event.key))) return;
    if (handleKey(event, viewer.session, viewer)) event.preventDefault();
  });
}
