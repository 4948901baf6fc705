import { WHOLE } from '../../../engine/math/units.ts';
import { cache, NEVER, NONE, named, slot, state } from '../../../engine/tables/table.ts';
import { WALL_TOTAL_COLUMNS } from '../../../engine/terrain/wall-edits.ts';
import { BAND_LIFE_COLUMNS } from './band-life-tables.ts';

/** The part of a herd's row that is its leader's own: nobody else reads or writes it within a tick. */
export const STEERING_COLUMNS = {
  course: state('u16'),
  /** 1 while it goes against its species' direction, having turned back. */
  turnedBack: state('u8'),
  /** 1 if it last set its course in autumn or winter. */
  isWintering: state('u8'),
  /** The heading away from what the leader fled, and until when it replaces the course. */
  bend: state('u16'),
  bendUntil: state('i32', NEVER),
  /** When a hungry pack last checked for scent, and where the prey then was, if it smelt any. */
  sniffedAt: state('i32', NEVER),
  hasScent: state('u8'),
  scentX: state('i32'),
  scentZ: state('i32'),
  /** The fewest hit points among the members near the leader. */
  weakest: state('i32'),
};

export const HERD_COLUMNS = {
  // World-wide: changed only between ticks.
  id: state('f64'),
  beat: state('u8'),
  species: state('u8'),
  role: named('role'),
  /** 1 if other herds may join it. */
  isOpen: state('u8'),
  /** The living member with the lowest id. */
  leader: state('row'),
  size: state('i32'),
  /** How far a member may stray from the leader. */
  range: state('i32'),
  /** The share of its needs that it found when it last grazed. */
  fed: state('u16', WHOLE),
  /** Where the leader was on the last beat, its course, and whether it was migrating and in the air. */
  x: state('i32'),
  z: state('i32'),
  heading: state('u16'),
  onTheMove: state('u8'),
  isAloft: state('u8'),
  /** 1 if it lives at a shelter, and where that is. */
  hasHome: state('u8'),
  homeX: state('i32'),
  homeZ: state('i32'),
  /** When a member last raised the alarm, and where the danger was. */
  alarmAt: state('i32', NEVER),
  alarmX: state('i32'),
  alarmZ: state('i32'),
  /** The band that an encounter has sent it to, and when; that encounter's place in the table; and where the band was. */
  sentTo: state('i16', NONE),
  sentAt: state('i32'),
  encounter: state('u8'),
  sentX: state('i32'),
  sentZ: state('i32'),

  ...STEERING_COLUMNS,
};

/** Each herd, and each creature that is in none, as of the last census. */
export const CENSUS_COLUMNS = {
  /** A herd's id, or minus a creature's. */
  id: state('f64'),
  /** The herd's entry then, which another may have taken since. */
  herd: slot(NONE),
  species: state('u8'),
  x: state('i32'),
  z: state('i32'),
  size: state('i32'),
  weakest: state('i32'),
  isAloft: state('u8'),
};

export const BAND_COLUMNS = {
  lead: state('row'),
  /** 1 while its players are away and nobody targets it. */
  camping: state('u8'),
  nameLength: state('u8'),
  /** Its goods. */
  meat: state('i32'),
  players: state('i32'),
  /** When its last player left, and when its last member died. NEVER if that is not how things stand. */
  leftAt: state('i32', NEVER),
  wipedAt: state('i32', NEVER),
  /** The id of the lead that was last told of, and where that was. */
  toldLead: state('f64'),
  lastX: state('i32'),
  lastZ: state('i32'),
  /** Where it starts again after a wipe, and with how many. */
  startX: state('i32'),
  startZ: state('i32'),
  startSize: state('u8'),
  ...BAND_LIFE_COLUMNS,
};

/** MAX_NAME_LENGTH rows for each band. */
export const BAND_NAME_COLUMNS = {
  code: state('u16'),
};

