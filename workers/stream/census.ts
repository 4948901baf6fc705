import { censusOf, Life, speciesOf, type World } from '../sim/index.ts';
import { type Fog, visibleTo } from './fog.ts';

/** Under fog, only what the band can see is counted. */
export function takeCensus(world: World, fog: Fog) {
  const { tick, totals, creatures } = world;
  if (fog === null)
    return { tick, population: totals.living[0], carcasses: totals.carcasses[0], census: censusOf(world) };
  const visible = [...visibleTo(world, fog)];
  const living = visible.filter((me) => creatures.life[me] === Life.Alive);
  const counts = speciesOf(world).map(
    ({ name }, species) => [name, living.filter((me) => creatures.species[me] === species).length] as const,
  );
  const census = Object.fromEntries(counts.filter(([, count]) => count > 0));
  return { tick, population: living.length, carcasses: visible.length - living.length, census };
}
