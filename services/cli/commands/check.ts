import type { Command } from 'commander';
import { FOOT, haloOf } from '../../../workers/sim/index.ts';
import { loadBlueprint } from '../../scenario/load.ts';
import { foodWarnings } from '../../scenario/warnings.ts';
import { addWorldOptions, type WorldOptions } from '../options.ts';
import { printResult } from '../output.ts';

async function check(scenario: string, options: WorldOptions): Promise<void> {
  const ofPlaces: string[] = [];
  const blueprint = await loadBlueprint(scenario, options, (warning) => ofPlaces.push(warning));
  const { groups, scatters } = blueprint.population;
  const creatures = [...groups, ...scatters].reduce((sum, { count }) => sum + count, 0);
  const ofFood = foodWarnings(blueprint);
  for (const warning of ofPlaces) console.error(warning);
  for (const warning of ofFood) console.error(`${scenario}: warning: ${warning}`);
  const warnings = [...ofPlaces, ...ofFood];
  const remark =
    warnings.length === 0 ? '' : `, with ${warnings.length} ${warnings.length === 1 ? 'warning' : 'warnings'}`;
  const halo = Math.ceil(haloOf(blueprint.plan.settings, blueprint.plan.species) / FOOT);
  printResult(
    options.json,
    { ok: true, creatures, warnings, halo },
    () =>
      `${scenario} is valid${remark}: ${creatures} creatures.\nA change travels at most ${halo} ft in a tick (the halo).`,
  );
}

export function addCheckCommand(program: Command): void {
  const command = program
    .command('check')
    .description('validate a scenario, and warn of creatures that are stranded or have nothing to eat')
    .argument('<scenario>', 'a scenario file, or the name of a shipped one');
  addWorldOptions(command).action(check);
}