/** One entry for each creature on a band's side, each avatar, and any other that a game has given an order. */
export const ORDER_COLUMNS = {
  creature: state('row'),
  task: named('order'),
  /** The point of the task, or the last known place of its subject. */
  x: state('i32'),
  z: state('i32'),
  /** The serial number of the sign that it follows, or 0. */
  sign: state('i32'),
  /** 1 while it waits for others who follow that sign. */
  waits: state('u8'),
  /** Whom the task is about. */
  subject: state('row'),
  designated: state('row'),
  style: state('u8'),
  outcome: named('outcome'),
  /** Ticks spent at the work of an activity, or in retreat from an attack. */
  worked: state('i32'),
  /** The meat that the task has brought the band, and cost it. */
  gained: state('i32'),
  paid: state('i32'),
  /** When it last had its foe in sight. (x, z) is where that was. */
  sightedAt: state('i32'),
  /** The id of whoever exposed it, and 1 once its band has been told. */
  exposedBy: state('f64'),
  toldExposed: state('u8'),
  /** When an enemy last took it for a target while it was unseen. Any thread may write this tick here. */
  pickedOutAt: state('i32', NEVER),
  /** Which accepted order the task came from. */
  serial: state('f64'),
  status: state('u8'),
  /** 1 once it has reached the point. */
  arrived: state('u8'),
  /** When an avatar was last moved. */
  movedAt: state('i32', NEVER),
};

/** Orders that wait for the signal. Each entry of the orders table has DEFERRED_SLOTS rows: a task, a stance, a weapon and a target. */
export const DEFERRED_COLUMNS = {
  /** 0 if the row is empty. */
  serial: state('f64'),
  order: named('order'),
  sign: state('i32'),
  x: state('i32'),
  z: state('i32'),
  subject: state('row'),
};

export const DEFERRED_SLOTS = 4;

/** One entry for each creature that may need the planner. With the waypoints, this is all of the planner's state. */
export const ROUTE_COLUMNS = {
  creature: state('row'),
  /** 1 for a wild animal's, which is taken back once it is not used. */
  isTemporary: state('u8'),
  /** 1 if it was on its way when it asked, and so keeps going while it waits. */
  keepsGoing: state('u8'),
  status: state('u8'),
  goalX: state('i32'),
  goalZ: state('i32'),
  /** When it joined the queue, or was last answered. */
  askedAt: state('i32'),
  /** How many searches have run out of work. */
  attempt: state('u8'),
  count: state('u8'),
  next: state('u8'),
  reviewedAt: state('i32', NEVER),
  /** When its headway was last judged, the least way that it has had left, and how many times running it made none. */
  judgedAt: state('i32'),
  leastLeft: state('i32'),
  stalls: state('u8'),
  /** The last known place of its owner. */
  ownerX: state('i32'),
  ownerZ: state('i32'),
};

export const WAYPOINTS = 32;

/** WAYPOINTS rows for each route. */
export const WAYPOINT_COLUMNS = {
  x: state('i32'),
  z: state('i32'),
};

/** Speeds are by the tick, and `y` is above the world's zero. */
export const MISSILE_COLUMNS = {
  shooter: state('row'),
  weapon: state('u8'),
  damage: state('i32'),
  fromHiding: state('u8'),
  thrownAt: state('i32'),
  x: state('i32'),
  y: state('i32'),
  z: state('i32'),
  speedX: state('i32'),
  speedY: state('i32'),
  speedZ: state('i32'),
  /** 1 if it has come down in this tick. */
  isSpent: cache('u8'),
};

/** This tick's harm, with all that applying it needs to know of the attacker. */
export const WOUND_COLUMNS = {
  victim: cache('row'),
  /** NOBODY for hunger and age, and for a missile whose thrower is gone. */
  by: cache('row'),
  /** A place in CAUSES: what the victim dies of, if it does. */
  cause: cache('u8'),
  weapon: cache('u8'),
  damage: cache('i32'),
  /** How many ticks the missile flew. */
  flight: cache('u8'),
  fromAfar: cache('u8'),
  surprises: cache('u8'),
  /** Such a blow is pulled, so that it never kills. */
  subdues: cache('u8'),
  isFatal: cache('u8'),
};

/** The most that a game can deal in one tick. */
export const MAX_STRIKES = 4096;

/** One stands at each home. */
export const SHELTER_COLUMNS = {
  x: state('i32'),
  z: state('i32'),
  /** For how long nobody has lived there. */
  emptyFor: state('i32'),
};

