/** The pieces that the file schemas are made of. Each has a `title` that completes "expected ...". */
import { type TProperties, type TSchema, Type } from 'typebox';
import { DURATION_PATTERN, LENGTH_PATTERN, type Quantity } from '../quantities.ts';

export function keys<Properties extends TProperties>(title: string, properties: Properties) {
  return Type.Object(properties, { title, additionalProperties: false });
}

export function optional<Properties extends TProperties>(properties: Properties) {
  return Type.Partial(Type.Object(properties)).properties;
}

export function oneOf<const Word extends string>(words: readonly Word[]) {
  return Type.Unsafe<Word>({ enum: words, title: `one of ${words.join(', ')}` });
}

export function listOf<Item extends TSchema>(title: string, item: Item, length?: number) {
  return Type.Array(item, { title, ...(length ? { minItems: length, maxItems: length } : {}) });
}

export function numberIn(minimum: number, maximum: number) {
  return Type.Number({ minimum, maximum, title: `a number from ${minimum} to ${maximum}` });
}

export function integerIn(minimum: number, maximum: number) {
  return Type.Integer({ minimum, maximum, title: `a whole number from ${minimum} to ${maximum}` });
}

export function mapOf<Value extends TSchema>(title: string, value: Value) {
  return Type.Unsafe<Record<string, Type.Static<Value>>>({
    type: 'object',
    title,
    propertyNames: NAME,
    additionalProperties: value,
  });
}

/** Text in place of the set of keys. One schema with two types gives one error, where a union would give two. */
export function textOr<Shape extends TSchema>(title: string, shape: Shape, pattern = '.') {
  return Type.Unsafe<string | Type.Static<Shape>>({ ...shape, type: ['string', 'object'], pattern, title });
}

/** `true` or `false` in place of the set of keys. */
export function switchOr<Shape extends TSchema>(title: string, shape: Shape) {
  return Type.Unsafe<boolean | Type.Static<Shape>>({ ...shape, type: ['boolean', 'object'], title });
}

export const YES_OR_NO = Type.Boolean({ title: 'true or false' });
export const FILE = Type.String({ minLength: 1, title: 'the path of a file' });

/** Not all digits, so that it cannot be taken for an id. */
export const NAME = Type.String({
  maxLength: 64,
  pattern: '[^0-9]',
  title: 'a name of up to 64 characters, not all digits',
});

export const ADDRESS = Type.Unsafe<string | number>({ type: ['string', 'integer'], title: "a creature's name or id" });

export const LENGTH = Type.Unsafe<Quantity>({
  type: ['number', 'string'],
  pattern: LENGTH_PATTERN,
  title: 'a length such as 100, 100ft or 30m',
});

export const DURATION = Type.Unsafe<Quantity>({
  type: ['number', 'string'],
  pattern: DURATION_PATTERN,
  title: 'a duration such as 30s, 5min, 2h or 1d',
});

export const POINT = listOf('a point, [x, z]', LENGTH, 2);
export const RECT = listOf('a rectangle, [x0, z0, x1, z1]', LENGTH, 4);
export const HEADING = numberIn(-360, 360);
