/** All that the rest of the project may use of the simulation. */

export type { Crew, Phase } from './engine/jobs/crew.ts';
export { fromDegrees, headingOf, TURN, toDegrees, turnBetween } from './engine/math/angles.ts';
export { Dice, mix, mixWide } from './engine/math/random.ts';
export { clamp, FAR, FOOT, lengthOf, MAP_SQUARE, POINT, TICKS_PER_SECOND, WHOLE } from './engine/math/units.ts';
export { LAST_ATTEMPT, Planner } from './engine/routes/planner.ts';
export { findInRect, foundRows, rowsAround } from './engine/space/nearby.ts';
export {
  bytesOfTable,
  CACHE_LINE,
  type ColumnArray,
  type Columns,
  type ColumnType,
  NEVER,
  NOBODY,
  NONE,
  viewOf,
} from './engine/tables/table.ts';
export { conceals, coverAt } from './engine/terrain/cover.ts';
export { isFirmGround, roomToEdge } from './engine/terrain/footing.ts';
export { groundAt } from './engine/terrain/height.ts';
export { type PropPlan, propsIn } from './engine/terrain/props.ts';
export { clearsGround, isLineClear } from './engine/terrain/sight-line.ts';
export {
  allocateTerrain,
  bare,
  COVER_NAMES,
  Cover,
  type Grid,
  type Ground,
  openTerrain,
  type Rect,
  sampleBefore,
  sampleIndex,
  type Terrain,
  type TerrainMemory,
} from './engine/terrain/terrain.ts';
export { bucketsUnder, type Wall } from './engine/terrain/walls.ts';
export { MAX_MEMBERS, MAX_NAME_LENGTH, nameOfBand, namesOfBands } from './rules/bands/bands.ts';
export { nameOfWeapon } from './rules/combat/weapons.ts';
export { hasTask, taskOf } from './rules/decisions/conditions/orders.ts';
export { hasFlag } from './rules/decisions/conditions/thresholds.ts';
export { think } from './rules/decisions/think.ts';
export { type Measure, type Recorder, recording } from './rules/decisions/why.ts';
export { isInParty } from './rules/inputs/addressing.ts';
export {
  type BandInput,
  type Group,
  type Input,
  type OrderInput,
  type Rejection,
  reject,
  type SpawnInput,
  type SpeciesInput,
  type Verdict,
} from './rules/inputs/inputs.ts';
export { isYoung, wholeHitPoints } from './rules/life/age.ts';
export { DEFAULT_YEAR, SEASON_NAMES, seasonOf, yearOf } from './rules/life/calendar.ts';
export { growthOfCover } from './rules/life/forage.ts';
export { detectorsOf } from './rules/perception/detection.ts';
export { distanceBetween, distanceTo } from './rules/perception/distances.ts';
export { Kind } from './rules/perception/kinds.ts';
export { canSee, eyeHeightOf, heightOf } from './rules/perception/sight.ts';
export { designatedBy, isFighting } from './rules/perception/targets.ts';
export {
  CAUSES,
  type Cause,
  foundersOf,
  isFull,
  isLow,
  MAX_SAMPLES,
  sampleRowOf,
  samplesInOrder,
  takeSample,
  totalsRowOf,
} from './rules/population/ledger.ts';
export { spreadOf } from './rules/population/place.ts';
export { type Population, populate, type Scatter } from './rules/population/populate.ts';
export { deriveFromSpecies } from './rules/population/retune.ts';
export { goesInHerds } from './rules/population/roles.ts';
export { SORT_PERIOD, sortRows } from './rules/population/sort-rows.ts';
export { foundWorld, readyRows } from './rules/population/spawn.ts';
export {
  ACTION_NAMES,
  Action,
  BRAIN_NAMES,
  Brain,
  Flag,
  Gait,
  Life,
  Posture,
  ROLE_NAMES,
  Role,
  RULE_NAMES,
  Rule,
  SNEAK_NAMES,
  Sneak,
  SPECIES_BRAIN_NAMES,
  WEAPON_NAMES,
  Weapon,
} from './rules/state/codes.ts';
export { CREATURE_COLUMNS, type Creature } from './rules/state/creatures.ts';
export type { WorldEvent } from './rules/state/events.ts';
export { hashOfWorld } from './rules/state/hash.ts';
export {
  allocateWorld,
  bytesOfWorld,
  TABLES,
  type TableName,
  TILE_SHIFT,
  type WorldMemory,
} from './rules/state/layout.ts';
export { censusOf, idOf, idOrNull, rowOf, sideOf } from './rules/state/lookup.ts';
export {
  ACTIVITY_NAMES,
  isActivity,
  ORDER_NAMES,
  Outcome,
  RouteStatus,
  TASK_NAMES,
  Task,
  taskOfDeferred,
  verbOfDeferred,
} from './rules/state/order-codes.ts';
export type { BandRules, Ecology, WorldPlan } from './rules/state/plan.ts';
export {
  SETTINGS,
  type Setting,
  type SettingName,
  type Settings,
  scaled,
  settingsWith,
} from './rules/state/settings.ts';
export { DEFERRED_SLOTS, WAYPOINTS } from './rules/state/side-tables.ts';
export { MAX_SPECIES, pairOf, type SpeciesFigures, type SpeciesPlan } from './rules/state/species.ts';
export { nameOfSpecies, speciesOf } from './rules/state/species-list.ts';
export { FORMAT_1_NAMES, NAMES, type NameLists, recode } from './rules/state/stored-names.ts';
export { openWorld, sideTablesOf, type World } from './rules/state/world.ts';
export { CREATURE_PHASES, PARALLEL_PHASES, tick, wake } from './tick.ts';
