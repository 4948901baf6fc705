/** How the server and the viewer both put names into words. */

export const inWords = (name: string): string => name.replaceAll('-', ' ');
export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
export const withArticle = (noun: string): string => `${/^[aeiou]/i.test(noun) ? 'an' : 'a'} ${noun}`;
export const counted = (count: number): string => Math.round(count).toLocaleString('en');

const PEOPLE = new Map(
  Object.entries({
    neutral: 'stranger',
    hostile: 'raider',
    warrior: 'hired warrior',
    member: 'band member',
    wild: 'person',
  }),
);

export interface Kind {
  species: string;
  role: string;
  alive: boolean;
}

/** Such as "dire wolf", "pet dire wolf", "dead bison" or "raider". */
export function nounFor({ species, role, alive }: Kind): string {
  const animal = role === 'wild' || !alive ? inWords(species) : `${role} ${inWords(species)}`;
  const noun = species === 'human' ? (PEOPLE.get(role) ?? role) : animal;
  return alive ? noun : `dead ${noun}`;
}
