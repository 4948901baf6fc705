import { codesOf } from '../../engine/tables/codes.ts';
import { NOBODY } from '../../engine/tables/table.ts';
import type { Creature } from './tables/creatures.ts';
import type { World } from './world.ts';

/** A phase changes nothing that is world-wide. It files a request, which is granted between ticks. */

export const REQUEST_NAMES = [
  'leave-herd',
  'find-owner',
  'breed',
  'graze',
  'stray',
  'split',
  'merge',
  'subdue',
  'expire-role',
  'demand',
  'complete',
  'remove',
  'throw',
  'route',
  'alarm',
  'change-way',
] as const;
export const RequestKind = codesOf(REQUEST_NAMES);
export type RequestKind = number;

export interface FiledRequest {
  creature: Creature;
  subject: Creature;
  x: number;
  z: number;
}

export function addRequest(world: World, kind: RequestKind, me: Creature, subject = NOBODY, x = 0, z = 0): void {
  const { requests } = world;
  const request = Atomics.add(world.totals.requests, 0, 1);
  requests.kind[request] = kind;
  requests.creature[request] = me;
  requests.subject[request] = subject;
  requests.x[request] = x;
  requests.z[request] = z;
}

/** Takes those of one kind out of the table, in id order. */
export function takeRequests(world: World, wanted: RequestKind): FiledRequest[] {
  const { kind, creature, subject, x, z } = world.requests;
  const { id } = world.creatures;
  const taken: FiledRequest[] = [];
  for (let at = world.totals.requests[0] - 1; at >= 0; at--) {
    if (kind[at] !== wanted) continue;
    taken.push({ creature: creature[at], subject: subject[at], x: x[at], z: z[at] });
    const last = --world.totals.requests[0];
    kind[at] = kind[last];
    for (const column of [creature, subject, x, z]) column[at] = column[last];
  }
  return taken.length < 2 ? taken : taken.sort((a, b) => id[a.creature] - id[b.creature]);
}
