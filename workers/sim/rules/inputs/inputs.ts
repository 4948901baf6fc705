/** What enters a world from outside, and the verdicts on it. All of it is plain data, and in feet unless it says otherwise. */

import type { Wall } from '../../engine/terrain/rect.ts';
import type { BandRules } from '../state/band-rules.ts';
import type { BrainPlan } from '../state/brain-plans.ts';
import type { Settings } from '../state/settings.ts';
import type { Role } from '../state/tables/codes.ts';
import type { SpeciesPlan } from '../state/tables/species.ts';

/** Stands for the band in what a game sends, which is for any creature. */
export const GAME = -1;

export interface OrderInput {
  type: 'order';
  /** Index into the world's bands, or GAME. */
  band: number;
  /** Ids or names. Everyone in the party, if left out. */
  to?: 'all' | (number | string)[];
  do: string;
  activity?: string;
  at?: [number, number];
  /** Stands for the point where it meets the ground. */
  ray?: { from: [number, number, number]; direction: [number, number, number] };
  /** An id or a name. */
  target?: number | string;
  /** For the activity `track`. */
  sign?: string;
  onSignal?: boolean;
  /** For the order `name`. */
  name?: string;
  /** Whether the sender sees through the fog, and so may name a target that the band cannot see. */
  seesAll?: boolean;
}

/** A player has come to the band, or gone. */
export interface PresenceInput {
  type: 'join' | 'leave';
  band: number;
}

/** Makes a new band: at a point, beside another band, or else beside a herd. */
export interface BandInput {
  type: 'band';
  name: string;
  members?: number;
  at?: [number, number];
  near?: number;
  /** For a player who joins alone: in sight of game that walks, and well away from danger. */
  safeStart?: boolean;
}

export interface BandRemoval {
  type: 'remove-band';
  band: number;
}

/** In the simulation's units. `health`, `fatigue` and `hunger` are shares of their whole. */
export interface Newcomer {
  species: number;
  role: Role;
  band: number;
  x: number;
  z: number;
  altitude: number;
  heading: number;
  homeX: number;
  homeZ: number;
  hasHome: boolean;
  health: number;
  fatigue: number;
  hunger: number;
  weapons: number;
  sneak: boolean;
  still: boolean;
}

/** One entry of a scenario: `count` creatures within `spread` of a point. Null leaves a figure to the world. */
export interface Group extends Omit<Newcomer, 'heading'> {
  heading: number | null;
  /** The owner's id, or 0. */
  owner: number;
  count: number;
  spread: number | null;
  dead: boolean;
}

/** An ally joins its owner's band, whatever `group.band` says. */
export interface SpawnInput {
  type: 'spawn';
  group: Group;
  /** One for each of the group. */
  names?: string[];
}

/** Replaces the list of species. Those that there are keep their places, and new ones come after. */
export interface SpeciesInput {
  type: 'species';
  species: SpeciesPlan[];
}

/** See `packMoves`. */
export interface MoveInput {
  type: 'move';
  packed: string;
}

export interface StrikeInput {
  type: 'strike';
  /** Who gets the receipt: GAME, or the band of an admin who commands one. */
  band: number;
  /** Ids or names. */
  by: number | string;
  target: number | string;
  /** In hit points. */
  damage: number;
}

/** In the simulation's units, as the other edits are. What is left out stays as it is. */
export interface CreatureEdit {
  type: 'edit';
  /** An id or a name, as `owner` is. */
  creature: number | string;
  at?: [number, number];
  heading?: number;
  health?: number;
  name?: string;
  role?: Role;
  /** With a role: the band of a member, and the owner of an ally or a captive. */
  band?: number;
  owner?: number | string;
}

export interface SettingsEdit {
  type: 'settings';
  settings: Partial<Settings>;
  bandRules: Partial<BandRules>;
}

/** Sends a band one of the table's encounters, by name. */
export interface EncounterInput {
  type: 'encounter';
  band: number;
  encounter: string;
}

export type Edit =
  | SpawnInput
  | EncounterInput
  | CreatureEdit
  | { type: 'remove'; creature: number | string }
  | { type: 'add-wall'; wall: Wall }
  | { type: 'remove-wall'; wall: number }
  | SettingsEdit;

export type Input =
  MoveInput | StrikeInput | OrderInput | PresenceInput | BandInput | BandRemoval | SpeciesInput | BrainInput | Edit;
/** Adds a brain, or replaces the one of that name. */
export interface BrainInput {
  type: 'brain';
  plan: BrainPlan;
}

export interface Rejection {
  status: 'rejected';
  code: string;
  message: string;
}

export function reject(code: string, message: string): Rejection {
  return { status: 'rejected', code, message };
}

export function isRejection(value: unknown): value is Rejection {
  return typeof value === 'object' && value !== null && 'status' in value && value.status === 'rejected';
}

/** `order` is the serial number by which later events refer to an order, and 0 for other inputs. `creatures` were ordered, made or edited. */
export type Verdict = { status: 'accepted'; order: number; creatures: number[]; wall?: number } | Rejection;

/** For an input that is no order. */
export function acceptedFor(creatures: number[] = []): Extract<Verdict, { status: 'accepted' }> {
  return { status: 'accepted', order: 0, creatures };
}
