import type { Session } from '../play/session.ts';
import { counted } from '../play/words.ts';
import type { Prompt } from './prompt.ts';

function demand({ band, sender, tick, welcome, canCommand }: Session): Prompt | undefined {
  if (!band.report?.demand || !canCommand) return undefined;
  const seconds = Math.max(0, Math.ceil((band.report.demand.until - tick) / welcome.tickRate));
  return {
    name: "A thief's demand",
    title: `A thief demands your ${counted(band.report.meat)} meat`,
    text: `Refuse, or say nothing for ${seconds} s, and it will fight.`,
    answers: [
      { label: 'Hand it over', key: 'y', choose: () => sender.answerThief('give') },
      { label: 'Refuse', key: 'n', isPrimary: true, choose: () => sender.answerThief('refuse') },
    ],
  };
}

function badOdds({ sender }: Session): Prompt | undefined {
  if (!sender.unconfirmed) return undefined;
  const { title, says } = sender.unconfirmed.odds;
  return {
    name: 'The odds',
    title,
    text: says,
    answers: [
      { label: 'Attack anyway', key: 'y', choose: () => sender.answerOdds(true) },
      { label: 'Hold back', key: 'n', isPrimary: true, choose: () => sender.answerOdds(false) },
    ],
  };
}

/** What needs an answer now. It takes the focus, and its keys come before the hotkeys. */
export function questionOf(session: Session): Prompt | undefined {
  return badOdds(session) ?? demand(session);
}
