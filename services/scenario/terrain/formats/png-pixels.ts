import { createInflate } from 'node:zlib';
import { convertIndexedToRgb, type DecodedPng, decode } from 'fast-png';
import { readBytes } from '../../input/text-file.ts';
import { checkSize, type HeightFile, refuse } from '../height-map.ts';

type PngFile = Pick<HeightFile, 'path' | 'reporter'>;

export interface Pixels {
  columns: number;
  rows: number;
  /** Grey, grey and alpha, RGB, or RGBA. */
  channels: number;
  /** The value of white. */
  fullScale: number;
  samples: Uint8Array | Uint8ClampedArray | Uint16Array;
  /** The colour that stands for transparent, in an image without alpha. */
  clear?: Uint16Array;
}

const MAX_BYTES = 1_000_000_000;
const SIGNATURE_BYTES = 8;
const CHANNELS_BY_COLOUR_TYPE = [1, 0, 3, 1, 2, 0, 4];
/** The first column and row of each pass of an interlaced image, and its steps. */
const ADAM7 = [
  [0, 0, 8, 8],
  [4, 0, 8, 8],
  [0, 4, 4, 8],
  [2, 0, 4, 4],
  [0, 2, 2, 4],
  [1, 0, 2, 2],
  [0, 1, 1, 2],
];

const typeOf = (chunk: Buffer) => chunk.toString('latin1', 4, 8);

/** The header and the chunks that make the picture. Others are dropped, as fast-png would inflate a colour profile of any size. */
function chunksOf(file: PngFile, bytes: Buffer): Buffer[] {
  const chunks: Buffer[] = [];
  for (let at = SIGNATURE_BYTES; at + 12 <= bytes.length; ) {
    const end = at + 12 + bytes.readUInt32BE(at);
    if (end > bytes.length) break;
    const chunk = bytes.subarray(at, end);
    if (chunks.length === 0) {
      if (typeOf(chunk) !== 'IHDR' || chunk.length !== 25) refuse(file, 'is damaged: it has no PNG header.');
      checkSize(file, chunk.readUInt32BE(8), chunk.readUInt32BE(12));
    }
    if (chunks.length === 0 || /PLTE|tRNS|IDAT|IEND/.test(typeOf(chunk))) chunks.push(chunk);
    if (typeOf(chunk) === 'IEND') return chunks;
    at = end;
  }
  return refuse(file, `is truncated: the image does not end within its ${bytes.length} bytes. Copy it again.`);
}

/** fast-png inflates without a limit, so the data is first inflated here, counted and thrown away. */
async function checkInflatedSize(file: PngFile, [header, ...chunks]: Buffer[]): Promise<void> {
  const [columns, rows] = [header.readUInt32BE(8), header.readUInt32BE(12)];
  const [depth, colourType, , , interlace] = header.subarray(16);
  if (interlace && depth < 8) refuse(file, 'is interlaced with under 8 bits a pixel. Save it without interlacing.');
  let expected = 0;
  for (const [column, row, across, down] of interlace ? ADAM7 : [[0, 0, 1, 1]]) {
    const bits = Math.ceil((columns - column) / across) * depth * CHANNELS_BY_COLOUR_TYPE[colourType];
    if (bits > 0) expected += (1 + Math.ceil(bits / 8)) * Math.ceil((rows - row) / down);
  }
  const inflate = createInflate({ chunkSize: 1 << 18 });
  inflate.end(Buffer.concat(chunks.filter((chunk) => typeOf(chunk) === 'IDAT').map((chunk) => chunk.subarray(8, -4))));
  let found = 0;
  try {
    for await (const piece of inflate) {
      found += piece.length;
      if (found > expected) break;
      file.reporter.progress('checking', (found / expected) * columns * rows, columns * rows);
    }
  } catch (error) {
    refuse(file, `is damaged: its pixels cannot be unpacked (${(error as Error).message}).`);
  }
  if (found > expected) refuse(file, `is damaged: it unpacks to more than the ${columns} by ${rows} of its header.`);
  if (found < expected) refuse(file, `is truncated: it unpacks to less than the ${columns} by ${rows} of its header.`);
}

/** Greys of under 8 bits are packed as palette indexes are, so a palette of greys unpacks them. */
function pixelsOf(image: DecodedPng): Pixels {
  const { width: columns, height: rows, depth, channels, transparency: clear } = image;
  const fullScale = (1 << depth) - 1;
  if (image.palette && channels === 1) {
    return { columns, rows, channels: image.palette[0].length, fullScale: 255, samples: convertIndexedToRgb(image) };
  }
  if (depth >= 8) return { columns, rows, channels, fullScale, samples: image.data, clear };
  const palette = Array.from({ length: fullScale + 1 }, (_, grey) => [grey]);
  return { columns, rows, channels, fullScale, samples: convertIndexedToRgb({ ...image, palette }), clear };
}

export async function readPixels(file: PngFile): Promise<Pixels> {
  const bytes = await readBytes(file.path, MAX_BYTES);
  const chunks = chunksOf(file, bytes);
  await checkInflatedSize(file, chunks);
  try {
    return pixelsOf(decode(Buffer.concat([bytes.subarray(0, SIGNATURE_BYTES), ...chunks]), { checkCrc: true }));
  } catch (error) {
    return refuse(file, `is damaged: ${(error as Error).message}.`);
  }
}

/** 24-bit RGB, whatever the image's depth. */
export function colourAt({ samples, channels, fullScale }: Pixels, pixel: number): number {
  let colour = 0;
  for (let channel = 0; channel < 3; channel++) {
    colour = (colour << 8) | Math.round((samples[pixel * channels + (channels < 3 ? 0 : channel)] * 255) / fullScale);
  }
  return colour;
}

export function isTransparent({ samples, channels, clear }: Pixels, pixel: number): boolean {
  if (channels % 2 === 0) return samples[(pixel + 1) * channels - 1] === 0;
  return clear?.every((value, channel) => samples[pixel * channels + channel] === value) ?? false;
}
