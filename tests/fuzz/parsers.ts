/** The parsers that this project wrote: good inputs for each, and what must hold of anything that it accepts. */
import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Compile } from 'typebox/compile';
import { SnapshotDecoder } from '../../proto/decoder.ts';
import { encodeSnapshot, encodeUpdate } from '../../proto/encoder.ts';
import { CLIENT_SCHEMAS } from '../../proto/schemas.ts';
import { allocateTile } from '../../proto/tile.ts';
import { ClientError } from '../../services/client-error.ts';
import { InputError } from '../../services/input-error.ts';
import { loadBlueprint } from '../../services/scenario/load.ts';
import { readGridMap } from '../../services/scenario/obstacles/grid-map.ts';
import { readRouteQueries } from '../../services/scenario/obstacles/map-routes.ts';
import { shippedFiles } from '../../services/scenario/shipped.ts';
import { readHeights } from '../../services/scenario/terrain/read-heights.ts';
import { readPairs } from '../../services/scenario/terrain/sight-pairs.ts';
import { parseMessage } from '../../services/sockets/parse.ts';
import { readCheckpoint, writeCheckpoint } from '../../services/store/sqlite/checkpoints.ts';
import { createDatabase, openDatabase } from '../../services/store/sqlite/database.ts';
import { checksumOf, Damage, isDamage, pack, unpack } from '../../services/store/sqlite/packing.ts';
import { asciiOf, gridOf, pngOf, quietFile } from '../terrain/height-files.ts';
import { tiffOf } from '../terrain/tiff-writer.ts';

export interface Parser {
  good: (Buffer | string)[];
  /** Reads, and asserts what must hold of the result. */
  read(bytes: Buffer): unknown;
  isRefusal(error: Error): boolean;
}

const GRID = gridOf(5, 4, (column, row) => 100 + 7 * column * column - 9 * row);
const SHADES = { cell: [30, 30], range: [0, 1000] };
const MAP = { width: 4, height: 3, blocked: new Uint8Array(12) };
const isWithin = (count: number) => (value: number) => Number.isInteger(value) && value >= 0 && value < count;

function fileParsers(folder: string): Record<string, Parser> {
  const file = (name: string, good: Parser['good'], check: (path: string) => Promise<void>): Parser => ({
    good,
    read(bytes) {
      writeFileSync(join(folder, name), bytes);
      return check(join(folder, name));
    },
    isRefusal: (error) =>
      error instanceof InputError && error.message.includes(folder) && !/[^\P{Cc}\n]/u.test(error.message),
  });
  const heights = (name: string, good: Parser['good'], scale = {}) =>
    file(name, good, async (path) => {
      const { values, columns, rows, min, max, cell } = await readHeights(quietFile(path, scale));
      assert.equal(values.length, columns * rows);
      assert(min <= max && [min, max].every(Number.isFinite), `heights of ${min} to ${max}`);
      assert(
        cell.every((side) => side > 0 && Number.isFinite(side)),
        `a cell of ${cell}`,
      );
    });
  const tiffs = [{}, { compression: 5, predictor: 2, tile: 16 }, { compression: 8, type: 'Float32', predictor: 3 }];
  const scenarios = ['people', 'resuming', 'fliers'].map((name) => readFileSync(shippedFiles('scenarios').get(name)));
  return {
    tiff: heights(
      'a.tif',
      tiffs.map((options) => tiffOf(GRID, options)),
    ),
    png: heights('a.png', [pngOf(GRID), pngOf(GRID, { depth: 16 })], SHADES),
    raw: heights('a.r16', [Buffer.alloc(32, 'heights')], SHADES),
    ascii: heights('a.asc', [asciiOf(GRID), asciiOf(GRID, 'xllcenter 7.5\nyllcenter 46\ncellsize 0.001')]),
    map: file('a.map', ['type octile\nheight 3\nwidth 4\nmap\n.@..\n.T@.\n....\n'], async (path) => {
      const { width, height, blocked } = await readGridMap(path);
      assert(blocked.length === width * height && blocked.every(isWithin(2)));
    }),
    scen: file('a.scen', ['version 1\n0\ta.map\t4\t3\t0\t0\t3\t2\t4.41\n'], async (path) => {
      for (const { start, goal, optimum } of await readRouteQueries(path, MAP))
        assert([start, goal].every(([x, z]) => isWithin(4)(x) && isWithin(3)(z)) && Number.isFinite(optimum));
    }),
    pairs: file('a.csv', ['observer_col,observer_row,target_col,target_row\n0,1,2,3\n"3",2,1,0\n'], async (path) => {
      for (const pair of await readPairs(path, { columns: 4, rows: 4 }))
        assert(pair.length === 4 && pair.every(isWithin(4)));
    }),
    scenario: file('a.yaml', scenarios, async (path) => {
      const { plan, population } = await loadBlueprint(path);
      JSON.stringify([plan, population], (key, value) => {
        assert(!Number.isNaN(value), `${key} is not a number`);
        return value;
      });
    }),
  };
}

