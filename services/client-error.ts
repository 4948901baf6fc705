import type { ClientMessage } from '../proto/schemas.ts';

/** Something that a client got wrong. It is answered with an `error`. */
export class ClientError extends Error {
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

export const BAND_REMOVED = new ClientError('band-gone', 'The host has removed this band.');
