import type { Session } from '../play/session.ts';
import type { Viewer } from '../viewer.ts';
import { firstHunt } from './first-hunt.ts';
import type { Prompt } from './prompt.ts';

type Card = (session: Session, viewer: Viewer) => Prompt | undefined;

const announcement: Card = (_, viewer) => {
  if (viewer.announcement === undefined) return undefined;
  const close = { label: 'Got it', choose: () => Object.assign(viewer, { announcement: undefined }) };
  return { name: 'Announcement', title: 'From the host', text: viewer.announcement, answers: [close] };
};

const intro: Card = ({ welcome, canRunClock }, { introductions, clock }) => {
  if (!welcome.intro || !introductions.showsIntro) return undefined;
  const close = { label: 'Got it', choose: () => Object.assign(introductions, { showsIntro: false }) };
  const again = { label: 'Play from the start', isPrimary: true, choose: () => clock.add({ kind: 'restart' }) };
  const title = 'What to watch';
  return { name: title, title, text: welcome.intro.says, answers: canRunClock ? [again, close] : [close] };
};

/** Not to an admin, whose token should not be left on a device by a stray tap. */
const remember: Card = ({ welcome }, { introductions, invitation }) => {
  if (!introductions.offersRemembering || !invitation.access.token || invitation.isRemembered) return undefined;
  if (welcome.role === 'admin') return undefined;
  const answer = (remembers: boolean) => () => {
    invitation.isRemembered = remembers;
    introductions.endRememberingOffer();
  };
  return {
    name: 'Remember',
    title: 'Remember you on this device?',
    text: 'You can then come back without the invitation. So can anyone who uses this browser.',
    answers: [
      { label: 'Remember', isPrimary: true, choose: answer(true) },
      { label: 'Not now', choose: answer(false) },
    ],
  };
};

const guide: Card = (session, { introductions }) => {
  if (!session.canCommand || session.band.lead === undefined) return undefined;
  if (introductions.isGuiding) return firstHunt(session, introductions);
  if (!introductions.offersGuide) return undefined;
  return {
    name: 'First hunt',
    title: 'New here?',
    text: 'Charging at a herd gets a band killed. Learn to hunt in four short steps.',
    answers: [
      { label: 'Show me', isPrimary: true, choose: () => introductions.startGuide(session.news.kill?.id) },
      { label: 'Skip', choose: () => introductions.endGuide() },
    ],
  };
};

/** In order of priority. */
const CARDS = [announcement, intro, remember, guide];

/** An offer or a piece of advice that can wait. One is shown at a time, and none takes the focus. */
export function cardOf(session: Session, viewer: Viewer): Prompt | undefined {
  return CARDS.reduce<Prompt | undefined>((found, card) => found ?? card(session, viewer), undefined);
}
