import type { ChronicleEntry } from '../../proto/chronicle.ts';

/** Something that a band did or suffered, put into words while the world still stands as it did then. */
export interface Deed {
  tick: number;
  band: number;
  kind: string;
  x: number;
  z: number;
  /** Without it, the deed counts toward the band's records and makes no entry. */
  text?: string;
  /** Takes the place of `text` the first time that the band does anything with this key. */
  first?: { key: string; text: string };
  /** What other bands are told. It names only the band. Without it, they are told nothing. */
  publicText?: string;
  /** What a hoard held. */
  meat?: number;
  victim?: { species: string; hitPoints: number };
}

/** What a run of ticks has for the chronicle. */
export interface News {
  deeds: Deed[];
  seasons: ChronicleEntry[];
  /** Each species' numbers, as a share of those that the world began with. */
  counts: { tick: number; species: string; share: number }[];
  removedBands: number[];
}

export const noNews = (): News => ({ deeds: [], seasons: [], counts: [], removedBands: [] });
