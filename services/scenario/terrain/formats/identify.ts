import { open, stat } from 'node:fs/promises';
import { extname } from 'node:path';
import { causeOf } from '../../../file-errors.ts';
import { refuse } from '../height-map.ts';

const FORMATS = {
  tiff: { name: 'a TIFF image', extensions: ['.tif', '.tiff'] },
  png: { name: 'a PNG image', extensions: ['.png'] },
  ascii: { name: 'an ESRI ASCII grid', extensions: ['.asc'] },
  hgt: { name: 'an SRTM tile', extensions: ['.hgt'] },
  raw: { name: 'a RAW height map', extensions: ['.r16', '.raw'] },
};

export type Format = keyof typeof FORMATS;

/** What a download often turns out to be, by its first bytes in hexadecimal. */
const WRONG_FORMATS: [RegExp, string][] = [
  [/^504b0304/, 'is a ZIP archive. Unpack it, and give the height file inside.'],
  [/^1f8b08/, 'is compressed with gzip. Unpack it first.'],
  [/^ffd8ff[de]/, 'is a JPEG image, which is not read. Use the original PNG or GeoTIFF.'],
  [/^52494646.{8}57454250/, 'is a WebP image, which is not read. Convert it to PNG.'],
];

async function headOf(file: { path: string }): Promise<{ head: Buffer; size: number }> {
  try {
    const status = await stat(file.path);
    if (!status.isFile()) throw new Error(status.isDirectory() ? 'it is a folder' : 'it is not an ordinary file');
    const handle = await open(file.path);
    const { buffer, bytesRead } = await handle.read(Buffer.alloc(1024)).finally(() => handle.close());
    return { head: buffer.subarray(0, bytesRead), size: status.size };
  } catch (error) {
    return refuse(file, `cannot be read: ${causeOf(error)}.`);
  }
}

function formatByContent(file: { path: string }, head: Buffer): Format | undefined {
  const hex = head.toString('hex', 0, 16);
  if (hex.startsWith('89504e470d0a1a0a')) return 'png';
  if (/^(49492[ab]00|4d4d002[ab])/.test(hex)) return 'tiff';
  for (const [signature, cause] of WRONG_FORMATS) if (signature.test(hex)) refuse(file, cause);
  // Dropping zeros and byte order marks leaves the same letters from UTF-8 and UTF-16.
  const text = Buffer.from(head.filter((byte) => byte > 0 && byte < 0x80)).toString('latin1');
  if (/^\s*<(!doctype|html|\?xml)/i.test(text)) refuse(file, 'is a web page, not a height file. Download it again.');
  if (text.startsWith('version https://git-lfs')) refuse(file, 'is a Git LFS pointer. Fetch it with "git lfs pull".');
  return /^\s*(ncols|nrows|[xy]llc[a-z]+|cellsize|nodata_value)\s/im.test(text) ? 'ascii' : undefined;
}

/** From the file's first bytes and its name, which must agree. */
export async function identify(file: { path: string }): Promise<{ format: Format; size: number }> {
  const { head, size } = await headOf(file);
  if (size === 0) refuse(file, 'is empty.');
  const extension = extname(file.path);
  const formats = Object.keys(FORMATS) as Format[];
  const named = formats.find((format) => FORMATS[format].extensions.includes(extension.toLowerCase()));
  const found = formatByContent(file, head);
  if (found && named && found !== named) {
    const { name, extensions } = FORMATS[found];
    refuse(file, `is ${name}, but is named as ${FORMATS[named].name}. Rename it to end in ${extensions[0]}.`);
  }
  if (found) return { format: found, size };
  // These two have no signature.
  if (named === 'hgt' || named === 'raw') return { format: named, size };
  if (named === 'ascii') refuse(file, `is not ${FORMATS.ascii.name}: it has no header with ncols, nrows and cellsize.`);
  if (named) refuse(file, `is not ${FORMATS[named].name}, though its name ends in ${extension}.`);
  const known = formats.flatMap((format) => FORMATS[format].extensions);
  return refuse(file, `is not in a known height format. Give one of ${known.join(', ')}.`);
}
