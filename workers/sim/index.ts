/** All that the rest of the project may use of the simulation. */

export { addToBlock, BLOCK_ROWS, countDownBlock, matchBlock } from './engine/jobs/vectors.ts';
export { eastOf, fromDegrees, headingOf, southOf, TURN, toDegrees, turnBetween } from './engine/math/angles.ts';
export { mix, mixWide, Random } from './engine/math/random.ts';
export { clamp, FOOT, lengthOf, MAP_SQUARE, POINT, scaled, TICKS_PER_SECOND, WHOLE } from './engine/math/units.ts';
export { LAST_ATTEMPT, Planner } from './engine/routes/planner.ts';
export { addToIndex, removeFromIndex, tileOfCell } from './engine/space/cell-index.ts';
export { findInRect, foundRows, rowsAround } from './engine/space/nearby.ts';
export { CELL_SHIFT, TILE_SHIFT } from './engine/space/space.ts';
export {
  bytesOfTable,
  CACHE_LINE,
  type ColumnArray,
  type Columns,
  type ColumnType,
  gather,
  NEVER,
  NOBODY,
  NONE,
  resetRows,
  scatter,
  viewOf,
} from './engine/tables/table.ts';
export { coverAt } from './engine/terrain/cover.ts';
export { COVER_NAMES, COVERS, Cover } from './engine/terrain/cover-kinds.ts';
export { isFirmGround, roomToEdge } from './engine/terrain/footing.ts';
export { groundAt } from './engine/terrain/height.ts';
export { propsIn } from './engine/terrain/props.ts';
export type { Rect } from './engine/terrain/rect.ts';
export { clearsGround, isLineClear } from './engine/terrain/sight-line.ts';
export {
  allocateTerrain,
  bare,
  type Grid,
  type Ground,
  openTerrain,
  type PropPlan,
  sampleBefore,
  sampleIndex,
  type Terrain,
  type TerrainMemory,
} from './engine/terrain/terrain.ts';
export { indexAddedWalls } from './engine/terrain/wall-edits.ts';
export { bucketsUnder, type NumberedWall, type Wall } from './engine/terrain/walls.ts';
export { haloOf } from './halo.ts';
export { ACTION_NAMES, ACTIONS, fromStoredJson, openWorld, RULEBOOK, toStoredJson } from './open-world.ts';
export { encountersOf, SHIPPED_ENCOUNTERS } from './rules/band-life/encounter-table.ts';
export { hoardsSeenBy, idOfHoard, meatInHoard, questsOf } from './rules/band-life/hoards.ts';
export { idOfSign, signRowsOf } from './rules/band-life/signs.ts';
export { isBand, MAX_MEMBERS, nameOfBand, namesOfBands } from './rules/bands/bands.ts';
export { nicknameOf } from './rules/bands/nicknames.ts';
export { ACTIVITY_NAMES, ORDER_NAMES, ORDERS } from './rules/bands/order-list.ts';
export { deferredRowsOf } from './rules/bands/order-status.ts';
export { setOwner } from './rules/bands/owners.ts';
export { FOE } from './rules/bands/subjects.ts';
export { deathOf } from './rules/combat/death.ts';
export { nameOfWeapon } from './rules/combat/weapons.ts';
export { isSighting } from './rules/data-brains/build.ts';
export { whyBrainsDoNotFit } from './rules/data-brains/replace.ts';
export {
  BRAIN_NAMES,
  BRAINS,
  brainNamed,
  brainOfCreature,
  REFLEXES,
  RULE_NAMES,
  SPECIES_BRAIN_NAMES,
  traitsOfPlan,
} from './rules/decisions/brain-list.ts';
export { hasTask } from './rules/decisions/conditions/orders.ts';
export type { Brain, BrainLine } from './rules/decisions/define-brain.ts';
export { think } from './rules/decisions/think.ts';
export { type Measure, type Recorder, recording } from './rules/decisions/why.ts';
export { objectionToEdit } from './rules/edits/admit-edit.ts';
export { avatarsOf, isAvatar, MAX_AVATARS } from './rules/game/avatars.ts';
export { type AvatarMove, packMoves } from './rules/game/move-packing.ts';
export { indexCensus, takeCensus } from './rules/herds/census.ts';
export { describeHerd, leadersOnBeat, PUBLISHED_COLUMNS } from './rules/herds/herds.ts';
export { isInParty } from './rules/inputs/addressing.ts';
export type { BrainInput } from './rules/inputs/inputs.ts';
export {
  type BandInput,
  type BandRemoval,
  type CreatureEdit,
  type Edit,
  GAME,
  type Group,
  type Input,
  type MoveInput,
  type OrderInput,
  type Rejection,
  reject,
  type SpawnInput,
  type SpeciesInput,
  type StrikeInput,
  type Verdict,
} from './rules/inputs/inputs.ts';
export { objectionToBand } from './rules/inputs/newcomers.ts';
export { faultInText } from './rules/inputs/plain-text.ts';
export { isYoung, wholeHitPoints } from './rules/life/age.ts';
export { DEFAULT_YEAR, SEASON_NAMES, seasonAt, seasonOf, yearOf } from './rules/life/calendar.ts';
export { growthOfCover } from './rules/life/forage.ts';
export { forgetBounds } from './rules/movement/coasting.ts';
export { resetBoundsAround } from './rules/movement/neighbours.ts';
export { detectorsOf } from './rules/perception/detection.ts';
export { distanceBetween, distanceTo } from './rules/perception/distances.ts';
export { areaAround, Kind, kindOf } from './rules/perception/kinds.ts';
export { hasFlag, isHostilePerson, isPerson, traitsOfSpecies } from './rules/perception/sides.ts';
export { canSee, eyeHeightOf, heightOf } from './rules/perception/sight.ts';
export { designatedBy, mayTarget } from './rules/perception/targets.ts';
export { wakeWatchersOf } from './rules/perception/watching.ts';
export {
  CAUSES,
  type Cause,
  foundersOf,
  isFull,
  isLow,
  sampleRowOf,
  samplesInOrder,
  takeSample,
  totalsRowOf,
} from './rules/population/ledger.ts';
export { spreadOf } from './rules/population/place.ts';
export { type Population, populate, type Scatter } from './rules/population/populate.ts';
export { deriveFromSpecies } from './rules/population/retune.ts';
export { goesInHerds, mayOwn } from './rules/population/roles.ts';
export { SORT_PERIOD, sortRows, sortWindowAt } from './rules/population/sort-rows.ts';
export { claimRow, initializeWorld, readyRows } from './rules/population/spawn.ts';
export { type BandRules, type Encounter, MAX_ENCOUNTERS } from './rules/state/band-rules.ts';
export { type BrainPlan, type ConditionPlan, type LinePlan, MAX_BRAIN_LENGTH } from './rules/state/brain-plans.ts';
export { wake } from './rules/state/due.ts';
export { followEdits } from './rules/state/editions.ts';
export type { WorldEvent } from './rules/state/events.ts';
export { hashOfWorld } from './rules/state/hash.ts';
export { censusOf, idOf, idOrNull, referrersOf, rowOf, sideOf } from './rules/state/lookup.ts';
export type { Crew, SharedWork } from './rules/state/phase.ts';
export type { Ecology, WorldPlan, Zone } from './rules/state/plan.ts';
export {
  SETTINGS,
  type Setting,
  type SettingName,
  type Settings,
  settingsWith,
  shareFrom,
} from './rules/state/settings.ts';
export { nameOfSpecies, speciesOf } from './rules/state/species-list.ts';
export { FORMAT_1_NAMES, type NameLists, recode } from './rules/state/stored-names.ts';
export { SIGN_KINDS } from './rules/state/tables/band-life-tables.ts';
export {
  Action,
  ANIMAL_ROLES,
  Flag,
  Gait,
  isFighting,
  isHeld,
  Life,
  PEOPLE_ROLES,
  Posture,
  ROLE_NAMES,
  Role,
  type RoleName,
  Rule,
  SNEAK_NAMES,
  Sneak,
  WEAPON_NAMES,
  Weapon,
} from './rules/state/tables/codes.ts';
export {
  CREATURE_COLUMNS,
  type Creature,
  IN_MIND,
  NEIGHBOURS,
  WORLD_WIDE_COLUMNS,
} from './rules/state/tables/creatures.ts';
export { GOAL_STATUSES, type Goal, GoalStatus } from './rules/state/tables/goal-table.ts';
export { allocateWorld, bytesOfWorld, TABLES, type TableName, type WorldMemory } from './rules/state/tables/layout.ts';
export { MAX_SAMPLES } from './rules/state/tables/life-tables.ts';
export { NO_TASK, Outcome, RouteStatus, Style } from './rules/state/tables/order-codes.ts';
export {
  DEFERRED_SLOTS,
  MAX_NAME_LENGTH,
  MAX_NAMES,
  STEERING_COLUMNS,
  WAYPOINTS,
} from './rules/state/tables/side-tables.ts';
export { MAX_SPECIES, pairOf, type SpeciesFigures, type SpeciesPlan } from './rules/state/tables/species.ts';
export { MAX_ZONE_OVERLAP } from './rules/state/tables/zone-tables.ts';
export { type Area, type Shards, sideTablesOf, type World } from './rules/state/world.ts';
export { areasForSerialSteps, rowsForSerialSteps } from './serial-reads.ts';
export { prepareFirstTick, runPhases, SHARED_WORK, tick } from './tick.ts';
