/**
 * A tile's change from one snapshot to the next, as a packed record. A tile often holds a few dozen creatures, and a
 * table of vectors would cost more than their moves. docs/protocol.md gives the layout.
 */
import { pickSlots, type TileColumns } from './tile.ts';
import { type ByteReader, ByteWriter } from './varint.ts';

/** Columns that seldom change. A column's place here is its code on the wire. */
const TRAITS = ['action', 'health', 'alive', 'lift', 'fatigue', 'sneak', 'role', 'band', 'species', 'marks'] as const;

// A motion byte: three bits each for how far x and z miss their prediction, then two flags.
const MISS_BITS = 3;
const NEAR_MISS = 3;
const FAR_MISS = 7;
const CLIMBED = 0x40;
const TURNED = 0x80;

const PACE_STEPS = 4;
const MAX_PACE = 0x7fff;

const predict = (pace: number, elapsed: number) => Math.round((pace * elapsed) / PACE_STEPS) | 0;
const codeOfMiss = (miss: number) => (Math.abs(miss) <= NEAR_MISS ? miss + NEAR_MISS : FAR_MISS);

function paceOf(move: number, elapsed: number): number {
  return Math.max(-MAX_PACE, Math.min(MAX_PACE, Math.round((move * PACE_STEPS) / elapsed))) | 0;
}

/** A tile as some slots of columns that may hold others too. */
export interface Run {
  columns: TileColumns;
  start: number;
  end: number;
}

/** The slots, before and after, of the `count` who stayed. Each record writes over the last one's. */
const stayers = { was: new Int32Array(0), now: new Int32Array(0), count: 0 };

/** Fills in `stayers`, and returns the slots of those who entered. */
function writeLeavers(out: ByteWriter, before: Run, after: Run): number[] {
  const most = before.end - before.start;
  if (stayers.was.length < most)
    Object.assign(stayers, { was: new Int32Array(2 * most), now: new Int32Array(2 * most) });
  const { was, now } = stayers;
  const idsBefore = before.columns.id;
  const idsAfter = after.columns.id;
  const entering: number[] = [];
  let lastLeaver = before.start - 1;
  let to = after.start;
  let count = 0;
  for (let from = before.start; from < before.end; from++) {
    while (to < after.end && idsAfter[to] < idsBefore[from]) entering.push(to++);
    if (to < after.end && idsAfter[to] === idsBefore[from]) {
      was[count] = from;
      now[count++] = to++;
    } else {
      out.unsigned(from - lastLeaver);
      lastLeaver = from;
    }
  }
  while (to < after.end) entering.push(to++);
  out.unsigned(0);
  stayers.count = count;
  return entering;
}

function writeMotion(out: ByteWriter, before: TileColumns, after: TileColumns, elapsed: number): void {
  const { was, now, count } = stayers;
  const mask = out.length;
  for (let bit = 0; bit < count; bit += 8) out.byte(0);
  for (let stayer = 0; stayer < count; stayer++) {
    const from = was[stayer];
    const to = now[stayer];
    const dx = after.x[to] - before.x[from];
    const dz = after.z[to] - before.z[from];
    const dy = after.y[to] - before.y[from];
    const turned = after.heading[to] !== before.heading[from];
    if (dx === 0 && dz === 0 && dy === 0 && !turned) continue;
    after.paceX[to] = paceOf(dx, elapsed);
    after.paceZ[to] = paceOf(dz, elapsed);
    const missX = dx - predict(before.paceX[from], elapsed);
    const missZ = dz - predict(before.paceZ[from], elapsed);
    out.setBit(mask, stayer);
    out.byte(codeOfMiss(missX) | (codeOfMiss(missZ) << MISS_BITS) | (dy === 0 ? 0 : CLIMBED) | (turned ? TURNED : 0));
    if (codeOfMiss(missX) === FAR_MISS) out.signed(missX);
    if (codeOfMiss(missZ) === FAR_MISS) out.signed(missZ);
    if (dy !== 0) out.signed(dy);
    if (turned) out.byte(after.heading[to]);
  }
}

