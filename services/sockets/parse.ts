import { CLIENT_SCHEMAS, type ClientMessage, MAX_ADDRESSEES } from '../../proto/schemas.ts';
import { ClientError } from '../client-error.ts';
import { createValidator } from '../scenario/input/validator.ts';
import { feetOf } from '../scenario/quantities.ts';

const SCHEMAS = new Map<unknown, object>(Object.entries(CLIENT_SCHEMAS));
/** It stops at the first fault, and compiles each schema once, when it is first used. */
const ajv = createValidator({ allErrors: false });

function parseJson(text: string): Record<string, unknown> {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    // The parser's own message quotes the text, which may hold a token.
    throw new ClientError('bad-json', 'The message is not valid JSON.');
  }
  if (typeof value === 'object' && value !== null && !Array.isArray(value)) return value as Record<string, unknown>;
  throw new ClientError('bad-message', 'A message must be a JSON object with a "type".');
}

/** Text that is not a length becomes NaN, which the schema then refuses by its place. */
function convertToFeet(value: unknown, field: string): void {
  if (typeof value !== 'object' || value === null) return;
  const lengths: unknown = Reflect.get(value, field);
  if (Array.isArray(lengths))
    Reflect.set(
      value,
      field,
      lengths.map((item) => (typeof item === 'string' ? feetOf(item) : item)),
    );
}

/** For the fields where the validator's own words would leave out the fix. */
const SHAPES: [RegExp, string][] = [
  [/^order\.to\b/, `to is "all", or a list of 1 to ${MAX_ADDRESSEES} ids and names, such as [4, "ana"].`],
  [/^order\.at\b/, 'at is [x, z], in feet or with a unit, such as [1100, "300m"].'],
  [/^order\.ray\b/, 'ray is {"from": [x, y, z], "direction": [x, y, z]}.'],
  [/^order\.target\b/, 'target is an id or a name.'],
  [/^move\.bodies\.\d+\.at\b/, 'at is [x, z], in feet or with a unit, such as [1100, "300m"].'],
  [/^move\.bodies\b/, 'bodies is a list of {"id", "at"}, each of which may have "heading" and "sneak".'],
  [/^strike\.(by|target)\b/, 'it is an id or a name.'],
  [/^(hello\.)?view\.rect\b/, 'rect is [x0, z0, x1, z1], in feet or with a unit.'],
];

export function parseMessage(text: string): ClientMessage {
  const value = parseJson(text);
  const id = typeof value.id === 'string' ? value.id : undefined;
  const schema = SCHEMAS.get(value.type);
  if (!schema) throw new ClientError('unknown-type', `"type" must be one of: ${[...SCHEMAS.keys()].join(', ')}.`, id);

  const about = value.type as ClientMessage['type'];
  convertToFeet(value, 'at');
  convertToFeet(value, 'rect');
  convertToFeet(value.view, 'rect');
  convertToFeet(value.ray, 'from');
  if (Array.isArray(value.bodies)) for (const body of value.bodies) convertToFeet(body, 'at');
  const [fault] = ajv.validate(schema, value) ? [] : (ajv.errors ?? []);
  if (fault) {
    const { additionalProperty: extra, allowedValues: allowed } = fault.params;
    const place = `${about}${fault.instancePath.replaceAll('/', '.')}${extra === undefined ? '' : `.${extra}`}`;
    const problem =
      extra === undefined
        ? `${fault.message?.replace('NOT', 'not')}${allowed ? `: ${allowed.join(', ')}` : ''}`
        : 'is not expected';
    const shape = SHAPES.find(([field]) => field.test(place));
    throw new ClientError('bad-message', `${place} ${problem}${shape ? `: ${shape[1]}` : '.'}`, id, about);
  }
  const message = value as ClientMessage;
  const { rect } = (message.type === 'hello' ? message.view : message.type === 'view' && message) || {};
  if (rect && (rect[0] > rect[2] || rect[1] > rect[3]))
    throw new ClientError('bad-message', 'view.rect is [x0, z0, x1, z1], with x0 <= x1 and z0 <= z1.', id, about);
  return message;
}
