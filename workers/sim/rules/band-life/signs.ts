import { scaled, TICKS_PER_SECOND } from '../../engine/math/units.ts';
import { NOBODY, resetRows } from '../../engine/tables/table.ts';
import { distanceTo, spanBetween } from '../perception/distances.ts';
import { canSee } from '../perception/sight.ts';
import { MOST_SIGNS, SIGN_COLUMNS, SIGN_SLOTS } from '../state/tables/band-life-tables.ts';
import type { Creature } from '../state/tables/creatures.ts';
import { NO_TASK, Outcome } from '../state/tables/order-codes.ts';
import type { World } from '../state/world.ts';
import { findMakers, holdRangeOfSign, isOfMaker, type Maker, rangeOfSign } from './sign-makers.ts';

/** Serial. A band reads signs of what it cannot see, and those who track one are led to its maker. */

interface Sign {
  maker: Maker;
  /** 0 if it is new. */
  serial: number;
  distance: number;
  isFollowed: boolean;
}

/** The rows of the signs that a band has in mind, nearest first. */
export function signRowsOf(world: World, band: number): number[] {
  const rows: number[] = [];
  for (let row = band * SIGN_SLOTS; row < (band + 1) * SIGN_SLOTS && world.signs.serial[row] !== 0; row++)
    rows.push(row);
  return rows;
}

/** What clients call a sign. It is text, so that it cannot be taken for a creature's id. */
export function idOfSign(serial: number): string {
  return `s${serial}`;
}

/** Well inside the range of sight, so that a herd which is walking off is still there when the player looks. */
function isFound(world: World, side: Creature[], maker: Maker): boolean {
  const { x, z } = world.creatures;
  const range = scaled(world.settings.sightRange, world.settings.signDepth);
  return side.some(
    (me) =>
      distanceTo(world, me, maker.x, maker.z) <= range + world.settings.contactRange &&
      world.directory
        .around(x[me], z[me], range)
        .some(
          (other) =>
            isOfMaker(world, maker, other) && spanBetween(world, me, other) <= range && canSee(world, me, other),
        ),
  );
}

const nearestFirst = (a: Sign, b: Sign) =>
  a.distance - b.distance || a.maker.kind - b.maker.kind || a.maker.id - b.maker.id;

/** Those that are being followed come first, so that nearer ones never crowd them out. */
function signsInRange(world: World, band: number, followed: number[]): Sign[] {
  const { signs } = world;
  const lead = world.bands.lead[band];
  const known = signRowsOf(world, band);
  const inRange: Sign[] = [];
  for (const maker of findMakers(world, lead)) {
    const row = known.find((one) => signs.maker[one] === maker.id && signs.kind[one] === maker.kind);
    const serial = row === undefined ? 0 : signs.serial[row];
    const [distance, isFollowed] = [distanceTo(world, lead, maker.x, maker.z), followed.includes(serial)];
    if (distance < (isFollowed ? holdRangeOfSign : rangeOfSign)(world, maker.kind))
      inRange.push({ maker, serial, distance, isFollowed });
  }
  return inRange.sort((a, b) => Number(b.isFollowed) - Number(a.isFollowed) || nearestFirst(a, b));
}

export function forgetSigns(world: World, band: number): void {
  resetRows(SIGN_COLUMNS, world.signs, band * SIGN_SLOTS, (band + 1) * SIGN_SLOTS);
}

function keepSigns(world: World, band: number, kept: Sign[]): void {
  const { signs, bands } = world;
  forgetSigns(world, band);
  for (const [place, { maker, serial }] of kept.sort(nearestFirst).entries()) {
    const row = band * SIGN_SLOTS + place;
    signs.serial[row] = serial || ++bands.lastSign[band];
    signs.kind[row] = maker.kind;
    signs.maker[row] = maker.id;
    signs.species[row] = maker.species;
    signs.x[row] = maker.x;
    signs.z[row] = maker.z;
  }
}

/** Their entries in the orders table. */
function trackersAmong({ creatures, orders }: World, side: Creature[]): number[] {
  return side
    .map((me) => creatures.orders[me])
    .filter((entry) => orders.sign[entry] !== 0 && orders.task[entry] !== NO_TASK);
}

export function readSigns(world: World, band: number, side = world.directory.sideOf(band)): void {
  const { orders } = world;
  if (world.bands.lead[band] === NOBODY) return;
  const trackers = trackersAmong(world, side);
  const room = [...MOST_SIGNS];
  const [kept, found]: Sign[][] = [[], []];
  for (const sign of signsInRange(
    world,
    band,
    trackers.map((entry) => orders.sign[entry]),
  )) {
    if (room[sign.maker.kind] === 0) continue;
    if (isFound(world, side, sign.maker)) found.push(sign);
    else {
      kept.push(sign);
      room[sign.maker.kind]--;
    }
  }
  keepSigns(world, band, kept);
  for (const entry of trackers) {
    const isItsOwn = ({ serial }: Sign) => serial === orders.sign[entry];
    const maker = kept.find(isItsOwn)?.maker;
    if (maker) [orders.x[entry], orders.z[entry]] = [maker.x, maker.z];
    else orders.outcome[entry] ||= found.some(isItsOwn) ? Outcome.Finished : Outcome.TrailLost;
  }
  world.bands.signsReadAt[band] = world.tick;
}

function hasFoundWhatItTracks(world: World, band: number, side: Creature[], trackers: number[]): boolean {
  const { serial, kind, maker, species, x, z } = world.signs;
  return signRowsOf(world, band).some(
    (row) =>
      trackers.some((entry) => world.orders.sign[entry] === serial[row]) &&
      isFound(world, side, { kind: kind[row], id: maker[row], species: species[row], x: x[row], z: z[row] }),
  );
}

/** Whoever is well ahead waits until the gap is halved, or a party would string out beyond the reach of orders. */
function keepTogether(world: World, trackers: number[]): void {
  const { creature, serial, x, z, waits } = world.orders;
  const left = trackers.map((entry) => distanceTo(world, creature[entry], x[entry], z[entry]));
  for (const [place, entry] of trackers.entries()) {
    const fellows = left.filter((_, other) => serial[trackers[other]] === serial[entry]);
    waits[entry] = Number(Math.max(...fellows) - left[place] > world.settings.trackingGap >> waits[entry]);
  }
}

/** Once a second. A reading searches miles of land, so bands take turns, unless a tracker must be stopped. */
export function updateSigns(world: World, band: number, side: Creature[]): void {
  const period = world.settings.signPeriod;
  const isItsTurn = Math.abs(world.tick - band) % period < TICKS_PER_SECOND;
  const isOverdue = world.tick - world.bands.signsReadAt[band] > period;
  const trackers = trackersAmong(world, side);
  if (isItsTurn || isOverdue || hasFoundWhatItTracks(world, band, side, trackers)) readSigns(world, band, side);
  keepTogether(world, trackers);
}
