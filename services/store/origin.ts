import { parse } from 'node:path';
import type { Blueprint } from '../../workers/pool/create.ts';
import { MAP_SQUARE } from '../../workers/sim/index.ts';
import { type Overrides, readScenario } from '../scenario/load.ts';
import { shippedFiles } from '../scenario/shipped.ts';
import { checksumOf } from './sqlite/packing.ts';
import type { Origin } from './sqlite/world-store.ts';

/** Of the values as written, so that neither a comment nor a new version's defaults change it. */
export async function digestOfScenario(nameOrPath: string): Promise<string> {
  return checksumOf(JSON.stringify((await readScenario(nameOrPath)).value));
}

export function originOf(scenario: string, { plan, population }: Blueprint, digest?: string): Origin {
  return { plan, scenario, digest, wildlife: population.scatters.reduce((sum, { count }) => sum + count, 0) };
}

async function isSameScenario({ scenario, digest }: Origin, asked: string): Promise<boolean> {
  // An upgrade may rewrite a shipped scenario.
  if (asked === scenario && shippedFiles('scenarios').has(scenario)) return true;
  const askedDigest = await digestOfScenario(asked);
  return digest === undefined ? parse(asked).name === parse(scenario).name : askedDigest === digest;
}

/** How the world differs from what is asked for. Only what the host chose is compared, since an upgrade changes the rest. */
export async function conflictsWith(origin: Origin, asked: Overrides & { scenario?: string }): Promise<string[]> {
  const { seed, terrain } = origin.plan;
  const squares = [terrain.width, terrain.depth].map((side) => Math.ceil(side / MAP_SQUARE));
  const flags = [
    ['--seed', seed, asked.seed],
    ['--wildlife', origin.wildlife, asked.wildlife],
    ['--squares', squares.join('x'), asked.squares?.join('x')],
  ];
  const conflicts = flags
    .filter(([, made, given]) => made !== undefined && given !== undefined && made !== given)
    .map(([flag, made, given]) => `${flag} was ${made}, not ${given}`);
  if (asked.scenario === undefined || (await isSameScenario(origin, asked.scenario))) return conflicts;
  const isEdited = asked.scenario === origin.scenario;
  return [`--scenario ${isEdited ? 'has been edited since' : `was not "${asked.scenario}"`}`, ...conflicts];
}
