import type { Ledger } from '../../../proto/answers.ts';
import type { Blueprint } from '../../../workers/pool/create.ts';
import { WorldPool } from '../../../workers/pool/pool.ts';
import { Life, MAX_SAMPLES, speciesOf, type World } from '../../../workers/sim/index.ts';

export interface SeedForecast {
  seed: number;
  hash: string;
  ledger: Ledger;
  /** For each species, the highest generation alive, where the starting creatures are generation 0. */
  generations: Record<string, number>;
  birthsPutOff: number;
}

export interface ForecastOptions {
  seeds: number[];
  ticks: number;
  workers: number;
  blueprintFor(seed: number): Promise<Blueprint>;
  /** Called between ticks, with how many have just been run. */
  onProgress?(ticks: number, world: World): void;
}

/** In creature-ticks, so that progress shows about every second. */
const BATCH_WORK = 4_000_000;

function generationsOf(world: World): Record<string, number> {
  const { life, species, generation } = world.creatures;
  const highest = speciesOf(world).map(() => 0);
  for (let me = 0; me < world.totals.rows[0]; me++)
    if (life[me] === Life.Alive) highest[species[me]] = Math.max(highest[species[me]], generation[me]);
  return Object.fromEntries(speciesOf(world).map(({ name }, index) => [name, highest[index]]));
}

export async function forecastSeed(
  seed: number,
  workers: number,
  options: Omit<ForecastOptions, 'seeds' | 'workers'>,
): Promise<SeedForecast> {
  const pool = await WorldPool.create(await options.blueprintFor(seed), workers);
  try {
    const { world } = pool;
    while (world.tick < options.ticks) {
      const ticks = Math.min(options.ticks - world.tick, Math.ceil(BATCH_WORK / (world.totals.living[0] + 1000)));
      await pool.advance({ ticks, audit: true });
      options.onProgress?.(ticks, world);
    }
    const [hash, ledger] = [await pool.read('hash'), await pool.read('ledger', { points: MAX_SAMPLES + 1 })];
    return { seed, hash, ledger, generations: generationsOf(world), birthsPutOff: world.totals.birthsPutOff[0] };
  } finally {
    await pool.close();
  }
}

/** Seeds run side by side, since whole worlds share cores better than the squares of one do. */
export async function forecast(options: ForecastOptions): Promise<SeedForecast[]> {
  const concurrency = Math.min(options.seeds.length, options.workers);
  const waiting = [...options.seeds.entries()];
  const forecasts: SeedForecast[] = [];
  const runQueue = async () => {
    for (let next = waiting.shift(); next; next = waiting.shift())
      forecasts[next[0]] = await forecastSeed(next[1], Math.floor(options.workers / concurrency), options);
  };
  await Promise.all(Array.from({ length: concurrency }, runQueue)).finally(() => waiting.splice(0));
  return forecasts;
}
