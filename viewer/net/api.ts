import type { Rect } from '../../proto/messages.ts';
import { decodeTerrain, type Obstacles, type PackedTerrain } from '../../proto/terrain.ts';
import type { Access } from './access.ts';

const TIMEOUT_MS = 15_000;

/** Everything that stands on the ground and never moves. */
export type Fixtures = Obstacles & Pick<PackedTerrain, 'shelters'>;

export interface Whereabouts {
  x: number;
  z: number;
}

function get({ base, token }: Access, path: string): Promise<Response> {
  return fetch(new URL(`api/${path}`, base), {
    headers: token ? { authorization: `Bearer ${token}` } : {},
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
}

function succeeded(response: Response): Response {
  if (!response.ok) throw new Error(`${response.url} answered ${response.status}.`);
  return response;
}

export async function fetchPopulation(access: Access): Promise<number> {
  const world: { population: number } = await succeeded(await get(access, 'world')).json();
  return world.population;
}

/** Null once even the carcass is gone. */
export async function fetchWhereabouts(access: Access, id: number): Promise<Whereabouts | null> {
  const response = await get(access, `creatures/${id}`);
  return response.status === 404 ? null : succeeded(response).json();
}

async function fetchTerrain(access: Access, rect: Rect, query: string): Promise<PackedTerrain> {
  const response = await get(access, `terrain?rect=${rect.join(',')}&${query}&format=binary`);
  return decodeTerrain(await succeeded(response).arrayBuffer());
}

/** `samples` is the most along a side: beyond that, the server skips some. */
export function fetchGround(access: Access, rect: Rect, samples: number): Promise<PackedTerrain> {
  return fetchTerrain(access, rect, `samples=${samples}&obstacles=false`);
}

export function fetchFixtures(access: Access, rect: Rect): Promise<Fixtures> {
  return fetchTerrain(access, rect, 'samples=1');
}
