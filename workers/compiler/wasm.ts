/** As much of WebAssembly's binary format as the compiler needs. */

/** Stands for a block, so that a branch can name it before its depth is known. */
export type Label = { isUsed?: boolean };

export type Code = number | Code[] | { opens: Label; body: Code } | { branchTo: Label };

export const enum ValueType {
  None = 0x40,
  I32 = 0x7f,
  I64 = 0x7e,
  F64 = 0x7c,
}

export const enum Op {
  Unreachable = 0x00,
  Block = 0x02,
  Loop = 0x03,
  End = 0x0b,
  Branch = 0x0c,
  BranchIf = 0x0d,
  BranchTable = 0x0e,
  Call = 0x10,
  Drop = 0x1a,
  Select = 0x1b,
  LocalGet = 0x20,
  LocalSet = 0x21,
  I32Const = 0x41,
  I64Const = 0x42,
  F64Const = 0x44,
  I32IsZero = 0x45,

  I32Add = 0x6a,
  I32Multiply = 0x6c,
  I32Remainder = 0x6f,
  I64Divide = 0x7f,
  I64Remainder = 0x81,
  I64ShiftRight = 0x87,
  F64Absolute = 0x99,
  F64Negate = 0x9a,
  F64Ceiling = 0x9b,
  F64Floor = 0x9c,
  F64Truncate = 0x9d,
  F64SquareRoot = 0x9f,
  F64Add = 0xa0,
  F64Divide = 0xa3,
  I64ToI32 = 0xa7,
  I32ToI64 = 0xac,
  UnsignedI32ToI64 = 0xad,
  I32ToF64 = 0xb7,
  I64ToF64 = 0xb9,
  BitsOfF64 = 0xbd,
}

export const ATOMIC_ADD: Code = [0xfe, 0x1e, 2, 0];

export const PAGE_BYTES = 65_536;
export const MAX_PAGES = 65_536;

export function unsigned(value: number): number[] {
  return value < 128 ? [value] : [(value % 128) | 128, ...unsigned(Math.floor(value / 128))];
}

export function signed(value: number): number[] {
  const rest = Math.floor(value / 128);
  const low = value - rest * 128;
  return rest === (low < 64 ? 0 : -1) ? [low] : [low | 128, ...signed(rest)];
}

export function block(label: Label, result: ValueType, body: Code): Code {
  return [Op.Block, result, { opens: label, body }, Op.End];
}

export function loop(label: Label, body: Code): Code {
  return [Op.Loop, ValueType.None, { opens: label, body }, Op.End];
}

export function branch(label: Label): Code {
  return [Op.Branch, { branchTo: label }];
}

export function branchIf(test: Code, label: Label): Code {
  return [test, Op.BranchIf, { branchTo: label }];
}

/** Runs the arm at `index`, which leaves a `result`. Traps if there is no such arm. */
export function jumpTable(index: Code, result: ValueType, arms: Code[]): Code {
  const [done, outside, labels] = [{}, {}, arms.map(() => ({}))];
  let code: Code = [index, Op.BranchTable, unsigned(arms.length), [...labels, outside].map((to) => ({ branchTo: to }))];
  for (const [place, arm] of arms.entries()) code = [block(labels[place], ValueType.None, code), arm, branch(done)];
  return block(done, result, [block(outside, ValueType.None, code), Op.Unreachable]);
}

/** Near enough its length in bytes. Counting stops once past `limit`. */
export function sizeOf(code: Code, limit: number): number {
  if (typeof code === 'number') return 1;
  if (!Array.isArray(code)) return 'opens' in code ? sizeOf(code.body, limit) : 1;
  let size = 0;
  for (let index = 0; index < code.length && size <= limit; index++) size += sizeOf(code[index], limit - size);
  return size;
}

function flatten(code: Code, bytes: number[] = [], open: Label[] = []): number[] {
  if (typeof code === 'number') bytes.push(code);
  else if (Array.isArray(code)) for (let index = 0; index < code.length; index++) flatten(code[index], bytes, open);
  else if ('branchTo' in code) flatten(unsigned(open.length - 1 - open.lastIndexOf(code.branchTo)), bytes);
  else {
    open.push(code.opens);
    flatten(code.body, bytes, open);
    open.pop();
  }
  return bytes;
}

export interface WasmFunction {
  /** For profiles and stack traces. */
  name: string;
  isExported: boolean;
  parameters: ValueType[];
  locals: ValueType[];
  result: ValueType;
  body: Code;
}

const enum Section {
  Custom,
  Types,
  Imports,
  Functions,
  Exports = 7,
  Bodies = 10,
}

const list = (items: Code[]): Code => [unsigned(items.length), items];
const text = (words: string) => list([...new TextEncoder().encode(words)]);

function sized(code: Code): Code {
  return list(flatten(code));
}

/** It imports one shared memory, as `world.memory`. */
export function encodeModule(functions: readonly WasmFunction[]): Uint8Array<ArrayBuffer> {
  const each = (encode: (one: WasmFunction, index: number) => Code) => list(functions.map(encode));
  const exported = functions.flatMap(({ name, isExported }, index) =>
    isExported ? [[text(name), 0, unsigned(index)]] : [],
  );
  return Uint8Array.from(
    flatten([
      [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0],
      [
        Section.Types,
        sized(
          each(({ parameters, result }) => [0x60, list(parameters), list(result === ValueType.None ? [] : [result])]),
        ),
      ],
      [Section.Imports, sized(list([[text('world'), text('memory'), 2, 3, 0, unsigned(MAX_PAGES)]]))],
      [Section.Functions, sized(each((_, index) => unsigned(index)))],
      [Section.Exports, sized(list(exported))],
      [Section.Bodies, sized(each(({ locals, body }) => sized([list(locals.map((type) => [1, type])), body, Op.End])))],
      [Section.Custom, sized([text('name'), 1, sized(each(({ name }, index) => [unsigned(index), text(name)]))])],
    ]),
  );
}
