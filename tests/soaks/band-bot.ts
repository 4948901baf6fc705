// The example bot plays each seed for hours of world time. After a build: npx tsx tests/soaks/band-bot.ts [SEEDS] [MINUTES]

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { hasThrived, serveValley } from '../support/valley.ts';

const [seeds = 10, minutes = 180] = process.argv.slice(2).map(Number);
const folder = mkdtempSync(join(tmpdir(), 'steppe-soak-'));
const server = await serveValley(folder);
let thrived = 0;
try {
  for (let seed = 1; seed <= seeds; seed++) {
    const result = await server.play(seed, minutes);
    if (hasThrived(result)) thrived++;
    console.log(JSON.stringify({ seed, thrived: hasThrived(result), ...result }));
  }
} finally {
  await server.stop('SIGTERM');
  rmSync(folder, { recursive: true });
}
console.log(`It was never wiped out, did everything and grew on ${thrived} of ${seeds} seeds.`);
process.exitCode = 2 * thrived > seeds ? 0 : 1;
