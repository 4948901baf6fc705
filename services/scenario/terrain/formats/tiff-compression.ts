/**
 * Unpacks a TIFF's strips and tiles, stopping at the size of a block. geotiff's own decoders have no limit on their
 * output, its LZW can loop for ever on damaged data, and its LERC turns voids into zeros.
 */

import { inflateSync } from 'node:zlib';
import Lerc from 'lerc';
import { ZSTDDecoder } from 'zstddec';

export interface BlockShape {
  /** Of one whole block, unpacked. */
  bytes: number;
  tileWidth: number;
  tileHeight: number;
  /** Samples from one pixel of a band to the next. */
  stride: number;
  /** What LERC data is further packed with: 0 for nothing, 1 for deflate, or 2 for Zstandard. */
  lercWrapping: number;
}

export type Unpack = (packed: Uint8Array, shape: BlockShape) => Uint8Array | Promise<Uint8Array>;

const OVERFLOW = 'it unpacks to more than its stated size';
const CLEAR = 256;
const END = 257;
const MAX_CODES = 4096;

/** Every string in the table is a stretch of what has been written, so it is kept as a start and a length. */
function unpackLzw(packed: Uint8Array, { bytes: limit }: BlockShape): Uint8Array {
  const output = new Uint8Array(limit);
  const starts = new Uint32Array(MAX_CODES);
  const lengths = new Uint16Array(MAX_CODES);
  let [codes, width, written, lastLength] = [END + 1, 9, 0, 0];
  for (let bit = 0; bit + width <= 8 * packed.length; ) {
    const byte = Math.floor(bit / 8);
    const window = (packed[byte] << 16) | (packed[byte + 1] << 8) | packed[byte + 2];
    const code = (window >> (24 - width - (bit % 8))) & ((1 << width) - 1);
    bit += width;
    if (code === END) break;
    if (code === CLEAR) {
      [codes, width, lastLength] = [END + 1, 9, 0];
      continue;
    }
    if (lastLength > 0 && codes < MAX_CODES) {
      starts[codes] = written - lastLength;
      lengths[codes++] = lastLength + 1;
    }
    if (code >= codes) throw new Error('its LZW data is invalid');
    lastLength = code < CLEAR ? 1 : lengths[code];
    if (written + lastLength > limit) throw new Error(OVERFLOW);
    if (code < CLEAR) output[written++] = code;
    else for (let step = 0; step < lastLength; step++) output[written++] = output[starts[code] + step];
    if (codes + 1 >= 1 << width && width < 12) width++;
  }
  return output.subarray(0, written);
}

function unpackDeflate(packed: Uint8Array, { bytes: limit }: BlockShape): Uint8Array {
  try {
    return inflateSync(packed, { maxOutputLength: limit });
  } catch (error) {
    throw error instanceof RangeError ? new Error(OVERFLOW) : error;
  }
}

function unpackPackBits(packed: Uint8Array, { bytes: limit }: BlockShape): Uint8Array {
  const output = new Uint8Array(limit);
  let written = 0;
  for (let at = 0; at < packed.length && written < limit; ) {
    const head = packed[at++];
    if (head === 128) continue;
    const count = head < 128 ? head + 1 : 257 - head;
    if (written + count > limit) throw new Error(OVERFLOW);
    if (head < 128) output.set(packed.subarray(at, at + count), written);
    else output.fill(packed[at], written, written + count);
    at += head < 128 ? count : 1;
    written += count;
  }
  return output.subarray(0, written);
}

async function unpackZstd(packed: Uint8Array, { bytes: limit }: BlockShape): Promise<Uint8Array> {
  const decoder = new ZSTDDecoder();
  await decoder.init();
  const output = decoder.decode(packed, limit);
  if (output.length === 0) throw new Error(`its Zstandard data is invalid, or ${OVERFLOW}`);
  return output;
}

/** LERC keeps a mask apart from its values. It stands for NaN among floats, and for an alpha band among bytes. */
async function unpackLerc(packed: Uint8Array, shape: BlockShape): Promise<Uint8Array> {
  const { tileWidth, tileHeight, stride, lercWrapping } = shape;
  const unwrap = [undefined, unpackDeflate, unpackZstd][lercWrapping];
  // Data that does not compress grows by its header and its mask.
  const blob = Buffer.from((await unwrap?.(packed, { ...shape, bytes: 2 * shape.bytes + 1024 })) ?? packed);
  const [version, rows, columns, bands, length] = [6, 14, 18, 22, 34].map((at) => blob.readUInt32LE(at));
  const fits = columns === tileWidth && rows <= tileHeight && (bands === stride || bands === stride - 1);
  if (blob.toString('latin1', 0, 5) !== 'Lerc2' || version < 4 || !fits) throw new Error('its LERC data is invalid');
  const options = { returnPixelInterleavedDims: true };
  const { pixels, pixelType, mask } = Lerc.decode(new Uint8Array(blob.subarray(0, length)).buffer, options);
  const [values] = pixels;
  if (bands < stride) {
    return new Uint8Array(rows * columns * stride).map((_, at) => {
      const pixel = Math.floor(at / stride);
      return at % stride < bands ? values[at - pixel] : 255 * (mask?.[pixel] ?? 1);
    });
  }
  if (mask && pixelType.startsWith('F')) {
    for (let at = 0; at < values.length; at++) if (!mask[Math.floor(at / bands)]) values[at] = Number.NaN;
  }
  return new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
}

/** By the Compression tag. `ratio` is the most that each can expand, which exposes a header that claims too much. */
export const COMPRESSIONS = new Map<number, { unpack: Unpack; ratio: number }>([
  [1, { unpack: (packed, { bytes }) => packed.subarray(0, bytes), ratio: 1 }],
  [5, { unpack: unpackLzw, ratio: MAX_CODES }],
  [8, { unpack: unpackDeflate, ratio: 1032 }],
  [32_946, { unpack: unpackDeflate, ratio: 1032 }],
  [32_773, { unpack: unpackPackBits, ratio: 64 }],
  [34_887, { unpack: unpackLerc, ratio: Number.POSITIVE_INFINITY }],
  [50_000, { unpack: unpackZstd, ratio: 32_768 }],
]);
