import { readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { SCENARIO } from '../../services/scenario/schema.ts';
import { shippedFiles } from '../../services/scenario/shipped.ts';

const { $schema, ...published } = JSON.parse(
  readFileSync(new URL('../../content/scenario.schema.json', import.meta.url), 'utf8'),
);

test('the schema for editors is current: if not, run `npx tsx scripts/generate-schema.ts`', () => {
  expect(published).toEqual(JSON.parse(JSON.stringify(SCENARIO)));
});

test('it passes every shipped scenario, and refuses a misspelt key', () => {
  const isValid = new Ajv({ allowUnionTypes: true }).compile({ $schema, ...published });
  for (const [name, file] of shippedFiles('scenarios')) {
    expect(isValid(parse(readFileSync(file, 'utf8'))), name).toBe(true);
  }
  expect(isValid({ settings: { sightRnge: 400 } })).toBe(false);
});
