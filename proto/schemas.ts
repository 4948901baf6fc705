/** What clients may say. Browsers import only the types, and so never load typebox. */
import Type, { type Static } from 'typebox';

// A field that is ignored could turn an order into another, so unknown ones are refused.
const CLOSED = { additionalProperties: false };
const NAME = Type.String({ minLength: 1, maxLength: 128 });
export const MAX_ADDRESSEES = 256;

const HELLO = Type.Object(
  {
    type: Type.Literal('hello'),
    protocol: Type.Optional(Type.Integer()),
    token: Type.Optional(Type.String({ maxLength: 1024 })),
    band: Type.Optional(NAME),
    format: Type.Optional(Type.Enum(['binary', 'json'])),
    seeAll: Type.Optional(Type.Boolean()),
  },
  CLOSED,
);

const VIEW = Type.Object(
  {
    type: Type.Literal('view'),
    rect: Type.Optional(Type.Tuple([Type.Number(), Type.Number(), Type.Number(), Type.Number()])),
    detail: Type.Optional(Type.Enum(['creatures', 'density'])),
  },
  CLOSED,
);

const ORDER = Type.Object(
  {
    type: Type.Literal('order'),
    id: NAME,
    to: Type.Union([
      Type.Array(Type.Union([Type.Integer(), NAME]), { minItems: 1, maxItems: MAX_ADDRESSEES }),
      Type.Literal('all'),
    ]),
    do: NAME,
    at: Type.Optional(Type.Tuple([Type.Number(), Type.Number()])),
  },
  CLOSED,
);

export const CLIENT_SCHEMAS = { hello: HELLO, view: VIEW, order: ORDER };

export type Hello = Static<typeof HELLO>;
export type View = Static<typeof VIEW>;
export type Order = Static<typeof ORDER>;
export type ClientMessage = Hello | View | Order;
