import { reportBand } from './band-report.ts';
import { takeCensus } from './census.ts';
import { findClashes } from './clashes.ts';
import { encodeDensity } from './density.ts';
import { sightOfBand } from './fog.ts';
import { greet } from './greeting.ts';
import { encodeJsonSnapshot } from './json-snapshot.ts';
import { missilesInFlight } from './missiles.ts';
import { sightFields } from './sight-fields.ts';
import { countBySquare } from './squares.ts';
import { encodeTerrainWindow } from './terrain-window.ts';
import { encodeBandTiles, encodeTiles } from './tiles.ts';
import { witness } from './witness.ts';

/** What the server asks of the workers between ticks. */
export const STREAM_TASKS = {
  greet,
  reportBand,
  sightOfBand,
  takeCensus,
  encodeTiles,
  encodeBandTiles,
  encodeJsonSnapshot,
  encodeDensity,
  encodeTerrainWindow,
  witness,
  missilesInFlight,
  findClashes,
  sightFields,
  countBySquare,
};
