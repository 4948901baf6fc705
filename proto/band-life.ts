/** What a band is told of its signs, camp and quests. */

export interface Sign {
  /** For the activity `track`. It stays the same while the band has the sign. */
  id: string;
  kind: 'tracks' | 'smoke' | 'birds';
  /** Only tracks tell it. */
  species?: string;
  /** From the lead, to the nearest 5 degrees. */
  bearing: number;
  /** To the nearest 100 ft, and from 2,000 ft to the nearest 500. */
  distance: number;
}

export interface Camp {
  x: number;
  z: number;
  /** In its stores. */
  meat: number;
}

/** A hoard that the band has been told of. It has the hoard's id and place. */
export interface Quest {
  id: string;
  x: number;
  z: number;
  /** The species that guards it, or last did. */
  guards: string;
}

export interface Hoard {
  id: string;
  x: number;
  z: number;
  meat: number;
}

export interface BandLife {
  /** Nearest first. */
  signs: Sign[];
  camp: Camp | null;
  /** Oldest first. */
  quests: Quest[];
  /** Those in sight. */
  hoards: Hoard[];
  /** Whether it has missed a meal. */
  hungry: boolean;
}

/** No other band hears of these. `creature` is the doer, the new member, or the first of an encounter to be seen. */
export type BandDeed = { band: string } & (
  | { kind: 'camp'; status: 'built' | 'moved' }
  | { kind: 'quest'; status: 'given' | 'done'; quest: string; guards: string }
  | { kind: 'looted'; hoard: string; meat: number }
  | { kind: 'joined'; cause: 'growth' | 'regrouping' }
  | { kind: 'encounter'; encounter: string; species: string; role: string }
);
