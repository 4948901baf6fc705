/** The words that a brain is written in. */

interface Word {
  about: string;
  /** Only an animal that hunts can use it. */
  needsPredator?: boolean;
}

interface PlainCondition extends Word {
  /** For the viewer: when it holds, and when it does not. */
  says: [string, string];
  /** Another that holds whenever this one does. */
  implies?: string;
}

export const PLAIN_CONDITIONS = new Map<string, PlainCondition>(
  Object.entries({
    hungry: { about: "It has gone unfed for its species' hungryAfter", says: ['hungry', 'not hungry'] },
    tired: { about: 'It wants a rest', says: ['tired', 'not tired'] },
    'sees-carcass': {
      about: 'It is hungry, and sees a carcass that it would eat',
      says: ['sees a carcass', 'sees no carcass'],
      needsPredator: true,
    },
    'sees-prey': {
      about: 'It is hungry, and sees prey that it has the breath to chase',
      says: ['sees prey', 'sees no prey'],
      needsPredator: true,
      implies: 'has-target',
    },
    'has-target': { about: 'It holds a target', says: ['has a target', 'has no target'] },
    'has-threat': { about: 'It knows of a threat', says: ['sees danger', 'sees no danger'] },
    'too-close': {
      about: "Its target is within its species' safeDistance",
      says: ['someone is too near', 'has room'],
      implies: 'has-target',
    },
    encroached: {
      about: 'Its target is within standGroundRange',
      says: ['someone is too near', 'has room'],
      implies: 'has-target',
    },
    alarmed: { about: 'Its herd has raised the alarm near it', says: ['the herd is alarmed', 'the herd is calm'] },
    young: { about: 'It is not yet grown', says: ['young', 'grown'] },
  } satisfies Record<string, PlainCondition>),
);

/** Those that are written as a key and a value. */
export const KEYED_CONDITIONS = {
  'health-under': { example: '{health-under: 0.5}', about: 'It has less than that share of its hit points' },
  sees: { example: '{sees: human, within: 60}', about: 'It sees a living creature of that species or role' },
  in: { example: '{in: woods}', about: 'It stands in that kind of cover, or that zone' },
  season: { example: '{season: winter}', about: 'It is that season' },
  not: { example: '{not: hungry}', about: 'That condition does not hold' },
};

export const OPTION_KEYS = ['subject', 'at', 'points'] as const;

export interface ActionWord extends Word {
  /** The keys that a line may have for it. */
  takes?: (typeof OPTION_KEYS)[number][];
  /** Whom it is done to in a line with no `sees`. */
  subject?: 'target' | 'threat';
}

export const ACTION_VOCABULARY: Record<string, ActionWord> = {
  stand: { about: 'Stands' },
  rest: { about: 'Rests' },
  graze: { about: 'Stands, wanders and migrates with its herd' },
  roam: { about: 'Walks on with its pack, toward any herd that it scents' },
  eat: { about: 'Walks to the carcass that it sees, and eats', needsPredator: true },
  hunt: { about: 'Chases its subject down, fanning out with its pack', takes: ['subject'], subject: 'target' },
  attack: { about: 'Attacks its subject', takes: ['subject'], subject: 'target' },
  flee: { about: 'Runs from its subject', takes: ['subject'], subject: 'threat' },
  follow: { about: 'Keeps a distance behind its subject', takes: ['subject', 'at'], subject: 'target' },
  goto: { about: 'Walks to a point, or through several, and stays there', takes: ['at', 'points'] },
  patrol: { about: 'Walks round its points, again and again', takes: ['points'] },
};

export function describeVocabulary() {
  return {
    conditions: [
      ...[...PLAIN_CONDITIONS].map(([name, { about }]) => ({ name, example: name, about })),
      ...Object.entries(KEYED_CONDITIONS).map(([name, words]) => ({ name, ...words })),
    ],
    actions: Object.entries(ACTION_VOCABULARY).map(([name, { about, takes = [] }]) => ({ name, about, takes })),
  };
}
