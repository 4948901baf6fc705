import type { ClientMessage } from '../proto/schemas.ts';

/** Something that a client got wrong. It is answered with an `error`. */
export class Refusal extends Error {
  readonly code: string;
  /** The order that it is about, if any. */
  readonly id?: string;
  /** The type of the message that it answers, if that could be told. */
  about?: ClientMessage['type'];

  constructor(code: string, message: string, id?: string, about?: ClientMessage['type']) {
    super(message);
    this.about = about;
    this.code = code;
    this.id = id;
  }
}

const POLICY_VIOLATION = 1008;
const TRY_AGAIN_LATER = 1013;
const FINAL_CODES = ['unauthorized', 'forbidden', 'revoked', 'band-gone', 'bad-protocol', 'hello-timeout', 'flooding'];

/** Null if the connection stays open after it. */
export function closeStatusOf({ code }: Refusal): number | null {
  if (code === 'too-many-connections') return TRY_AGAIN_LATER;
  return FINAL_CODES.includes(code) ? POLICY_VIOLATION : null;
}
