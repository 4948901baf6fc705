import { state, type Table } from '../../engine/tables/table.ts';
import { type NameLists, parseWithNames, stringifyWithNames } from './stored-names.ts';
/** Data that seldom changes, and has no fixed shape, is kept as JSON in shared memory, where every thread finds it. */

export const TEXT_COLUMNS = {
  code: state('u16'),
};

type Text = Table<typeof TEXT_COLUMNS>;

/** `length` is the counter of the rows in use. Undefined if nothing has been written. */
export function readJson<Value>(names: NameLists, { code }: Text, length: Int32Array): Value | undefined {
  if (length[0] === 0) return undefined;
  return parseWithNames(names, Array.from(code.subarray(0, length[0]), (one) => String.fromCharCode(one)).join(''));
}

export function writeJson(names: NameLists, { code }: Text, length: Int32Array, value: unknown): void {
  const text = stringifyWithNames(names, value);
  for (let index = 0; index < text.length; index++) code[index] = text.charCodeAt(index);
  length[0] = text.length;
}
