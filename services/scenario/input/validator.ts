import { Ajv } from 'ajv';

/**
 * Checks files, request bodies and socket messages. TypeBox only builds the schemas and their types.
 * The schemas are Steppe's own, so checking and optimising them would only slow the start.
 */
export function createValidator({ allErrors }: { allErrors: boolean }): Ajv {
  const quickToCompile = { meta: false, validateSchema: false, code: { optimize: false } };
  return new Ajv({ allErrors, verbose: true, strict: false, strictNumbers: true, ...quickToCompile });
}
