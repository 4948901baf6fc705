import { MAX_SIGHT_FIELDS, type SightField } from '../../proto/answers.ts';
import type { DescribedCreature, Odds } from '../../proto/descriptions.ts';
import type { Rect } from '../../proto/messages.ts';
import { decodeTerrain, type Obstacles, type PackedTerrain } from '../../proto/terrain.ts';
import type { Access } from './access.ts';

const TIMEOUT_MS = 15_000;

const UNREACHABLE = 'The server cannot be reached. Check your connection, and try again.';

/** What it throws is fit to show: the server's own explanation, if there is one. */
async function request(
  { base, token }: Access,
  path: string,
  body?: object | string,
  method = 'GET',
): Promise<Response> {
  const response = await fetch(new URL(`api/${path}`, base), {
    headers: {
      ...(token && { authorization: `Bearer ${token}` }),
      ...(body && { 'content-type': 'application/json' }),
    },
    // A seek replays history, and takes as long as that takes.
    ...(method === 'GET' ? { signal: AbortSignal.timeout(TIMEOUT_MS) } : { method, body: JSON.stringify(body) }),
  }).catch(() => Promise.reject(new Error(UNREACHABLE)));
  if (response.ok) return response;
  const failure: { message?: string } = await response.json().catch(() => ({}));
  throw new Error(failure.message ?? UNREACHABLE);
}

/** A connection can also be lost part of the way through an answer. */
function jsonOf<Answer>(response: Response): Promise<Answer> {
  return response.json().catch(() => Promise.reject(new Error(UNREACHABLE)));
}

export async function read<Answer>(access: Access, path: string): Promise<Answer> {
  return jsonOf(await request(access, path));
}

export async function sendAdmin<Answer = { tick: number }>(
  access: Access,
  method: string,
  path: string,
  body?: object | string,
): Promise<Answer> {
  return jsonOf(await request(access, `admin/${path}`, body, method));
}

export function postAdmin(access: Access, action: string, body: object | string = {}): Promise<{ tick: number }> {
  return sendAdmin(access, 'POST', action, body);
}

export async function join(access: Access, name: string): Promise<{ token: string }> {
  return jsonOf(await request(access, 'join', { name }, 'POST'));
}

/** Null if it is gone or out of sight. */
export function fetchCreature(access: Access, id: number): Promise<DescribedCreature | null> {
  return read(access, `creatures/${id}?missing=null&words=true`);
}

export async function fetchOdds(access: Access, attackers: number[], target?: number): Promise<Odds | null> {
  return attackers.length === 0 ? null : read(access, `odds?of=${attackers}${target ? `&target=${target}` : ''}`);
}

export async function fetchSight(access: Access, ids: number[], ahead = false): Promise<SightField[]> {
  return ids.length === 0 ? [] : read(access, `sight?of=${ids.slice(0, MAX_SIGHT_FIELDS)}&ahead=${ahead}`);
}

async function fetchTerrain(access: Access, rect: Rect, query: string): Promise<PackedTerrain> {
  const response = await request(access, `terrain?rect=${rect.join(',')}&${query}&format=binary`);
  return decodeTerrain(await response.arrayBuffer());
}

/** `samples` is the most along a side: beyond that, the server skips some. */
export function fetchGround(access: Access, rect: Rect, samples: number): Promise<PackedTerrain> {
  return fetchTerrain(access, rect, `samples=${samples}&obstacles=false`);
}

export function fetchObstacles(access: Access, rect: Rect): Promise<Obstacles> {
  return fetchTerrain(access, rect, 'samples=1');
}
