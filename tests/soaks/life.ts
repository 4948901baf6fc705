// npx tsx tests/soaks/life.ts [SEEDS] [HOURS] [mixed|grazers] [FORAGE], after a build. Exits 1 on a fault.
// It prints a JSON line a seed, and draws a chart in the file that CHART names.
import { writeFileSync } from 'node:fs';
import { blueprintOf } from '../../services/scenario/load.ts';
import { forecastChart } from '../../services/tools/forecast/files.ts';
import { forecast } from '../../services/tools/forecast/forecast.ts';
import { summarise } from '../../services/tools/forecast/summary.ts';
import { faultsOfHerds, faultsOfLife, surveyHerds } from '../support/life.ts';
import { LifeTally } from './life-tally.ts';

const [seeds = '1,2,3,4,5', hours = '12', kind = 'mixed', forage] = process.argv.slice(2);
const ticks = Number(hours) * 54_000;
const GRAZERS = { mix: { hippidion: 50, bison: 32, mammoth: 10, crane: 4, swan: 2 }, squares: [1, 1], wildlife: 1500 };
const scenario = {
  squares: [3, 1],
  wildlife: 5000,
  ...(kind === 'grazers' && GRAZERS),
  ...(forage && { settings: { forageGrowth: Number(forage) } }),
};

const outlooks = [];
for (const seed of seeds.split(',').map(Number)) {
  let survey = null;
  const tally = new LifeTally();
  const [outlook] = await forecast({
    seeds: [seed],
    ticks,
    workers: 1,
    blueprintFor: () => blueprintOf({ ...scenario, seed }),
    onProgress(_done, world) {
      tally.observe(world);
      if (world.tick === ticks) survey = surveyHerds(world);
    },
  });
  const faults = kind === 'grazers' ? faultsOfHerds(survey) : [...faultsOfLife(outlook, survey), ...tally.faults()];
  outlooks.push(outlook);
  console.log(JSON.stringify({ seed, faults, survey, tally, species: summarise([outlook]), outlook }));
  console.error(`Seed ${seed}: ${faults.join('; ') || 'no faults'}.`);
  if (faults.length > 0) process.exitCode = 1;
}
if (process.env.CHART) writeFileSync(process.env.CHART, forecastChart(`${scenario.wildlife} creatures`, outlooks));