async function storageParsers(folder: string): Promise<Record<string, Parser>> {
  const values = Int32Array.from({ length: 50 }, (_, row) => row * row * 977);
  const state = { tick: 9, columns: [{ table: 'creatures', name: 'x', type: 'i32' as const, values }] };
  const database = createDatabase(join(folder, 'good.db'));
  await writeCheckpoint(database, state, {});
  database.close();
  const LABEL = 24;
  const label = Buffer.from(`i32 ${values.length}`.padEnd(LABEL));
  return {
    checkpoint: {
      good: [readFileSync(join(folder, 'good.db'))],
      async read(bytes) {
        const world = join(folder, 'world');
        rmSync(world, { recursive: true, force: true });
        mkdirSync(world);
        writeFileSync(join(world, 'world.db'), bytes);
        const opened = openDatabase(join(world, 'world.db'), true);
        assert.deepEqual(await readCheckpoint(opened, state.tick).finally(() => opened.close()), state);
      },

      isRefusal: (error) => error instanceof InputError || isDamage(error),
    },
    // With a checksum that fits, so that what lies behind it is reached.
    column: {
      good: [Buffer.concat([label, (await pack('i32', values)).bytes])],
      async read(input) {
        const [[type, rows], bytes] = [input.toString('utf8', 0, LABEL).split(' '), input.subarray(LABEL)];
        const packed = { type: type as 'i32', rows: Number(rows), bytes, checksum: checksumOf(bytes) };
        assert.equal((await unpack('x', packed)).length, packed.rows);
      },
      isRefusal: (error) => error instanceof Damage,
    },
  };
}

function wireParsers(): Record<string, Parser> {
  const validators = new Map(Object.entries(CLIENT_SCHEMAS).map(([type, schema]) => [type, Compile(schema)]));
  const tileOf = (ids: number[], x: number) => {
    const tile = allocateTile(ids.length);
    tile.id.set(ids);
    tile.x.fill(x);
    tile.health.fill(x);
    return tile;
  };
  const first = encodeUpdate(3, tileOf([1, 2, 3], 10), null, 2);
  const second = encodeUpdate(3, tileOf([1, 3, 4], 90), first.keyframe, 2);
  const header = { tick: 4, elapsed: 2, tilesEast: 7 };
  const frames = [encodeSnapshot(header, [first], new Set()), encodeSnapshot(header, [second], new Set([3]))];
  return {
    message: {
      good: [
        { type: 'hello', token: 'a', band: 'red', format: 'json', since: 4 },
        { type: 'view', rect: [0, '10m', 500, 600], detail: 'density' },
        { type: 'order', id: 'a', to: [4, 'ana'], do: 'goto', at: ['3m', 4], onSignal: true },
        { type: 'order', id: 'a', do: 'goto', ray: { from: [1, '2ft', 3], direction: [0, -1, 0] } },
        { type: 'step', ticks: 15 },
      ].map((message) => JSON.stringify(message)),
      read(bytes) {
        const message = parseMessage(bytes.toString());
        // The journal keeps it as JSON, which has no infinity.
        assert(validators.get(message.type)?.Check(JSON.parse(JSON.stringify(message))));
      },
      isRefusal: (error) => error instanceof ClientError,
    },
    snapshot: {
      good: frames.map((frame) => Buffer.from(frame)),
      read(bytes) {
        const decoder = new SnapshotDecoder();
        decoder.decode(frames[0]);
        const frame = decoder.decode(bytes);
        assert((frame.type === 'frame' ? frame.count : frame.cells.length) <= bytes.length, 'more than was sent');
      },
      // FlatBuffers verifies nothing, so a vector that runs off the end shows as a RangeError.
      isRefusal: (error) => error.constructor === Error || error instanceof RangeError,
    },
  };
}

/** `folder` is for their files. */
export async function parsersIn(folder: string): Promise<Record<string, Parser>> {
  return { ...fileParsers(folder), ...(await storageParsers(folder)), ...wireParsers() };
}
