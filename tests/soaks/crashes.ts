// The long form of crashes.test.ts. After a build: npx tsx tests/soaks/crashes.ts [KILLS] [SEED]

import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { crashRepeatedly } from '../support/crashes.ts';
import { MAIN } from '../support/main.ts';

const [kills = 100, seed = 1] = process.argv.slice(2).map(Number);
const folder = mkdtempSync(join(tmpdir(), 'steppe-soak-'));
const steppe = (...words) => spawnSync(process.execPath, [MAIN, ...words], { stdio: 'inherit' }).status;

steppe('new', folder, '--scenario', 'friends', '--wildlife', '500');
const result = await crashRepeatedly(folder, kills, seed);
console.log(result);
const isWhole = steppe('verify', folder) === 0 && result.faults.length === 0 && result.mostTicksLost <= 15;
if (isWhole) rmSync(folder, { recursive: true });
else console.log(`The world is kept in ${folder}.`);
process.exitCode = isWhole ? 0 : 1;