function writeTraits(out: ByteWriter, before: TileColumns, after: TileColumns): void {
  const { was, now, count } = stayers;
  let last = -1;
  for (let trait = 0; trait < TRAITS.length; trait++) {
    const from = before[TRAITS[trait]];
    const to = after[TRAITS[trait]];
    for (let stayer = 0; stayer < count; stayer++) {
      if (from[was[stayer]] === to[now[stayer]]) continue;
      const place = trait * count + stayer;
      out.unsigned(place - last);
      out.signed(to[now[stayer]]);
      last = place;
    }
  }
  out.unsigned(0);
}

/**
 * Returns the slots of those who entered. The paces of `after` must be 0, and are filled in as a client will work
 * them out.
 */
export function writeDelta(out: ByteWriter, index: number, before: Run, after: Run, elapsed: number): number[] {
  out.unsigned(index);
  const entering = writeLeavers(out, before, after);
  writeMotion(out, before.columns, after.columns, elapsed);
  writeTraits(out, before.columns, after.columns);
  return entering;
}

const ownWriter = new ByteWriter();
const runOf = (columns: TileColumns): Run => ({ columns, start: 0, end: columns.id.length });

/** As `writeDelta`, for tiles with columns of their own. */
export function encodeDelta(index: number, before: TileColumns, after: TileColumns, elapsed: number) {
  after.paceX.fill(0);
  after.paceZ.fill(0);
  const entering = writeDelta(ownWriter, index, runOf(before), runOf(after), elapsed);
  return { record: ownWriter.take(), entered: entering.length > 0 ? pickSlots(after, entering) : null };
}

function readLeavers(input: ByteReader, tile: TileColumns): TileColumns {
  const left = new Set<number>();
  for (let slot = -1, gap = input.unsigned(); gap > 0; gap = input.unsigned()) {
    slot += gap;
    left.add(slot);
  }
  if (left.size === 0) return tile;
  const staying = Array.from(tile.id.keys()).filter((slot) => !left.has(slot));
  return pickSlots(tile, staying);
}

function readMotion(input: ByteReader, tile: TileColumns, elapsed: number): void {
  const mask = input.run((tile.id.length + 7) >> 3);
  const readMiss = (code: number) => (code === FAR_MISS ? input.signed() : code - NEAR_MISS);
  for (let slot = 0; slot < tile.id.length; slot++) {
    let dx = 0;
    let dz = 0;
    if (mask[slot >> 3] & (1 << (slot & 7))) {
      const motion = input.byte();
      dx = predict(tile.paceX[slot], elapsed) + readMiss(motion & FAR_MISS);
      dz = predict(tile.paceZ[slot], elapsed) + readMiss((motion >> MISS_BITS) & FAR_MISS);
      if (motion & CLIMBED) tile.y[slot] += input.signed();
      if (motion & TURNED) tile.heading[slot] = input.byte();
    }
    tile.x[slot] += dx;
    tile.z[slot] += dz;
    tile.paceX[slot] = paceOf(dx, elapsed);
    tile.paceZ[slot] = paceOf(dz, elapsed);
  }
}

/** Reads the rest of a record, after its tile index, and returns those who stayed. It may write to `before`. */
export function applyDelta(input: ByteReader, before: TileColumns, elapsed: number): TileColumns {
  const tile = readLeavers(input, before);
  readMotion(input, tile, elapsed);
  for (let place = -1, gap = input.unsigned(); gap > 0; gap = input.unsigned()) {
    place += gap;
    const value = input.signed();
    const trait = TRAITS.at(Math.floor(place / tile.id.length));
    // A newer server may have more traits.
    if (trait) tile[trait][place % tile.id.length] = value;
  }
  return tile;
}
