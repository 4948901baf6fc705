// Writes the JSON Schema that editors check scenario files against. Run it with `npx tsx scripts/generate-schema.ts`.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { SCENARIO } from '../services/scenario/schema.ts';

const FILE = fileURLToPath(new URL('../content/scenario.schema.json', import.meta.url));
const BIOME = fileURLToPath(import.meta.resolve('@biomejs/biome/bin/biome'));

const schema = { $schema: 'http://json-schema.org/draft-07/schema#', ...SCENARIO };
writeFileSync(FILE, JSON.stringify(schema, null, 2));
// The linter checks this file's layout like any other's.
execFileSync(process.execPath, [BIOME, 'format', '--write', FILE]);
