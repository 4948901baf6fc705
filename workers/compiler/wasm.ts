/** As much of WebAssembly's binary format as the compiler needs. */

/** Stands for a block, so that a branch can name it before its depth is known. */
export type Label = { isUsed?: boolean };

export type Code =
  | number
  | Code[]
  | { opens: Label; body: Code }
  | { branchTo: Label }
  | { withScratch(f64: number, i64: number): Code };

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
  LocalTee = 0x22,
  I32Const = 0x41,
  I64Const = 0x42,
  F64Const = 0x44,
  I32IsZero = 0x45,
  I64Equal = 0x51,
  I32LeadingZeros = 0x67,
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
  F64Multiply = 0xa2,
  F64Divide = 0xa3,
  F64Min = 0xa4,
  F64Max = 0xa5,
  I64ToI32 = 0xa7,
  I32ToI64 = 0xac,
  UnsignedI32ToI64 = 0xad,
  I32ToF64 = 0xb7,
  I64ToF64 = 0xb9,
  BitsOfF64 = 0xbd,
}

export const ATOMIC_ADD: Code = [0xfe, 0x1e, 2, 0];
export const SATURATE_TO_I64: Code = [0xfc, 0x06];

/** The imported functions, which come before the module's own. */
const IMPORTS = [
  { name: 'fail', parameters: [ValueType.I32, ValueType.F64], result: ValueType.None },
  { name: 'load', parameters: [ValueType.I32, ValueType.I32], result: ValueType.F64 },
  { name: 'store', parameters: [ValueType.I32, ValueType.I32, ValueType.F64], result: ValueType.None },
];
export const [FAIL, LOAD_OUTSIDE, STORE_OUTSIDE] = IMPORTS.map((_, index): Code => [Op.Call, index]);
export const call = (index: number): Code => [Op.Call, unsigned(index + IMPORTS.length)];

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

/** `scratch` is the first of a function's two spare locals. */
function flatten(whole: Code, scratch = 0): number[] {
  const bytes: number[] = [];
  const open: Label[] = [];
  const write = (code: Code) => {
    if (typeof code === 'number') bytes.push(code);
    else if (Array.isArray(code)) for (let index = 0; index < code.length; index++) write(code[index]);
    else if ('branchTo' in code) write(unsigned(open.length - 1 - open.lastIndexOf(code.branchTo)));
    else if ('withScratch' in code) write(code.withScratch(scratch, scratch + 1));
    else {
      open.push(code.opens);
      write(code.body);
      open.pop();
    }
  };
  write(whole);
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

const sized = (code: Code, scratch?: number) => list(flatten(code, scratch));

function signatureOf({ parameters, result }: Pick<WasmFunction, 'parameters' | 'result'>): Code {
  return [0x60, list(parameters), list(result === ValueType.None ? [] : [result])];
}

function bodyOf({ parameters, locals, body }: WasmFunction): Code {
  const declared = list([...locals, ValueType.F64, ValueType.I64].map((type) => [1, type]));
  return sized([declared, body, Op.End], parameters.length + locals.length);
}

/** It imports `env.memory`, which is shared, and the IMPORTS. */
export function encodeModule(functions: readonly WasmFunction[]): Uint8Array<ArrayBuffer> {
  const numbered = functions.map((one, index) => ({ ...one, index: unsigned(index + IMPORTS.length) }));
  const imports = [
    [text('env'), text('memory'), 2, 3, 0, unsigned(MAX_PAGES)],
    ...IMPORTS.map(({ name }, index) => [text('env'), text(name), 0, index]),
  ];
  const exports = numbered.filter((one) => one.isExported).map(({ name, index }) => [text(name), 0, index]);
  return Uint8Array.from(
    flatten([
      [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0],
      [Section.Types, sized(list([...IMPORTS, ...functions].map(signatureOf)))],
      [Section.Imports, sized(list(imports))],
      [Section.Functions, sized(list(numbered.map(({ index }) => index)))],
      [Section.Exports, sized(list(exports))],
      [Section.Bodies, sized(list(functions.map(bodyOf)))],
      [Section.Custom, sized([text('name'), 1, sized(list(numbered.map(({ name, index }) => [index, text(name)])))])],
    ]),
  );
}
