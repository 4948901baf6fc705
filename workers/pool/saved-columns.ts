import { Chronicle } from '../chronicle/chronicle.ts';
import { type ColumnArray, type ColumnType, FORMAT_1_NAMES, type NameLists } from '../sim/index.ts';

export interface SavedColumn {
  table: string;
  name: string;
  type: ColumnType;
  /** The rows in use. */
  values: ColumnArray;
}

export function findColumn(columns: SavedColumn[], table: string, name: string): ColumnArray | undefined {
  return columns.find((column) => column.table === table && column.name === name)?.values;
}

/** Saved with the state, to say what its codes mean. */
export function columnOfNames(names: NameLists): SavedColumn {
  return { table: 'names', name: 'json', type: 'u8', values: new TextEncoder().encode(JSON.stringify(names)) };
}

/** Format 1 saved no names, and kept an order that waits for the signal in the table `held`, as a verb and a task. */
export function upgradeColumns(columns: SavedColumn[]): SavedColumn[] {
  if (findColumn(columns, 'names', 'json')) return columns;
  const { task, verb } = FORMAT_1_NAMES;
  const [verbs = [], tasks = [], serials = []] = ['verb', 'task', 'serial'].map((name) =>
    findColumn(columns, 'held', name),
  );
  const values = Uint8Array.from(verbs, (code, row) =>
    serials[row] === 0 || verb[code] === 'act' ? tasks[row] : task.length + code,
  );
  return [
    ...columns.map((column) => (column.table === 'held' ? { ...column, table: 'deferred' } : column)),
    { table: 'deferred', name: 'order', type: 'u8', values },
    columnOfNames({ ...FORMAT_1_NAMES, order: [...task, ...verb] }),
  ];
}

export const CHRONICLE_COLUMN = { table: 'chronicle', name: 'json', type: 'u8' } as const;

export function columnOfChronicle(chronicle: Chronicle): SavedColumn {
  return { ...CHRONICLE_COLUMN, values: chronicle.save() };
}

/** A world that was saved without one begins its chronicle where it is opened. */
export function chronicleIn(columns: SavedColumn[]): Chronicle {
  return new Chronicle(findColumn(columns, CHRONICLE_COLUMN.table, CHRONICLE_COLUMN.name) as Uint8Array | undefined);
}
