import type { ErrorObject } from 'ajv';
import type { Static, TSchema } from 'typebox';
import { InputError } from '../../input-error.ts';
import type { Path, Source } from './source.ts';
import { suggest } from './suggest.ts';
import { createValidator } from './validator.ts';

const MAX_REPORTED = 10;
const ajv = createValidator({ allErrors: true });

function pathOf(root: unknown, pointer: string): Path {
  let value = root;
  return pointer
    .split('/')
    .slice(1)
    .map((escaped) => {
      const key = escaped.replaceAll('~1', '/').replaceAll('~0', '~');
      const step = Array.isArray(value) ? Number(key) : key;
      value = (value as Record<string, unknown>)[key];
      return step;
    });
}

function show(value: unknown): string {
  if (value === null) return 'nothing';
  if (Array.isArray(value) && value.some((item) => typeof item === 'object')) return 'a list';
  if (typeof value === 'object' && !Array.isArray(value)) return 'a set of keys';
  const text = typeof value === 'number' ? String(value) : JSON.stringify(value);
  return text.length > 60 ? `${text.slice(0, 57)}...` : text;
}

/** Whether it is text that spells a value of the type that was wanted. */
function isQuoted(value: unknown, type: unknown): boolean {
  if (typeof value !== 'string') return false;
  if ([type].flat().includes('boolean')) return /^(true|false)$/.test(value);
  return (type === 'number' || type === 'integer') && /^-?\d+(\.\d+)?$/.test(value);
}

/** Every schema says in its `title` what it expects, so one message fits every kind of mismatch. */
function explain({ value, place }: Source, error: ErrorObject): string {
  const here = place.at(...pathOf(value, error.instancePath));
  const schema = error.parentSchema ?? {};
  if (error.keyword === 'additionalProperties') {
    const key: string = error.params.additionalProperty;
    return here.at(key).describe(`unknown key. ${suggest(key, Object.keys(schema.properties))}`);
  }
  if (error.keyword === 'required') {
    const key: string = error.params.missingProperty;
    return here.describe(`"${key}" is missing. Give ${schema.properties[key].title}.`);
  }
  if (schema.enum && typeof error.data === 'string') {
    return here.describe(`${show(error.data)} is not known. ${suggest(error.data, schema.enum.map(String))}`);
  }
  const fix = isQuoted(error.data, schema.type) ? ' Remove the quotes.' : '';
  return here.describe(`expected ${schema.title ?? 'a set of keys'}, but found ${show(error.data)}.${fix}`);
}

export function checkShape<Schema extends TSchema>(schema: Schema, source: Source): Static<Schema> {
  const validate = ajv.compile(schema);
  if (validate(source.value)) return source.value as Static<Schema>;
  // A misspelt key is also a missing one, and the spelling is what to fix.
  const errors = (validate.errors ?? []).filter(({ keyword }) => keyword !== 'propertyNames');
  const isMisspelt = ({ keyword, instancePath }: ErrorObject) =>
    keyword === 'required' &&
    errors.some((other) => other.keyword === 'additionalProperties' && other.instancePath === instancePath);
  const first = errors.slice(0, 10 * MAX_REPORTED).filter((error) => !isMisspelt(error));
  throw new InputError([...new Set(first.map((error) => explain(source, error)))].slice(0, MAX_REPORTED).join('\n'));
}
