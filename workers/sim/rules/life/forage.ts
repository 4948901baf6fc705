import { clamp, FAR, MILE, POINT, TICKS_PER_SECOND, WHOLE } from '../../engine/math/units.ts';
import { coverAt } from '../../engine/terrain/cover.ts';
import { COVERS, type Cover } from '../../engine/terrain/cover-kinds.ts';
import { roomToEdge } from '../../engine/terrain/footing.ts';
import { type Settings, shareFrom } from '../state/settings.ts';
import { PASTURE_SHIFT, pasturesAlong } from '../state/tables/life-tables.ts';
import type { World } from '../state/world.ts';
import { SEASON_NAMES, yearOf } from './calendar.ts';

/** Forage regrows lazily: a pasture is brought up to date only when it is grazed, so untouched land costs nothing. */

const PASTURE = 1 << PASTURE_SHIFT;
const SQUARE_MILES = (PASTURE * PASTURE) / (MILE * MILE);
const HOUR = 3600 * TICKS_PER_SECOND;
const SAMPLES = 4;

export function growthOfCover(settings: Settings, cover: Cover): number {
  return shareFrom(settings, COVERS[cover].growth);
}

function measureFertility(world: World, column: number, row: number): number {
  let sum = 0;
  for (let sample = 0; sample < SAMPLES * SAMPLES; sample++) {
    const x = (column + ((sample % SAMPLES) + 0.5) / SAMPLES) * PASTURE;
    const z = (row + (Math.floor(sample / SAMPLES) + 0.5) / SAMPLES) * PASTURE;
    if (roomToEdge(world.terrain, x, z) >= 0) sum += growthOfCover(world.settings, coverAt(world.terrain, x, z));
  }
  return (sum / (SAMPLES * SAMPLES)) | 0;
}

/** The ticks up to `tick`, each weighted by its season's growth. */
function growingTimeBy(world: World, tick: number): number {
  const { springGrowth, summerGrowth, autumnGrowth, winterGrowth } = world.settings;
  const year = yearOf(world);
  const season = year / SEASON_NAMES.length;
  const spent = (index: number) => Math.floor(tick / year) * season + clamp((tick % year) - index * season, 0, season);
  return (
    (spent(0) * springGrowth + spent(1) * summerGrowth + spent(2) * autumnGrowth + spent(3) * winterGrowth) / WHOLE
  );
}

/** Takes up to `wanted` from the pasture at a point, and returns how much was had. Short grass is slow to graze. */
export function cropPasture(world: World, x: number, z: number, wanted: number): number {
  const { eaten, grazedAt, fertility } = world.pastures;
  const { forageGrowth, forageStand, shortSward } = world.settings;
  const column = x >> PASTURE_SHIFT;
  const row = z >> PASTURE_SHIFT;
  const pasture = row * pasturesAlong(world.terrain.width) + column;
  fertility[pasture] ||= measureFertility(world, column, row) + 1;
  const growth = (forageGrowth * POINT * SQUARE_MILES * (fertility[pasture] - 1)) / (WHOLE * HOUR);
  const full = Math.min(FAR, Math.floor(growth * forageStand));
  const grown = Math.floor(growth * (growingTimeBy(world, world.tick) - growingTimeBy(world, grazedAt[pasture])));
  const stand = Math.min(full, full - eaten[pasture] + grown);
  const had = Math.min(stand, wanted, Math.floor((wanted * stand * WHOLE) / Math.max(1, full * shortSward)));
  eaten[pasture] = full - stand + had;
  grazedAt[pasture] = world.tick;
  return had;
}
