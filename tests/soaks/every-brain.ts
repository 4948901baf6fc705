// The long form of every-brain.test.ts. After a build: npx tsx tests/soaks/every-brain.ts [CREATURES] [TICKS]

import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { MAIN } from '../support/main.ts';
import { mixedWorld } from '../support/worlds.ts';

const [creatures = '20000', ticks = '10000'] = process.argv.slice(2);
const folder = mkdtempSync(join(tmpdir(), 'steppe-soak-'));
const scenario = join(folder, 'mixed.json');
writeFileSync(scenario, JSON.stringify(mixedWorld(Number(creatures))));

const runs = ['1', '2', '8'].map((workers) => {
  const words = [
    'run',
    scenario,
    '--ticks',
    ticks,
    '--workers',
    workers,
    '--json',
    ...(workers === '2' ? ['--watchdog'] : []),
  ];
  const { hash, watchdog = [] } = JSON.parse(spawnSync(process.execPath, [MAIN, ...words]).stdout.toString());
  console.log({ workers, hash, watchdog });
  return { hash, watchdog };
});
rmSync(folder, { recursive: true });
process.exitCode = runs.every(({ hash, watchdog }) => hash === runs[0].hash && watchdog.length === 0) ? 0 : 1;
