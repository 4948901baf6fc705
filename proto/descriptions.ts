/** Answers that are in a player's words. They may be reworded in any release, so programs should not parse them. */

import type { CreatureAnswer } from './answers.ts';

export interface CreatureWords {
  /** The name that players know it by, if it has one. */
  name: string | null;
  /** Such as "pet dire wolf". */
  kind: string;
  /** What it is doing and why, or how it died. */
  sentence: string;
  /** Whom the sentence is about, with words such as "the dire wolf" or "Ana". */
  subject: { id: number; called: string } | null;
  /** What each of `why.lines` went by. */
  figures: string[][];
  /** What it will go back to. */
  remembers: string[];
}

export type DescribedCreature = CreatureAnswer & { words: CreatureWords };

/** An estimate of how an attack would go, from the hit points and damage of both sides. */
export interface Odds {
  target: number;
  /** `flees` is for one that runs and does not fight. */
  verdict: 'flees' | 'good' | 'risky' | 'deadly';
  attackers: number;
  /** The target, and those of its kind beside it that the asker can see. */
  defenders: number;
  /** Whether the target is already attacking the band. */
  isUnderWay: boolean;
  /** The verdict in a few words, and then its reason and some advice. */
  title: string;
  says: string;
}
