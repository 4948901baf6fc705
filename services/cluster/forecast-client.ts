import { setTimeout as sleep } from 'node:timers/promises';
import { deserialize, serialize } from 'node:v8';
import { InputError } from '../input-error.ts';
import type { ForecastOptions, SeedForecast } from '../tools/forecast/forecast.ts';
import { type Bus, newId } from './bus.ts';
import { receiveAt, Sender } from './channel.ts';
import type { ForecastJob, ForecastProgress } from './forecast-worker.ts';
import { PATIENCE_MS, queueOf } from './forecast-worker.ts';
import { Members, versionMismatch } from './members.ts';

const CLAIM_MS = 1000;
const RETRY_MS = 200;

/** Resolves with null if its node is lost, or drops the job. */
function runJob(bus: Bus, members: Members, id: string, job: ForecastJob, onProgress: (ticks: number) => void) {
  const sender = new Sender(bus, `job.${id}`);
  const stops = [() => sender.close()];
  return new Promise<SeedForecast | null>((resolve, reject) => {
    const watch = setInterval(
      () => members.of('node').some(({ forecasts }) => forecasts.includes(id)) || resolve(null),
      CLAIM_MS,
    );
    const stopReceiving = receiveAt(bus, `results.${id}`, (bytes) => {
      const progress: ForecastProgress = deserialize(bytes);
      if ('ticks' in progress) onProgress(progress.ticks);
      else if ('forecast' in progress) resolve(progress.forecast);
      else reject(new Error(`Seed ${job.seed} failed on its node: ${progress.error}`));
    });
    stops.push(stopReceiving, () => clearInterval(watch));
    sender.send(serialize(job));
  }).finally(() => {
    for (const stop of stops) stop();
  });
}

export async function forecastOnNodes(
  bus: Bus,
  options: Omit<ForecastOptions, 'workers'> & { onProgress(ticks: number): void },
): Promise<SeedForecast[]> {
  const members = new Members(bus, ['node'], () => null);
  const freeNodes = () => members.of('node').filter(({ epoch }) => epoch === null);
  const lackOfNodes = () => {
    const mismatched = members.all('node').filter(({ version }) => version !== members.self.version);
    const advice =
      members.of('node').length > 0
        ? 'Each has a shard. Start more than the --shards of serve, or give some another --cluster.'
        : 'Start one with "steppe node --nats URL".';
    const lack = `The cluster "${bus.cluster}" has no free node. ${advice}`;
    return new InputError([lack, ...mismatched.map((node) => versionMismatch(node, members.self))].join(' '));
  };
  const [waiting, running] = [[...options.seeds], new Set<number>()];
  const forecasts = new Map<number, SeedForecast>();
  let failure: unknown;
  const run = async (seed: number, id: string) => {
    let done = 0;
    const job = { seed, ticks: options.ticks, blueprint: await options.blueprintFor(seed) };
    const forecast = await runJob(bus, members, id, job, (ticks) => {
      done += ticks;
      options.onProgress(ticks);
    });
    if (forecast) return void forecasts.set(seed, forecast);
    options.onProgress(-done);
    waiting.push(seed);
  };
  try {
    await members.discover();
    if (freeNodes().length === 0) throw lackOfNodes();
    for (let hadNodesAt = Date.now(); forecasts.size < options.seeds.length; ) {
      if (failure) throw failure;
      if (freeNodes().length > 0 || running.size > 0) hadNodesAt = Date.now();
      if (Date.now() - hadNodesAt > PATIENCE_MS) throw lackOfNodes();
      const id = newId();
      const node =
        waiting.length > 0 &&
        (await bus.request(queueOf(members.self.version), [Buffer.from(id)], CLAIM_MS).catch(() => null));
      const seed = node ? waiting.shift() : undefined;
      if (!node || seed === undefined) await sleep(RETRY_MS);
      else {
        running.add(seed);
        run(seed, id)
          .catch((error) => {
            failure = error;
          })
          .finally(() => running.delete(seed));
      }
    }
    return options.seeds.flatMap((seed) => forecasts.get(seed) ?? []);
  } finally {
    members.close();
  }
}
