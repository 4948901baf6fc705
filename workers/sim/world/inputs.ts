import type { RULE_NAMES } from './words.ts';

/** What enters a world from outside, and what comes back. All of it is plain data, with lengths in feet. */

export interface OrderInput {
  type: 'order';
  /** Index into the plan's bands. */
  band: number;
  /** Ids or names. */
  to: 'all' | (number | string)[];
  do: string;
  at?: [number, number];
  /** An id or a name. */
  target?: number | string;
}

export type Input = OrderInput;

export interface Rejection {
  status: 'rejected';
  code: string;
  message: string;
}

/** `order` is the serial number by which later events refer to it. */
export type Verdict = { status: 'accepted'; order: number; creatures: number[] } | Rejection;

export interface Happening {
  tick: number;
  /** The id of the creature that it happened to. */
  creature: number;
  x: number;
  z: number;
}

export type WorldEvent =
  | (Happening & { kind: 'hit'; by: number | null; weapon: string; damage: number })
  | (Happening & { kind: 'role'; role: string })
  | (Happening & { kind: 'demanded'; by: number; band: string })
  | (Happening & { kind: 'death'; species: string; cause: string; by: number | null })
  | (Happening & {
      kind: 'order';
      band: string;
      order: number;
      status: 'accepted' | 'suspended' | 'resumed' | 'done' | 'failed' | 'replaced';
      /** The rule that suspended it, or why it ended. */
      code?: (typeof RULE_NAMES)[number] | string;
    })
  | { kind: 'order'; tick: number; band: string; status: 'rejected'; code: string; message: string };
