/** All that the rest of the project may use of the simulation. */

export { hasTask, taskOf } from './ai/conditions/orders.ts';
export { hasFlag } from './ai/conditions/thresholds.ts';
export { detectorsOf } from './ai/detection.ts';
export { designatedBy, isFighting } from './ai/targets.ts';
export { think } from './ai/think.ts';
export { type Measure, type Recorder, recording } from './ai/why.ts';
export { fromDegrees, headingOf, TURN, toDegrees, turnBetween } from './math/angles.ts';
export { Dice, mix, mixWide } from './math/random.ts';
export { clamp, FAR, FOOT, lengthOf, MAP_SQUARE, POINT, TICKS_PER_SECOND, WHOLE } from './math/units.ts';
export { isInParty } from './phases/addressing.ts';
export type { Crew, Phase } from './phases/crew.ts';
export { spreadOf } from './phases/place.ts';
export { deriveFromSpecies } from './phases/retune.ts';
export { goesInHerds } from './phases/roles.ts';
export { SORT_PERIOD, sortRows } from './phases/sort-rows.ts';
export { foundWorld, readyRows } from './phases/spawn.ts';
export { type Population, populate, type Scatter } from './populate.ts';
export { Kind } from './space/kinds.ts';
export { distanceBetween, distanceTo } from './space/measures.ts';
export { findInRect, foundRows, rowsAround } from './space/nearby.ts';
export { LAST_ATTEMPT, Planner } from './space/routes/planner.ts';
export { canSee, eyeHeightOf, heightOf } from './space/sight.ts';
export { conceals, coverAt } from './terrain/cover.ts';
export { isFirmGround, roomToEdge } from './terrain/footing.ts';
export { groundAt } from './terrain/height.ts';
export { type PropPlan, propsIn } from './terrain/props.ts';
export { clearsGround, isLineClear } from './terrain/sight-line.ts';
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
} from './terrain/terrain.ts';
export { bucketsUnder, type Wall } from './terrain/walls.ts';
export { CREATURE_PHASES, PARALLEL_PHASES, tick, wake } from './tick.ts';
export { isYoung, wholeHitPoints } from './world/age.ts';
export { MAX_MEMBERS, MAX_NAME_LENGTH, nameOfBand, namesOfBands } from './world/bands.ts';
export { DEFAULT_YEAR, SEASON_NAMES, seasonOf, yearOf } from './world/calendar.ts';
export { CREATURE_COLUMNS, type Creature } from './world/creatures.ts';
export type { WorldEvent } from './world/events.ts';
export { growthOfCover } from './world/forage.ts';
export { hashOfWorld } from './world/hash.ts';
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
} from './world/inputs.ts';
export { allocateWorld, bytesOfWorld, TABLES, type TableName, TILE_SHIFT, type WorldMemory } from './world/layout.ts';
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
} from './world/ledger.ts';
export { censusOf, idOf, idOrNull, rowOf, sideOf } from './world/lookup.ts';
export {
  ACTIVITY_NAMES,
  isActivity,
  ORDER_NAMES,
  Outcome,
  RouteStatus,
  TASK_NAMES,
  Task,
} from './world/order-words.ts';
export type { BandRules, Ecology, WorldPlan } from './world/plan.ts';
export { SETTINGS, type Setting, type SettingName, type Settings, scaled, settingsWith } from './world/settings.ts';
export { HELD_KINDS, WAYPOINTS } from './world/side-tables.ts';
export { MAX_SPECIES, pairOf, type SpeciesFigures, type SpeciesPlan } from './world/species.ts';
export { nameOfSpecies, speciesOf } from './world/species-list.ts';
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
} from './world/table.ts';
export { nameOfWeapon } from './world/weapons.ts';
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
} from './world/words.ts';
export { openWorld, sideTablesOf, type World } from './world/world.ts';
