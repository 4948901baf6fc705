/** The simulation's names in plain words. A name that is not listed is shown as it is. */

export const inWords = (name: string) => name.replaceAll('-', ' ');
export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);
export const withArticle = (noun: string) => `${/^[aeiou]/i.test(noun) ? 'an' : 'a'} ${noun}`;
export const counted = (count: number) => Math.round(count).toLocaleString('en');

const DOINGS = new Map(
  Object.entries({
    stand: 'standing',
    wander: 'wandering',
    flock: 'keeping together',
    migrate: 'migrating',
    rest: 'resting',
    recover: 'finding a way',
    flee: 'fleeing',
    attack: 'attacking',
    hunt: 'hunting',
    eat: 'eating',
    roam: 'prowling',
    return: 'returning',
    goto: 'on the way',
    land: 'landing',
    fly: 'flying',
    sidestep: 'stepping aside',
    follow: 'following',
    approach: 'approaching',
    demand: 'demanding meat',
    track: 'tracking',
    leave: 'leaving',
    butcher: 'butchering',
    shelter: 'sheltering',
    climb: 'climbing',
    talk: 'talking',
    subdue: 'subduing',
    capture: 'tying up',
    feed: 'feeding',
  }),
);

export const doing = (action: string) => DOINGS.get(action) ?? inWords(action);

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
