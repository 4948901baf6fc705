import { InputError } from '../input-error.ts';

/** Each message is four letters, the lengths of its two parts as 32-bit little-endian numbers, some JSON, and some bytes. */

const [REQUEST, REPLY] = ['STQ1', 'STR1'];
const HEAD_BYTES = 12;

export interface Message {
  json: string;
  bytes: Uint8Array;
}

export function frameReply(json: string, parts: Uint8Array[]): Buffer {
  const head = Buffer.allocUnsafe(HEAD_BYTES + Buffer.byteLength(json));
  head.write(REPLY);
  head.writeUInt32LE(head.write(json, HEAD_BYTES), 4);
  head.writeUInt32LE(
    parts.reduce((sum, { length }) => sum + length, 0),
    8,
  );
  return Buffer.concat([head, ...parts]);
}

/** Puts requests together from the pieces in which a pipe delivers them. */
export class RequestReader {
  private unread: Buffer = Buffer.alloc(0);

  /** Returns those that the piece completes. */
  take(piece: Buffer): Message[] {
    let unread = this.unread.length === 0 ? piece : Buffer.concat([this.unread, piece]);
    const requests: Message[] = [];
    while (unread.length >= HEAD_BYTES) {
      if (unread.toString('latin1', 0, REQUEST.length) !== REQUEST)
        throw new InputError('This is no request from the Python package, or that is of another version.');
      const jsonEnd = HEAD_BYTES + unread.readUInt32LE(4);
      const end = jsonEnd + unread.readUInt32LE(8);
      if (unread.length < end) break;
      requests.push({ json: unread.toString('utf8', HEAD_BYTES, jsonEnd), bytes: unread.subarray(jsonEnd, end) });
      unread = unread.subarray(end);
    }
    this.unread = unread;
    return requests;
  }
}
