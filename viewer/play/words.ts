/** The simulation's names in plain words. A name that is not listed is shown as it is. */

import type { OrderSummary, StandingOrder, Welcome } from '../../proto/messages.ts';
import { capitalised, inWords, type Kind, nounFor } from '../../proto/words.ts';

export { capitalised, counted, inWords, nounFor, withArticle } from '../../proto/words.ts';

export const listed = (items: string[], type: 'conjunction' | 'disjunction' = 'conjunction') =>
  new Intl.ListFormat('en-GB', { type }).format(items);

export const doing = ({ actions, actionWords }: Welcome, action: string) =>
  actionWords?.[actions.indexOf(action)] ?? inWords(action);

type Verb = Pick<StandingOrder, 'do' | 'activity'>;

export const nameOfOrder = (order: Verb) => order.activity ?? order.do;

export function summaryOf({ orders }: Welcome, name: string): OrderSummary | undefined {
  return orders?.find((one) => nameOfOrder(one) === name);
}

export function labelOf(welcome: Welcome, order: Verb): string {
  return summaryOf(welcome, nameOfOrder(order))?.says ?? capitalised(inWords(nameOfOrder(order)));
}

/** The first wording whose blanks, such as `{who}`, can all be filled. */
export function fillIn(wordings: string[], factFor: (blank: string) => string | undefined): string | undefined {
  const blank = /\{([\w:-]+)\}/g;
  return wordings
    .find((wording) => [...wording.matchAll(blank)].every(([, name]) => factFor(name) !== undefined))
    ?.replace(blank, (_, name, at, wording) => {
      const fact = factFor(name) as string;
      return at === 0 || wording.slice(0, at).endsWith('. ') ? capitalised(fact) : fact;
    });
}

export function kindOf(one: Kind & { band: string | null }): string {
  return one.band !== null && one.role === 'member' ? `Band ${one.band}` : capitalised(nounFor(one));
}

/** Hours, minutes and seconds of the world's time. */
export function clockOf(tick: number, tickRate: number): string {
  const seconds = Math.floor(tick / tickRate);
  const padded = (count: number) => String(Math.floor(count) % 60).padStart(2, '0');
  return seconds < 3600
    ? `${Math.floor(seconds / 60)}:${padded(seconds)}`
    : `${Math.floor(seconds / 3600)}:${padded(seconds / 60)}:${padded(seconds)}`;
}

/** Such as "40 s", "12 min" or "3 days". */
export function spanOf(seconds: number): string {
  const [minutes, hours] = [seconds / 60, seconds / 3600];
  if (minutes < 1) return `${Math.max(0, Math.floor(seconds))} s`;
  if (hours < 2) return `${Math.floor(minutes)} min`;
  return hours < 48 ? `${Math.floor(hours)} hours` : `${Math.floor(hours / 24)} days`;
}
