import { CAUSES, Life, speciesOf, totalsRowOf, type World } from '../sim/index.ts';
import { sumAcrossShards } from './across-shards.ts';

export function countBySpecies({ creatures: { life, species }, totals }: World): Int32Array {
  const counted = new Int32Array(totals.species[0]);
  for (let me = 0; me < totals.rows[0]; me++) if (life[me] === Life.Alive) counted[species[me]]++;
  return counted;
}

/** The species whose ledger does not add up to a count of its living rows. */
export function unbalancedSpecies(world: World): string[] {
  const { ledger } = world;
  const counted = sumAcrossShards(world, countBySpecies, undefined);
  return speciesOf(world).flatMap(({ name }, index) => {
    const row = totalsRowOf(index);
    const entered = ledger.start[row] + ledger.births[row] + ledger.arrivals[row];
    const left = CAUSES.reduce((rest, cause) => rest - ledger[cause][row], entered);
    return left === counted[index] && left === world.species.living[index] ? [] : name;
  });
}
