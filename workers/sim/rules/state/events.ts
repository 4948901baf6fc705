/** What a world tells of each tick. All of it is plain data, with lengths in feet. */

export interface CreatureEvent {
  tick: number;
  /** The id of the creature that it happened to. */
  creature: number;
  x: number;
  z: number;
}

/** No other band may hear of it. */
export interface BandEvent extends CreatureEvent {
  band: string;
}

export type WorldEvent =
  | (CreatureEvent & { kind: 'hit'; by: number | null; weapon: string; damage: number })
  | (CreatureEvent & { kind: 'death'; species: string; cause: string; by: number | null })
  | (CreatureEvent & { kind: 'birth'; species: string; by: number })
  | (CreatureEvent & { kind: 'role'; role: string })
  | (CreatureEvent & { kind: 'demanded'; by: number; band: string })
  /** A sneaker has been exposed. No other band may hear of it. */
  | (CreatureEvent & { kind: 'spotted'; by: number; band: string | null })
  /** For `left`, (x, z) is its last place in the zone. */
  | (CreatureEvent & { kind: 'entered' | 'left'; zone: string })
  | (CreatureEvent & { kind: 'trigger-failed'; zone: string; message: string })
  | (CreatureEvent & { kind: 'tamed'; by: number; band: string })
  /** Only that band may hear of it. `creature` is its lead, or the last one if it is wiped out. */
  | (CreatureEvent & {
      kind: 'band';
      band: string;
      status: 'new-lead' | 'wiped-out' | 'started-again' | 'camped' | 'broke-camp' | 'hungry' | 'fed';
    })
  | (BandEvent & { kind: 'camp'; status: 'built' | 'moved' })
  | (BandEvent & { kind: 'quest'; status: 'given' | 'done'; quest: string; guards: string })
  | (BandEvent & { kind: 'looted'; hoard: string; meat: number })
  | (BandEvent & { kind: 'joined'; cause: 'growth' | 'regrouping' })
  /** `creature` is the first of the group to be seen. */
  | (BandEvent & { kind: 'encounter'; encounter: string; species: string; role: string })
  | (CreatureEvent & {
      kind: 'order';
      /** Null for a creature that is in no band. */
      band: string | null;
      order: number;
      status: 'accepted' | 'suspended' | 'resumed' | 'done' | 'failed' | 'replaced';
      /** The rule that suspended it, or why it ended. */
      code?: string;
      /** When it ends: the meat that this creature's part brought the band, and cost it. Left out if none. */
      gained?: number;
      paid?: number;
    })
  | { kind: 'order'; tick: number; band: string; status: 'rejected'; code: string; message: string };
