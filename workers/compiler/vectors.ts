import { addToBlock, countDownBlock, matchBlock } from '../sim/index.ts';
import { codeAs, Shape, type Value, word } from './values.ts';
import { type Code, unsigned } from './wasm.ts';

/** The block functions, in WebAssembly's 128-bit instructions. */

const vector = (opcode: number, ...immediates: number[]): Code => [0xfd, unsigned(opcode), immediates];
const LOAD = vector(0x00, 0, 0);
const LOAD_FOUR_I16 = vector(0x03, 0, 0);
const LOAD_FOUR_U8 = [vector(0x5c, 0, 0), vector(0x89), vector(0xa9)];
const STORE = vector(0x0b, 0, 0);
const SPLAT_U8 = vector(0x0f);
const ZEROS = vector(0x0c, ...new Array(16).fill(0));
const EQUAL_U8 = vector(0x23);
const EQUAL_I32 = vector(0x37);
const AND_NOT = vector(0x4f);
const TOP_BITS_U8 = vector(0x64);
const SUBTRACT_TO_ZERO_U8 = vector(0x73);
const ADD_I32 = vector(0xae);
const MAX_I32 = vector(0xb8);

/** The address of a column's element, so many rows on from the block's first. */
export type AddressIn = (column: Value, first: Value, lane: number, isWritten?: boolean) => Code;

export type BlockCompiler = (at: AddressIn, values: Value[]) => Value;

export const VECTORS = new Map<unknown, BlockCompiler>([
  [
    matchBlock,
    (at, [column, first, value]) => ({
      shape: Shape.Word,
      code: [at(column, first, 0), LOAD, codeAs(value, Shape.Word), SPLAT_U8, EQUAL_U8, TOP_BITS_U8],
    }),
  ],
  [
    countDownBlock,
    (at, [column, first]) => ({
      shape: Shape.Nothing,
      code: [at(column, first, 0, true), at(column, first, 0), LOAD, word(1), SPLAT_U8, SUBTRACT_TO_ZERO_U8, STORE],
    }),
  ],
  [
    addToBlock,
    (at, [sums, amounts, mask, first]) => ({
      shape: Shape.Nothing,
      code: [0, 4, 8, 12].map((lane) => [
        [at(sums, first, lane, true), at(sums, first, lane), LOAD],
        [at(amounts, first, lane), LOAD_FOUR_I16, at(mask, first, lane), LOAD_FOUR_U8, ZEROS, EQUAL_I32, AND_NOT],
        [ADD_I32, ZEROS, MAX_I32, STORE],
      ]),
    }),
  ],
]);
