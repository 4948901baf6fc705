import { mix, mixWide } from '../../engine/math/random.ts';
import { type ColumnArray, type Columns, NOBODY } from '../../engine/tables/table.ts';
import { Life } from './codes.ts';
import { TABLES, type TableName } from './layout.ts';
import { stringifyWithNames } from './stored-names.ts';
import { sideTablesOf, type World } from './world.ts';

function hashOfText(text: string): number {
  let hash = 0;
  for (let index = 0; index < text.length; index++) hash = mix(hash, text.charCodeAt(index));
  return hash;
}

/** One hash a row, over every column that is state. Walking the declaration means that no column can be missed. */
function hashRows(world: World, name: TableName, rows: number): Int32Array {
  const table: Record<string, ColumnArray> = world[name];
  const { idHash } = world.creatures;
  const hashes = new Int32Array(rows).fill(hashOfText(name));
  for (const [columnName, { type, isState, names }] of Object.entries(TABLES[name] as Columns)) {
    if (!isState) continue;
    const column = table[columnName];
    const ofName = names === undefined ? null : world.rulebook.names[names].map(hashOfText);
    for (let row = 0; row < rows; row++) {
      const value = ofName ? ofName[column[row]] : column[row];
      if (type === 'f64') hashes[row] = mixWide(hashes[row], value);
      else hashes[row] = mix(hashes[row], type === 'row' && value !== NOBODY ? idHash[value] : value);
    }
  }
  return hashes;
}

const landHashes = new WeakMap<World, number>();

function hashOfLand(world: World): number {
  let hash = landHashes.get(world);
  if (hash === undefined) {
    const { heights, cover } = world.terrain;
    hash = hashOfText(
      stringifyWithNames(world.rulebook.names, [world.plan.terrain, world.settings, world.plan.ecology]),
    );
    const ofCover = world.rulebook.names.cover.map(hashOfText);
    for (let index = 0; index < heights.length; index++) hash = mix(hash, heights[index]);
    for (let index = 0; index < cover.length; index++) hash = mix(hash, ofCover[cover[index]]);
    landHashes.set(world, hash);
  }
  return hash;
}

/** Sixteen hex digits that stand for all the state. Creatures' hashes are added up, so row order has no part in it. */
export function hashOfWorld(world: World): string {
  let high = mix(world.seedHash, hashOfLand(world));
  for (const [name, rows] of sideTablesOf(world)) high = hashRows(world, name, rows).reduce(mix, high);
  let low = mix(high, 1);
  const { life, idHash } = world.creatures;
  hashRows(world, 'creatures', world.totals.rows[0]).forEach((hash, row) => {
    if (life[row] === Life.Gone) return;
    high = (high + hash) | 0;
    low = (low + mix(mix(0, hash), idHash[row])) | 0;
  });
  return [high, low].map((half) => (half >>> 0).toString(16).padStart(8, '0')).join('');
}
