/** What clients may say. Browsers import only the types, and so never load typebox. */
import Type, { type Static } from 'typebox';

// A field that is ignored could turn an order into another, so unknown ones are refused.
const CLOSED = { additionalProperties: false };
const NAME = Type.String({ minLength: 1, maxLength: 128 });
export const MAX_ADDRESSEES = 256;
export const MAX_STEP_TICKS = 54_000;
const ADDRESS = Type.Union([Type.Integer(), NAME]);
const VECTOR = Type.Tuple([Type.Number(), Type.Number(), Type.Number()]);

const VIEW_FIELDS = {
  rect: Type.Optional(Type.Tuple([Type.Number(), Type.Number(), Type.Number(), Type.Number()])),
  detail: Type.Optional(Type.Enum(['creatures', 'density'])),
};

const HELLO = Type.Object(
  {
    type: Type.Literal('hello'),
    protocol: Type.Optional(Type.Integer()),
    token: Type.Optional(Type.String({ maxLength: 1024 })),
    band: Type.Optional(NAME),
    format: Type.Optional(Type.Enum(['binary', 'json'])),
    seeAll: Type.Optional(Type.Boolean()),
    since: Type.Optional(Type.Integer({ minimum: 0 })),
    view: Type.Optional(Type.Object(VIEW_FIELDS, CLOSED)),
    details: Type.Optional(Type.Boolean()),
  },
  CLOSED,
);

const VIEW = Type.Object({ type: Type.Literal('view'), ...VIEW_FIELDS }, CLOSED);

const ORDER = Type.Object(
  {
    type: Type.Literal('order'),
    id: NAME,
    to: Type.Optional(
      Type.Union([Type.Array(ADDRESS, { minItems: 1, maxItems: MAX_ADDRESSEES }), Type.Literal('all')]),
    ),
    do: NAME,
    at: Type.Optional(Type.Tuple([Type.Number(), Type.Number()])),
    ray: Type.Optional(Type.Object({ from: VECTOR, direction: VECTOR }, CLOSED)),
    target: Type.Optional(ADDRESS),
    activity: Type.Optional(NAME),
    sign: Type.Optional(NAME),
    name: Type.Optional(NAME),
    onSignal: Type.Optional(Type.Boolean()),
  },
  CLOSED,
);

const STEP = Type.Object(
  { type: Type.Literal('step'), ticks: Type.Optional(Type.Integer({ minimum: 1, maximum: MAX_STEP_TICKS })) },
  CLOSED,
);

const BODY = Type.Object(
  {
    id: ADDRESS,
    at: Type.Tuple([Type.Number(), Type.Number()]),
    heading: Type.Optional(Type.Number()),
    sneak: Type.Optional(Type.Boolean()),
  },
  CLOSED,
);

const MOVE = Type.Object({ type: Type.Literal('move'), bodies: Type.Array(BODY) }, CLOSED);

const STRIKE = Type.Object(
  {
    type: Type.Literal('strike'),
    id: NAME,
    by: ADDRESS,
    target: ADDRESS,
    damage: Type.Number({ minimum: 0, maximum: 10_000 }),
  },
  CLOSED,
);

export const CLIENT_SCHEMAS = { hello: HELLO, view: VIEW, order: ORDER, step: STEP, move: MOVE, strike: STRIKE };

export type Hello = Static<typeof HELLO>;
export type View = Static<typeof VIEW>;
export type Order = Static<typeof ORDER>;
export type Step = Static<typeof STEP>;
export type MovedBody = Static<typeof BODY>;
export type Move = Static<typeof MOVE>;
export type Strike = Static<typeof STRIKE>;
export type ClientMessage = Hello | View | Order | Step | Move | Strike;
