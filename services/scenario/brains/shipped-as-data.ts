import type { BrainEntry } from './schema.ts';
/** The shipped brains of animals, written as data. Each gives the same history as the one that it is like. */
export const SHIPPED_AS_DATA: Record<string, BrainEntry> = {
  predator: {
    like: 'predator',
    rules: [
      { rule: 'carcass', when: ['hungry', 'sees-carcass'], do: 'eat' },
      { rule: 'prey', when: ['hungry', 'sees-prey'], do: 'hunt' },
      { rule: 'tired', when: ['hungry', 'tired'], do: 'rest' },
      { rule: 'hunting', when: ['hungry'], do: 'roam' },
      { do: 'graze' },
    ],
  },
  'stands-its-ground': {
    like: 'stands-its-ground',
    rules: [{ rule: 'target', when: ['encroached'], do: 'attack' }, { do: 'graze' }],
  },
  'keeps-its-distance': {
    like: 'keeps-its-distance',
    rules: [
      { rule: 'target', when: ['too-close'], do: 'flee', subject: 'target' },
      { rule: 'alarm', when: ['alarmed'], do: 'flee', subject: 'alarm' },
      { do: 'graze' },
    ],
  },
};
