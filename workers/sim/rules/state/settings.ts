import { fromDegrees } from '../../engine/math/angles.ts';
import { FOOT, TICKS_PER_SECOND, WHOLE } from '../../engine/math/units.ts';

/** `share` is a fraction or a multiple, and `count` a plain whole number. */
export type Unit = 'feet' | 'seconds' | 'degrees' | 'share' | 'count';

export interface Setting {
  unit: Unit;
  /** The default, and the limits, in that unit. */
  value: number;
  min: number;
  max: number;
  about: string;
}

const TICK = 1 / TICKS_PER_SECOND;

function inUnit(unit: Unit, least: number, most: number) {
  return (value: number, about: string, min = least, max = most): Setting => ({ unit, value, min, max, about });
}

const feet = inUnit('feet', 0, 5280);
const seconds = inUnit('seconds', 0, 1_000_000);
const degrees = inUnit('degrees', 1, 180);
const share = inUnit('share', 0, 1);
const count = inUnit('count', 0, 1_000_000);

/** Every figure of the rules. A scenario can change any of them by name. */
export const SETTINGS = {
  hysteresis: share(1.25, 'How much wider a threshold is for a creature already acting on it', 1, 4),

  sightRange: feet(300, 'How far off a creature in the open can be seen'),
  coverSightRange: feet(50, 'How far off a creature in cover can be seen'),
  contactRange: feet(
    400,
    'Beyond this, and beyond sight, a threat is forgotten and an owner is known only by its last place',
  ),
  searchPeriod: seconds(1, 'Time between searches for a target', TICK),
  heldSearchPeriod: seconds(3 * TICK, 'Time between searches for a closer target while holding one', TICK),
  closeRange: feet(20, 'A threat this near sets off a reflex'),
  hurtMemory: seconds(10, 'How long whoever hurt a creature counts as its threat'),
  threatMemory: seconds(5, 'How long a threat is remembered once out of sight'),
  strengthRange: feet(100, 'Packmates and allies this near add to strength'),
  halfDeadHealth: share(0.5, 'Health at or under which a creature flees any threat'),
  woundedSpeed: share(0.85, 'How fast such a creature flees, as a share of its best', 0.1),
  minFlight: seconds(3, 'The shortest flight'),
  safeFromThreat: feet(100, 'A flight from a close threat goes on until it is this far off'),
  surpriseTime: seconds(2, 'How long a creature is stunned by a blow from a sneaker that it had not detected'),
  underFireTime: seconds(5, 'How long a creature is under fire after a missile hits it'),
  leaveChance: share(0.1, 'The chance each second that an attacker leaves a target that is up a tree'),
  giveUpTime: seconds(30, 'How long a creature may fail to gain on what it is after before it gives up', 1, 3600),
  leastGain: feet(0.5, 'How much nearer it must get in a second to be gaining'),
  ignoreTime: seconds(120, 'How long it then ignores what it gave up on'),
  corneredWindow: seconds(5, 'Three blocks within this time corner a fleeing creature'),
  blockGap: seconds(5 * TICK, 'Blocks closer together than this count as one'),
  recoverTime: seconds(1, 'How long a creature goes along a free heading after a bump', TICK, 60),

  facing: degrees(30, 'How far off a heading still counts as facing it'),
  runSpeed: share(2, 'Running speed, in walking speeds', 1, 8),
  sprintSpeed: share(4, 'Sprinting speed, in walking speeds', 1, 8),
  sneakSpeed: share(0.6, 'Sneaking speed, in walking speeds', 0.05),
  avoidRange: feet(4, 'How far ahead a walker looks for obstacles', 0, 30),
  avoidTime: seconds(5 * TICK, 'How far ahead a fast mover looks for obstacles', 0, 2),
  steerPeriod: seconds(
    5 * TICK,
    'Time between looks for other bodies by a wild animal that is walking straight on',
    TICK,
    1,
  ),
  elbowRoom: feet(2.5, 'How wide of other bodies a walker passes when it can', 0, 30),
  maxSwerve: degrees(157.5, 'The widest turn to get round an obstacle'),
  maxFleeingSwerve: degrees(90, 'The widest such turn while fleeing a threat'),
  maxGrade: share(1, 'The steepest ground that can be walked, as rise over run: 1 is 45 degrees', 0.01, 100),
  stepHeight: feet(2, 'The highest step up or down', 0, 100),
  gravity: feet(32, 'How much faster a falling body goes each second', 1, 1000),
  woodsTrees: share(0.5, 'The chance that a 32-ft plot of woods has a tree'),
  jungleTrees: share(0.75, 'The same for jungle'),
  loneTrees: share(0.003, 'The same for open ground and tall grass, except on flat terrain'),
  rocks: share(0.012, 'The chance that a plot has a rock, except on flat terrain'),
  easeStep: feet(0.75, 'How far overlapping bodies are pushed apart in a tick', 0.01, 2),
  crowdedTime: seconds(2, 'How long after an overlap a creature keeps checking for more'),
  arrivalRange: feet(0.5, 'How near a point counts as there', 0.05),
  gatherRange: feet(60, 'How far from a crowded point a mover may count itself there'),
  gatherFill: share(0.35, 'How much of the ground nearer the point must be taken for that', 0.01),

  straightRange: feet(1000, 'A mover tries the straight way to a goal this near before it asks for a route'),
  waypointRange: feet(4, 'How near a waypoint counts as reached', 0.5),
  routeSlack: feet(8, 'How far a goal may move before its route is planned again', 1),
  stallTime: seconds(3, 'How long a mover may make no headway before it plans again', 1),
  headway: feet(3, 'How far it must get in that time'),
  squeeze: share(0.55, 'How near such a mover squeezes past a friend, as a share of the sum of their radii', 0.5),
  squeezeTime: seconds(5, 'How long it goes on doing so'),
  makeWayRange: feet(8, 'How near a friend comes in a narrow place before a creature makes way', 0, 100),
  makeWayTime: seconds(1.5, 'How long it then waits for the friend to pass', 0, 60),
  maxStalls: count(20, 'How many times running it plans again before it gives up', 1, 255),
  retryTime: seconds(10, 'How long before a goal that had no route is tried again', 1),
  plannerWork: count(
    256_000,
    "The planner's work a tick, in links followed, and so the most for one route",
    1000,
    100_000_000,
  ),

  maxFatigue: count(100_000, 'Fatigue at which a creature is exhausted', 1),
  restedFatigue: count(90_000, 'An exhausted creature rests until under this'),
  freshFatigue: count(50_000, 'A creature sprints and hunts only under this'),
  freshAgainFatigue: count(45_000, 'A winded creature is fresh again under this'),
  tiredFatigue: count(30_000, 'With nothing urgent, a creature rests from this fatigue'),
  refreshedFatigue: count(10_000, 'Such a rest ends under this'),
  walkFatigue: count(2, 'Fatigue added by a tick of walking'),
  runFatigue: count(4, 'Fatigue added by a tick of running'),
  sprintFatigue: count(64, 'Fatigue added by a tick of sprinting'),
  standRecovery: count(7, 'Fatigue taken off by a tick of standing'),

  reach: feet(2, 'How far past touching a strike reaches', 0.25, 30),
  windUp: seconds(5 * TICK, 'From the start of a strike to the blow', TICK),
  strikeRecovery: seconds(10 * TICK, 'From a blow to the start of the next strike', TICK),
  fistDamage: share(0.33, "A person's damage without a club, as a share of that with one"),
  handRange: feet(8, 'A person with a club and a missile takes the club for a foe this near'),
  spearDamage: count(35, "A spear's damage", 0, 10_000),
  spearRange: feet(60, 'How far a spear is thrown', 1, 300),
  spearSpeed: feet(60, 'How far it flies in a second', 15, 600),
  rockDamage: count(12, "A thrown rock's damage", 0, 10_000),
  rockRange: feet(45, 'How far a rock is thrown', 1, 300),
  rockSpeed: feet(45, 'How far it flies in a second', 15, 600),
  throwError: degrees(3, 'The most that a throw goes wide', 0, 45),
  throwDepth: share(0.85, 'How far inside its range a thrower closes, as a share of it', 0.1),
  crowdedRange: feet(25, 'A skirmisher backs off from a foe this near'),
  backOffTime: seconds(2, 'How long it may back off after each throw'),
  healTime: seconds(1800, 'Time to heal from nothing to whole', 1),
  eatRange: feet(10, 'How near a carcass must be to be eaten', 1),
  mealTime: seconds(40, 'Time to eat from hungry to full', 1),
  rotTime: seconds(900, 'Time for an untouched carcass to rot away', 1),

  passRange: feet(50, 'With its target behind and this near, a flier climbs straight on'),
  climbRate: share(0.5, 'How fast a flier climbs or lands, in running speeds', 0.05, 4),
  diveRate: share(1.25, 'How fast it dives, in running speeds', 0.05, 4),
  fleeAltitude: share(2, 'How high it climbs when it flees, in cruising heights', 1, 10),
  glideSlope: share(0.5, 'How steeply it comes down to a goal, as drop over run', 0.05, 4),

  detectAngle: degrees(90, 'How far either side of its heading an observer detects a sneaker'),
  stillRange: feet(10, 'How near a sneaker who keeps still in cover is detected'),

  alertRange: feet(100, 'A band member attacks a hostile person this near'),
  leash: feet(100, 'How far an ally without an order goes from its owner', 1),
  orderedLeash: feet(1000, 'How far an ally with an order does', 1, 52_800),
  defendRange: feet(20, 'An ally attacks a threat or a hostile person this near its owner'),
  heelRange: feet(20, 'An ally or a follower this far behind catches up', 1),
  lingerTime: seconds(3, 'How long a pause of the one that it follows must last before it settles', 0, 10),
  homeRange: feet(500, 'A neutral person keeps to a home this near'),
  homeGround: feet(50, 'The ground that it keeps round that home', 1),
  dayLength: seconds(420, "The length of a villager's day", 1),
  morningShare: share(0.3, 'The share of it that villagers spend at home before they go out'),
  eveningShare: share(0.2, 'The share at its end that is left for walking home'),
  gatheringRange: feet(280, 'How far from home they gather'),
  demandRange: feet(10, 'How near a thief comes to make its demand', 3),
  demandTime: seconds(20, 'How long it waits for an answer', 1),
  paidTime: seconds(600, 'How long a thief who was given goods keeps away', 1),
  hireTime: seconds(600, 'How long a hired warrior stays', 1),
  subduedTime: seconds(120, 'How long a subdued animal lies before it comes round', 1),
  trackRange: feet(170, 'A tracker knows of a quarry this near', 0, 300),
  trackHoldRange: feet(340, 'It keeps after one that it knows of until this far off'),
  trackWatchRange: feet(85, 'How far it watches while it runs a route'),
  trackWatchAngle: degrees(90, 'How far either side it watches then'),

  standGroundRange: feet(50, 'An animal that stands its ground attacks a target this near'),
  guardRange: feet(50, 'A guard holds the ground this near its post', 1),
  returnRange: feet(10, 'How near a returning creature goes', 1),
  lungeRange: feet(30, 'A winded hunter keeps on while its prey is this near'),
  weakHealth: share(0.85, "Hunters first pick prey with under this share of a grown one's hit points"),
  breakOffChance: share(0.35, 'The chance each second that a pack gives up on prey that is running at full speed'),
  breakOffFatigue: count(3100, 'The fatigue from which a hunter may give up so, for each member of its pack'),
  fanAngle: degrees(42, 'How far to a side of its prey a member of a pack aims, until it is within a lunge'),
  starvingShare: share(0.5, 'How far from hungry to starved a creature is before it eats its own kind'),
  scentRange: feet(10_560, 'How far off a hungry pack scents prey', 0, 52_800),
  peopleScent: share(0.25, 'How far it scents people, as a share of that', 0.01),
  censusPeriod: seconds(10, 'Time between counts of all groups, which scent, crowding and joining go by', 1, 600),
  scentPeriod: seconds(10, 'How often it checks for scent', 1),

  herdRange: feet(100, 'A member farther than this from its leader flocks', 1),
  largeHerd: count(25, 'Above this size the range grows with the square root of the size', 1),
  flockDepth: share(0.75, 'How far inside that range a flocking member goes, as a share of it', 0.1),
  bunchRange: feet(25, 'A fleeing member farther than this from its leader bends its flight toward it'),
  bunchAngle: degrees(75, 'How far it bends'),
  alarmRange: feet(200, 'A shy animal flees from danger this near when a herd-mate raises the alarm'),
  calfRange: feet(8, 'How far past touching a young animal strays from its parent', 1, 100),
  wanderRange: feet(50, 'How far a creature wanders at a time', 1),
  grazeMin: seconds(10, 'The shortest spell of one way of grazing', TICK),
  grazeMax: seconds(30, 'The longest such spell', TICK),
  wanderChance: share(0.35, 'The chance that a spell is a wander'),
  flockChance: share(0.3, 'The chance that a member flocks'),
  joinChance: share(0.25, 'The chance each second that a member sets off after a migrating leader'),
  migrateChance: share(0.45, 'The chance that a leader migrates'),
  courseLookAhead: feet(200, 'How far ahead a leader looks for the edge, water and cliffs', 1),
  courseSpread: degrees(30, 'How far a course may differ from the direction of the species after turning back'),
  bendTime: seconds(60, 'How long a course bends away from what the leader fled'),
  bendAngle: degrees(60, 'How far from straight away such a course may be'),
  aimSlack: degrees(5, 'How far off its line the goal of a strolling creature may be before it turns', 0, 30),
  waryTurn: degrees(3, 'How far in a tick an animal changes its line for a target that is not yet close'),
  waryRange: feet(60, 'A grazing animal that does not keep its distance walks round targets this near'),

  lifePeriod: seconds(30, 'Time between updates of forage, age, breeding and herds', 1, 600),
  forageGrowth: count(9000, 'The forage that a square mile of open ground grows in an hour, in the units of appetite'),
  forageStand: seconds(3600, 'How much ungrazed land holds, as time of growth', 1, 86_400),
  shortSward: share(0.3, 'Below this share of that, grazers find less than they need'),
  tallGrassGrowth: share(1.5, 'Growth in tall grass, as a share of that on open ground', 0, 10),
  woodsGrowth: share(0.6, 'The same for woods', 0, 10),
  jungleGrowth: share(0.8, 'The same for jungle', 0, 10),
  springGrowth: share(1.6, 'Growth in spring, as a share of the usual', 0, 10),
  summerGrowth: share(1.3, 'The same for summer', 0, 10),
  autumnGrowth: share(0.8, 'The same for autumn', 0, 10),
  winterGrowth: share(0.3, 'The same for winter', 0, 10),
  subsistence: share(0.6, 'A grazer that finds less than this share of its needs grows hungry', 0.01, 0.99),
  youngSize: share(0.5, "The hit points, damage and meat of the young, as a share of a grown one's", 0.05),
  firstBirth: share(0.25, 'Years from being grown to breeding', 0, 100),
  lifespanSpread: share(0.25, "How far one's life may be from the lifespan of its species, as a share of it"),
  kinRange: feet(7920, 'How far each way others of its species count as crowding it', 100, 26_400),
  roleSlack: share(1.25, 'People stop breeding while their role has this many times its starting share', 1, 100),
  lowRoleShare: share(0.65, 'Others take up a role that is down to this much of its starting share'),
  splitSize: share(1.25, "A herd splits above this many times its species' largest", 1, 1000),
  joinRange: feet(2000, 'How far a herd that is too small goes to join another', 0, 26_400),
  lostRange: feet(600, 'A member this far from its leader, with no straight way back, leaves its herd', 1, 26_400),
  lowShare: share(0.2, 'A species is low under this share of its starting number'),
  immigrationPeriod: seconds(300, 'Time between the herds that come to the aid of a low species', 1),

  startingMeat: count(20, 'The meat that a band starts with'),
  campTime: seconds(60, 'How long after its last player left a band makes camp'),
  designateRange: feet(100, 'How near a point the target that it designates must be', 1),
  pursuitTime: seconds(15, 'How long an ordered attack goes on with its target out of sight'),
  retreatTime: seconds(10, 'How long in all an ordered attacker flees half dead before the order fails'),
  keepAwayRange: feet(40, 'How far from its target one that keeps its distance stays', 5),
  workRange: feet(4, 'How near, past touching, one must be to work at something', 1),
  butcherTime: seconds(10, 'How long butchering a carcass takes', TICK),
  shelterRange: feet(300, 'How far a member goes for a shelter, before making do where it is'),
  shelterLife: seconds(900, 'How long a shelter stands once nobody lives in it'),
  shelterHealTime: seconds(60, "Time to heal from nothing to whole in a camp's shelter", 1),
  leanToHealTime: seconds(180, 'The same in a makeshift one', 1),
  treeRange: feet(150, 'How far a member goes for a tree to climb', 1, 1000),
  climbTime: seconds(2, 'How long climbing a tree takes', TICK),
  perchHeight: feet(15, 'How high up a tree it goes', 1, 25),
  talkTime: seconds(5, 'How long a talk takes, and so hiring and recruiting', TICK),
  hirePrice: count(20, 'The meat that a warrior is hired for'),
  recruitPrice: count(60, 'The meat that a companion is recruited for'),
  subdueHealth: share(0.6, 'Blows meant to subdue do so once health is down to this', 0.01),
  captureTime: seconds(3, 'How long tying up a subdued animal takes', TICK),
  feedTime: seconds(10, 'How long a meal takes a captive', TICK),
  feedMeat: count(5, 'The meat in such a meal'),
  tameMeals: count(3, 'How many meals make a captive a pet', 1, 255),
  maxAllies: count(30, 'How many companions, warriors and pets a band can take on'),
  avatarPaceTime: seconds(5 * TICK, 'How long after a move an avatar still counts as moving', TICK, 10),
  partyRange: feet(300, 'Anyone this near the lead can take orders'),
  holdRange: feet(10, 'A creature holding a point goes back when this far from it', 1),

  tracksRange: feet(5280, 'How far off a band finds the tracks of a herd or a pack', 0, 26_400),
  smokeRange: feet(10_560, "How far off it sees a village's smoke", 0, 26_400),
  birdsRange: feet(5280, 'How far off it sees birds over a carcass', 0, 26_400),
  signPeriod: seconds(5, 'Time between readings of signs', 1, 60),
  signDepth: share(0.9, "How far inside the range of sight a sign's maker counts as found, as a share of it", 0.1),
  trackingGap: feet(100, 'How far ahead of the last of a party one that follows a sign gets before it waits', 10),
  encounterPeriod: seconds(300, 'The mean time that a band is out of camp between encounters', 2),
  encounterRange: feet(10_560, 'From how far off an encounter sends a group', 0, 52_800),
  encounterTime: seconds(1200, 'How long such a group keeps after the band', 1),
  meetRange: feet(150, 'How near the lead it comes, once seen, before its own brain takes over', 1),
  hoardMeat: count(120, 'The meat in a full hoard', 1),
  hoardRefillTime: seconds(3600, 'Time for an empty hoard to fill', 1),
  hoardLife: seconds(7200, 'How long a hoard lasts once nobody guards it'),
  lootTime: seconds(10, 'How long looting a hoard takes', TICK),
  campPrice: count(40, 'The meat that building a camp takes'),
  campBuildTime: seconds(20, 'How long building it takes', TICK),
  campRange: feet(60, 'How near its camp a band is in it', 10),
  campHealTime: seconds(120, 'Time to heal from nothing to whole there', 1),
  carriedMeat: count(20, 'The meat that a band in camp keeps on hand, and does not store'),
  restartShare: share(0.5, 'The share of its members that a band with a camp, or under growth, starts again with'),
  wipeLoss: share(0.5, 'The share of its stores that a wipe costs it'),
  mealPeriod: seconds(240, 'Under upkeep, the time between meals', 1),
  mealMeat: count(1, 'The meat that each member eats at one', 0, 10_000),
  hungryHealing: share(0.25, 'How fast the members of a hungry band heal, as a share of the usual'),
  growthPeriod: seconds(300, 'Under growth, how long the stores must hold the price of a new member', 1),
  growthPrice: count(100, 'That price, in meat', 1),
} satisfies Record<string, Setting>;

export type SettingName = keyof typeof SETTINGS;

/** In the simulation's units, so all are integers. */
export type Settings = Record<SettingName, number>;

function toSimUnits(unit: Unit, value: number): number {
  if (unit === 'degrees') return fromDegrees(value);
  return Math.round(value * { feet: FOOT, seconds: TICKS_PER_SECOND, share: WHOLE, count: 1 }[unit]);
}

function eachSetting(value: (name: SettingName, setting: Setting) => number): Settings {
  const entries = Object.entries(SETTINGS).map(([name, setting]) => [name, value(name as SettingName, setting) | 0]);
  return Object.fromEntries(entries);
}

/** `changes` are in the units that users write. */
export function settingsWith(changes: Partial<Settings>): Settings {
  return eachSetting((name, { unit, value }) => toSimUnits(unit, changes[name] ?? value));
}

/** A copy in which V8 holds every figure as a small integer, whichever thread the original came from. */
export function openSettings(settings: Settings): Settings {
  return eachSetting((name) => settings[name]);
}

/** In thousandths, from a share or from the name of a setting that is one. */
export function shareFrom(settings: Settings, share: number | SettingName): number {
  return typeof share === 'string' ? settings[share] : toSimUnits('share', share);
}
