/**
 * Conditions are written with the comparisons here, which also tell a recorder, when there is one, what they compared.
 * So the reason given for an act comes from the code that chose it, and cannot drift from it.
 */

import { NOBODY } from '../../engine/tables/table.ts';
import type { Rule } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';

export type Measure = 'length' | 'time' | 'points' | 'count';

export interface Recorder {
  /** A figure, in the simulation's units, and what it was held against. */
  compared(label: string, measure: Measure, value: number, limit: number): void;
  found(label: string, other: Creature): void;
  noted(label: string, isSo: boolean): void;
  /** What has been told since the last line was about this one. */
  line(rule: Rule, holds: boolean): void;
}

let recorder: Recorder | null = null;

export function isRecording(): boolean {
  return recorder !== null;
}

export function recording(listener: Recorder, work: () => void): void {
  recorder = listener;
  try {
    work();
  } finally {
    recorder = null;
  }
}

/** Ends a line of a ladder. */
export function asked(rule: Rule, holds: boolean): boolean {
  if (recorder !== null) recorder.line(rule, holds);
  return holds;
}

export function atMost(label: string, measure: Measure, value: number, limit: number): boolean {
  if (recorder !== null) recorder.compared(label, measure, value, limit);
  return value <= limit;
}

export function within(label: string, distance: number, limit: number): boolean {
  return atMost(label, 'length', distance, limit);
}

export function exists(label: string, other: Creature): boolean {
  if (recorder !== null) recorder.found(label, other);
  return other !== NOBODY;
}

export function isSo(label: string, fact: boolean): boolean {
  if (recorder !== null) recorder.noted(label, fact);
  return fact;
}

/** For a flag that was raised by a figure: tells the figure, and goes by the flag. */
export function isRaisedBy(label: string, value: number, limit: number, isRaised: boolean): boolean {
  if (recorder !== null) recorder.compared(label, 'count', value, limit);
  return isRaised;
}
