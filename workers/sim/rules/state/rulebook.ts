import type { NameLists } from './stored-names.ts';
import type { Action } from './tables/codes.ts';
import type { Style } from './tables/order-codes.ts';

/** What rules may ask about a brain or an order. They never ask for one by name, so a new one needs no change to them. */

export interface BrainTraits {
  /** `meat`: it hunts. `both`: it forages, and hunts too unless a home feeds it. */
  readonly eats: 'plants' | 'meat' | 'both';
  /** Under fire, or with a threat close. */
  readonly meetsThreat: 'flee' | 'fight' | 'by-strength';
  /** Whether such species tolerate each other, and go in large herds, unless they say otherwise. */
  readonly isGrazer: boolean;
  /** For a species: it is people, whose role alone picks the brain. */
  readonly isPerson: boolean;
  readonly hasReflexes: boolean;
  /** It is never moved, and does not age. */
  readonly isStill: boolean;
}

export interface OrderTraits {
  /** Given as `do: act`. Only people do activities, and danger ends one. */
  readonly isActivity: boolean;
  /** Its subject is also the designated target. */
  readonly attacks: boolean;
  /** It knows its subject's place only by seeing it, and can lose it. */
  readonly needsSight: boolean;
  /** The weapon that it takes, whatever was ordered. */
  readonly weapon: Style;
  /** Danger is what it is for, or is part of the work, so a close threat does not interrupt it. */
  readonly bravesDanger: boolean;
  /** Until it has arrived, the reflexes about missiles and threats yield to it. */
  readonly outranksDanger: boolean;
  /** The first blow or throw ends its stealth. */
  readonly strikesFromHiding: boolean;
  /** Whoever holds it may stay up a tree. */
  readonly perches: boolean;
}

export interface Rulebook {
  readonly names: NameLists;
  readonly brains: readonly BrainTraits[];
  /** By role. A wild creature has its species' brain instead. */
  readonly brainOfRole: readonly number[];
  readonly stillBrain: number;
  readonly orders: readonly (OrderTraits & { readonly action: Action })[];
}
