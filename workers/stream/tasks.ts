import { censusOf } from '../sim/world/lookup.ts';
import type { World } from '../sim/world/world.ts';
import { encodeDensity } from './density.ts';
import { witness } from './fog.ts';
import { greet } from './greeting.ts';
import { encodeJsonSnapshot } from './json-snapshot.ts';
import { encodeTerrainWindow } from './terrain-window.ts';
import { encodeBandTiles, encodeTiles } from './tiles.ts';

function takeCensus(world: World) {
  const { living, carcasses } = world.totals;
  return { tick: world.tick, population: living[0], carcasses: carcasses[0], census: censusOf(world) };
}

/** What the server asks of the workers between ticks. */
export const STREAM_TASKS = {
  greet,
  takeCensus,
  encodeTiles,
  encodeBandTiles,
  encodeJsonSnapshot,
  encodeDensity,
  encodeTerrainWindow,
  witness,
};
