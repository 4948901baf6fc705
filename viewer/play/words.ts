/** The simulation's names in plain words. A name that is not listed is shown as it is. */

import type { Finding } from '../../proto/answers.ts';
import type { StandingOrder, Welcome } from '../../proto/messages.ts';

export const inWords = (name: string) => name.replaceAll('-', ' ');
export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);
export const withArticle = (noun: string) => `${/^[aeiou]/i.test(noun) ? 'an' : 'a'} ${noun}`;
export const counted = (count: number) => Math.round(count).toLocaleString('en');

export const doing = ({ actions, actionWords }: Welcome, action: string) =>
  actionWords?.[actions.indexOf(action)] ?? inWords(action);

export function labelOf({ orders }: Welcome, order: StandingOrder): string {
  const known = orders?.find((one) => one.do === order.do && one.activity === order.activity);
  return known?.says ?? order.activity ?? order.do;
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

const PEOPLE = new Map(
  Object.entries({ neutral: 'stranger', hostile: 'raider', warrior: 'hired warrior', member: 'band member' }),
);

interface Kind {
  species: string;
  role: string;
  band: string | null;
}

/** Such as "dire wolf", "pet dire wolf" or "raider". */
export function nounFor({ species, role }: Kind): string {
  if (species === 'human') return PEOPLE.get(role) ?? role;
  return role === 'wild' ? inWords(species) : `${role} ${inWords(species)}`;
}

export function kindOf(one: Kind): string {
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
