/**
 * Unpacks a TIFF's strips and tiles. geotiff's own decoders have no limit on their output, and its LZW can loop for ever
 * on damaged data, so they are replaced by ones that stop at the size of a block.
 */

import { inflateSync } from 'node:zlib';
import { BaseDecoder } from 'geotiff';

type Unpack = (packed: Uint8Array, limit: number) => Uint8Array;

const OVERFLOW = 'it unpacks to more than its stated size';
const CLEAR = 256;
const END = 257;
const MAX_CODES = 4096;
const FLOAT_PREDICTOR = 3;

/** Every string in the table is a stretch of what has been written, so it is kept as a start and a length. */
function unpackLzw(packed: Uint8Array, limit: number): Uint8Array {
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

function unpackDeflate(packed: Uint8Array, limit: number): Uint8Array {
  try {
    return inflateSync(packed, { maxOutputLength: limit });
  } catch (error) {
    throw error instanceof RangeError ? new Error(OVERFLOW) : error;
  }
}

function unpackRuns(packed: Uint8Array, limit: number): Uint8Array {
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

/** By the Compression tag. `ratio` is the most that each can expand, which exposes a header that claims too much. */
export const COMPRESSIONS = new Map<number, { unpack: Unpack; ratio: number }>([
  [1, { unpack: (packed, limit) => packed.subarray(0, limit), ratio: 1 }],
  [5, { unpack: unpackLzw, ratio: MAX_CODES }],
  [8, { unpack: unpackDeflate, ratio: 1032 }],
  [32_946, { unpack: unpackDeflate, ratio: 1032 }],
  [32_773, { unpack: unpackRuns, ratio: 64 }],
]);

export interface BlockLayout {
  tileWidth: number;
  tileHeight: number;
  planarConfiguration: number;
  bitsPerSample: number[];
  predictor: number;
  /** Of one whole block, unpacked. */
  bytes: number;
  /** Samples from one pixel of the first band to the next. */
  stride: number;
  littleEndian: boolean;
  unpack: Unpack;
}

/** GDAL writes predictor 2 on 64-bit samples, which geotiff cannot undo. */
function hasWideDifferences({ predictor, bitsPerSample }: BlockLayout): boolean {
  return predictor === 2 && bitsPerSample[0] === 64;
}

function sumDifferences(samples: BigUint64Array, { tileWidth, stride }: BlockLayout): void {
  for (let at = 0; at < samples.length; at++) {
    if (at % (tileWidth * stride) >= stride) samples[at] += samples[at - stride];
  }
}

/** Gives little-endian samples from any file, because geotiff undoes the predictors correctly only on those. */
export class BlockDecoder extends BaseDecoder {
  private readonly layout: BlockLayout;

  constructor(layout: BlockLayout) {
    super(hasWideDifferences(layout) ? { ...layout, predictor: 1 } : layout);
    this.layout = layout;
  }

  override decodeBlock(packed: ArrayBufferLike): ArrayBufferLike {
    const { unpack, bytes, littleEndian, predictor, bitsPerSample } = this.layout;
    const block = Buffer.from(new Uint8Array(unpack(new Uint8Array(packed), bytes)).buffer);
    const [bits] = bitsPerSample;
    if (!littleEndian && predictor !== FLOAT_PREDICTOR && bits !== 8) block[`swap${bits as 16 | 32 | 64}`]();
    if (hasWideDifferences(this.layout)) sumDifferences(new BigUint64Array(block.buffer), this.layout);
    return block.buffer;
  }
}
