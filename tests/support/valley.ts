import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { connect } from 'steppe/client';
import { playBand } from '../../examples/band-bot.mjs';
import { ADMIN, serveBuilt } from './crashes.ts';
import { ENVIRONMENT } from './main.ts';

const [CELLS, CELL_FEET] = [66, 200];

/** A quarter of a map square, at the default density and mix. So few seldom include a village or guards, so it lists those. */
const VALLEY = {
  terrain: { file: 'valley.asc', cell: `${CELL_FEET}ft`, heightUnit: 'm', waterLevel: 'none' },
  wildlife: 390,
  encounters: true,
  hoards: true,
  bands: { upkeep: true, growth: true },
  creatures: [
    { species: 'human', role: 'member', band: 'red', count: 4, at: [6600, 6600], spread: 12 },
    { species: 'human', role: 'neutral', count: 6, at: [4000, 8000], home: [4000, 8000] },
    { species: 'human', role: 'guard', count: 3, at: [9000, 4500] },
  ],
};

function hills() {
  const heightAt = (x, z) => (110 + 8 * Math.sin(x / 5) * Math.cos(z / 7) + 3 * Math.sin((x + z) / 3)).toFixed(1);
  const rows = Array.from({ length: CELLS }, (_, z) =>
    Array.from({ length: CELLS }, (_, x) => heightAt(x, z)).join(' '),
  );
  return [`ncols ${CELLS}`, `nrows ${CELLS}`, 'xllcorner 0', 'yllcorner 0', 'cellsize 60.96', ...rows].join('\n');
}

/** The built server in lockstep, on which the example bot plays with a player's link. */
export async function serveValley(folder) {
  writeFileSync(join(folder, 'valley.asc'), hills());
  writeFileSync(join(folder, 'valley.json'), JSON.stringify(VALLEY));
  // So small a world would otherwise run as JavaScript.
  ENVIRONMENT.STEPPE_COMPILE = 'always';
  const server = await serveBuilt('--scenario', join(folder, 'valley.json'), '--lockstep', '--workers', 1);
  const headers = { authorization: `Bearer ${ADMIN}`, 'content-type': 'application/json' };
  const post = async (path, body = {}) =>
    (await fetch(`${server.url}/api/admin/${path}`, { method: 'POST', headers, body: JSON.stringify(body) })).json();
  async function play(seed, minutes, watch = (_client) => {}) {
    await post('reset', { seed });
    const client = await connect((await post('bands/red/link')).url);
    watch(client);
    const result = await playBand(client, minutes);
    const closed = new Promise((resolve) => client.on('close', resolve));
    client.close();
    await closed;
    return { fog: client.welcome.fog, ...result };
  }
  return { ...server, play };
}

export function hasThrived({ wipes, track, attack, butcher, camp, quests, began, ended }) {
  return wipes === 0 && Math.min(track, attack, butcher, camp, quests) > 0 && ended > began;
}