/** World-wide counters: a table of one row. */
export const TOTAL_COLUMNS = {
  tick: state('i32'),
  lastId: state('f64'),
  lastOrder: state('f64'),
  lastHerd: state('f64'),
  /** How many of the scenario's orders have entered. */
  scripted: state('i32'),
  living: state('i32'),
  carcasses: state('i32'),
  herds: slot(),
  bands: state('i32'),
  orders: slot(),
  routes: slot(),
  missiles: slot(),
  requests: slot(),
  census: slot(),
  shelters: state('i32'),
  hoards: state('i32'),
  lastHoard: state('i32'),
  /** When a herd on its way to a band was last told where that is. */
  herdAimedAt: state('i32'),
  occupants: state('i32'),
  species: state('i32'),
  /** How many times the species have been changed, and the length of their list as text. */
  speciesEdition: state('i32'),
  speciesText: state('i32'),
  /** How many times something that compiled code takes for a constant has been changed. See `editions.ts`. */
  rulesEdition: state('i32'),
  settingsText: state('i32'),
  brainText: state('i32'),
  namesEdition: state('i32'),
  namesText: state('i32'),
  nicknamesEdition: state('i32'),
  nicknamesText: state('i32'),
  ...WALL_TOTAL_COLUMNS,

  /** The ledger's. */
  samples: state('i32'),
  /** Births that have been put off because the world was full. */
  birthsPutOff: state('f64'),
  // Entries of those tables that can be used again.
  freeHerds: slot(),
  freeOrders: slot(),
  freeRoutes: slot(),
  /** Rows in use, empty ones among them. */
  rows: cache('i32'),
  /** Rows that have been given their initial values. The pages of the rest are untouched, and so cost nothing. */
  readyRows: cache('i32'),
  /** Where the search for an empty row goes on from. */
  nextGap: cache('i32'),
  /** The longest step that any land creature can take. */
  fastestStep: cache('i32'),
  /** The longest walking step. */
  calmStep: cache('i32'),
  widestRadius: cache('i32'),
  // Lengths of the lists that phases append to.
  strikers: cache('i32'),
  eaters: cache('i32'),
  wounds: cache('i32'),
  fastMovers: cache('i32'),
  crossings: cache('i32'),
  due: cache('i32'),
  planned: cache('i32'),
  ranges: cache('i32'),

  /** The window of rows that is being sorted, and where it ends without its gaps. */
  sortFrom: cache('i32'),
  sortTo: cache('i32'),
  sortedTo: cache('i32'),
};

/** Filled by parallel phases in any order, and read by a later step that does not depend on it. */
export const LIST_COLUMNS = {
  /** Creatures whose blow or throw comes in this tick, and those that take a bite. */
  strikers: cache('i32'),
  eaters: cache('i32'),
  /** Land creatures that go faster than a walk. */
  fastMovers: cache('i32'),
  /** Creatures that have left their index cell. */
  crossings: cache('i32'),
  /** Creatures whose turn it is in `live`. */
  due: cache('i32'),
  /** The routes that are planned this tick. */
  planned: cache('i32'),
};

/** Working space for the re-sort. */
export const SORT_COLUMNS = {
  oldRow: cache('i32'),
  newRow: cache('i32'),
};

/** The jobs of a phase: a map square's rows, or a part of a crowded square's. */
export const RANGE_COLUMNS = {
  from: cache('i32'),
  to: cache('i32'),
};

export const HASTE_COLUMNS = {
  /** For each index cell, when somebody in or near it last went faster than a walk. */
  stamp: cache('i32'),
};

export const MAX_NAME_LENGTH = 64;

/** How many bands can be made in a running world. */
export const SPARE_BANDS = 1024;

/** What `subject`, `x` and `z` hold depends on the kind. */
export const REQUEST_COLUMNS = {
  kind: named('request'),
  creature: state('row'),
  subject: state('row'),
  x: state('i32'),
  z: state('i32'),
};

/** The most that one tick can bring for each creature. */
export const REQUESTS_PER_CREATURE = 8;

/** Room for every setting, with its name, and for the longest table of encounters. */
export const MAX_SETTINGS_TEXT = 32_768;

/** How many creatures can bear names that they were given in the running world, and the room for those as text. */
export const MAX_NAMES = 10_000;
export const MAX_NAMES_TEXT = MAX_NAMES * (MAX_NAME_LENGTH + 24);

/** Room for about 10,000 of the names that players give their people. */
export const MAX_NICKNAMES_TEXT = 262_144;
