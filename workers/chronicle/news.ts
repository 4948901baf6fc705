import { capitalised } from '../../proto/words.ts';
import {
  foundersOf,
  type Input,
  nameOfSpecies,
  SEASON_NAMES,
  seasonAt,
  seasonOf,
  TICKS_PER_SECOND,
  traitsOfSpecies,
  type World,
  type WorldEvent,
  yearOf,
} from '../sim/index.ts';
import { deedsOf, foundingOf } from './band-deeds.ts';
import type { News } from './deed.ts';

const COUNT_PERIOD = 60 * TICKS_PER_SECOND;
/** The fortunes of fewer are only chance. */
const LEAST_FOUNDERS = 5;
const SEASON_WORDS = [
  'The grass is growing.',
  'The young are afoot.',
  'The herds are turning back.',
  'Forage is scarce.',
];

function addWorldNews(world: World, news: News): void {
  const { tick } = world;
  const season = seasonOf(world);
  if (season !== seasonAt(world, tick - 1)) {
    const year = Math.floor(tick / yearOf(world)) + 1;
    const text = `${capitalised(SEASON_NAMES[season])} came, in year ${year}. ${SEASON_WORDS[season]}`;
    news.seasons.push({ tick, kind: 'season', text });
  }
  if (tick % COUNT_PERIOD !== 0) return;
  for (let species = 0; species < world.totals.species[0]; species++) {
    const founders = foundersOf(world, species);
    if (founders < LEAST_FOUNDERS || traitsOfSpecies(world, species).isPerson) continue;
    news.counts.push({ tick, species: nameOfSpecies(world, species), share: world.species.living[species] / founders });
  }
}

/** After each tick. It depends only on the history, so a replay writes the same chronicle again. */
export function gatherNews(world: World, news: News, events: WorldEvent[], accepted: Input[]): void {
  for (const input of accepted) {
    if (input.type === 'band') news.deeds.push(...foundingOf(world, input.name));
    else if (input.type === 'remove-band') news.removedBands.push(input.band);
  }
  if (world.totals.bands[0] > 0) for (const event of events) news.deeds.push(...deedsOf(world, event));
  if (world.plan.ecology) addWorldNews(world, news);
}
