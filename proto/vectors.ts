/** Bulk copies into a FlatBuffers builder, whose own vector writers go an element at a time. Little-endian hosts only. */
import type { Builder, Offset } from 'flatbuffers';

/** The widest element in any vector. */
const ALIGNMENT = 8;

type Elements = ArrayBufferView & { readonly length: number; readonly BYTES_PER_ELEMENT: number };

/** Writes into room that `prep` or `startVector` has already made. */
function prepend(builder: Builder, bytes: Uint8Array): void {
  // The builder has no public way to claim bytes without writing them one by one.
  const cursor = builder as unknown as { space: number };
  cursor.space -= bytes.length;
  builder.dataBuffer().bytes().set(bytes, cursor.space);
}

export function copyVector(builder: Builder, elements: Elements): Offset {
  builder.startVector(elements.BYTES_PER_ELEMENT, elements.length, elements.BYTES_PER_ELEMENT);
  prepend(builder, new Uint8Array(elements.buffer, elements.byteOffset, elements.byteLength));
  return builder.endVector();
}

/** One byte vector that holds all the pieces, in order. */
export function joinVector(builder: Builder, pieces: Uint8Array[]): Offset {
  const length = pieces.reduce((sum, piece) => sum + piece.length, 0);
  builder.startVector(1, length, 1);
  for (let index = pieces.length - 1; index >= 0; index--) prepend(builder, pieces[index]);
  return builder.endVector();
}

/** Copies in a finished buffer and returns its root table. Offsets inside it are relative, so they stay right. */
export function embedTable(builder: Builder, finished: Uint8Array): Offset {
  builder.prep(ALIGNMENT, finished.length);
  prepend(builder, finished);
  const root = finished[0] | (finished[1] << 8) | (finished[2] << 16) | (finished[3] << 24);
  return builder.offset() - root;
}

/** Typed views need their alignment, which a socket's buffer may lack. */
export function aligned(bytes: Uint8Array): Uint8Array {
  return bytes.byteOffset % ALIGNMENT === 0 ? bytes : new Uint8Array(bytes);
}
