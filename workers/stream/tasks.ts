import { describeCreature } from '../queries/describe.ts';
import { reportGoals } from '../queries/goals.ts';
import type { World } from '../sim/index.ts';
import { reportBand } from './band-report.ts';
import { takeCensus } from './census.ts';
import { findClashes } from './clashes.ts';
import { encodeDensity } from './density.ts';
import { encodeTileDetails } from './details.ts';
import { sightOfBand } from './fog.ts';
import { greet } from './greeting.ts';
import { encodeJsonSnapshot } from './json-snapshot.ts';
import { missilesInFlight } from './missiles.ts';
import { estimateOdds } from './odds.ts';
import { encodeTiles } from './quantised-tiles.ts';
import { sightFields } from './sight-fields.ts';
import { countBySquare } from './squares.ts';
import { encodeTerrainWindow } from './terrain-window.ts';
import { packTiles } from './tile-packs.ts';
import { encodeBandTiles } from './tiles.ts';
import { witness } from './witness.ts';

/** What is asked for each band, at every tick or send. */
export const BAND_TASKS = { reportBand, encodeBandTiles, encodeTileDetails, witness, missilesInFlight };

export interface BandRead {
  name: keyof typeof BAND_TASKS;
  argument: unknown;
}

function readForBands(world: World, reads: BandRead[]): unknown[] {
  return reads.map(({ name, argument }) => BAND_TASKS[name](world, argument as never));
}

/** What the server asks of the workers between ticks. */
export const STREAM_TASKS = {
  ...BAND_TASKS,
  greet,
  sightOfBand,
  takeCensus,
  reportGoals,
  encodeTiles,
  packTiles,
  encodeJsonSnapshot,
  encodeDensity,
  encodeTerrainWindow,
  readForBands,
  findClashes,
  describeCreature,
  estimateOdds,
  sightFields,
  countBySquare,
};
