/** The chronicle and the standings, as clients get them. */

import type { History } from './answers.ts';

/** In UTF-16 code units, as a browser's text field counts them. */
export const MAX_ANNOUNCEMENT_LENGTH = 500;

export interface ChronicleEntry {
  tick: number;
  /** Such as `kill`, `death` or `season`. A release may add kinds. */
  kind: string;
  /** A sentence for a player. Any release may reword it. */
  text: string;
  /** Left out for the world's own entries. */
  band?: string;
  /** In feet. Left out if there is no place, or the asker may not know it. */
  x?: number;
  z?: number;
}

export interface ChronicleAnswer {
  tick: number;
  /** Oldest first. */
  entries: ChronicleEntry[];
  /** Whether older entries were left out. */
  more: boolean;
  /** For an admin: the ticks that can be replayed. */
  history?: History;
}

/** Only deeds count. Nothing here tells where a band is, how many it has or what it carries. */
export interface Standing {
  name: string;
  /** Bands that are level share one. */
  rank: number;
  /** Points in the last hour of world time, in the best hour, and in all. */
  recent: number;
  bestHour: number;
  points: number;
  kills: number;
  biggestKill: { species: string; hitPoints: number } | null;
  /** The most kills in a row with no death on its own side. */
  bestStreak: number;
  tamed: number;
  quests: number;
  hoards: number;
}

export interface Standings {
  tick: number;
  /** By `recent`, and then by `bestHour`. */
  bands: Standing[];
}

/** How the host sees a band's comings and goings. */
export interface Presence {
  connected: boolean;
  /** As an ISO date, and as a tick. Null if no player has come yet. */
  lastSeen: string | null;
  lastSeenTick: number | null;
}
