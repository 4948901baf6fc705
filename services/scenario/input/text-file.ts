import { createReadStream } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { causeOf } from '../../file-errors.ts';
import { InputError } from '../../input-error.ts';

/** Reads a user's file, refusing one over `maxBytes` before any of it is read. */
export async function readBytes(path: string, maxBytes: number): Promise<Buffer> {
  try {
    const status = await stat(path);
    const { size } = status;
    if (size > maxBytes) throw new Error(`it is ${size} bytes, and the limit is ${maxBytes}`);
    if (status.isFile()) return await readFile(path);
    // A pipe or a device has no size, and may have no end.
    const bytes = await buffer(createReadStream(path, { end: maxBytes }));
    if (bytes.length > maxBytes) throw new Error(`it runs past the limit of ${maxBytes} bytes`);
    return bytes;
  } catch (error) {
    throw new InputError(`${path}: cannot be read: ${causeOf(error)}.`);
  }
}

function encodingOf(bytes: Uint8Array): string {
  // Without a byte order mark, UTF-16 still shows by the zero half of its first character.
  if ((bytes[0] === 0xff && bytes[1] === 0xfe) || (bytes[0] !== 0 && bytes[1] === 0)) return 'utf-16le';
  if ((bytes[0] === 0xfe && bytes[1] === 0xff) || (bytes[0] === 0 && bytes[1] !== 0)) return 'utf-16be';
  return 'utf-8';
}

/** Text as editors save it: UTF-8 or UTF-16, with or without a byte order mark, with any line endings. */
export async function readText(path: string, maxBytes: number, { fatal = true } = {}): Promise<string> {
  const bytes = await readBytes(path, maxBytes);
  try {
    return new TextDecoder(encodingOf(bytes), { fatal }).decode(bytes).replace(/\r\n?/g, '\n');
  } catch {
    throw new InputError(`${path}: is not UTF-8 or UTF-16 text. Save it as UTF-8.`);
  }
}

/** A piece of a user's file, made short and safe to print. JSON alone would let some control characters through. */
export function quote(text: string): string {
  const escaped = (control: string) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(text.slice(0, 30)).replace(/\p{Cc}/gu, escaped);
}
