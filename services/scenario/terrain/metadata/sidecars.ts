/** The files that GIS programs write beside a grid, for what its own format cannot hold. */

import { existsSync } from 'node:fs';
import { extname } from 'node:path';
import { parseXml, XmlElement } from '@rgrove/parse-xml';
import { quote, readText } from '../../input/text-file.ts';
import { refuse } from '../height-map.ts';
import { type Metadata, mergeMetadata } from './metadata.ts';
import { parseCoordinateSystem } from './prj.ts';

const MAX_BYTES = 16 * 1024 * 1024;

export function findSidecar(stem: string, ending: string): string | undefined {
  return [ending, ending.toUpperCase()].map((spelling) => stem + spelling).find(existsSync);
}

/** Old programs write names in a local code page. No name matters here, so bad bytes are let through. */
const readSidecar = (path: string) => readText(path, MAX_BYTES, { fatal: false });

export async function readPrj(gridPath: string): Promise<Metadata> {
  const path = findSidecar(gridPath.slice(0, gridPath.length - extname(gridPath).length), '.prj');
  return path ? parseCoordinateSystem(path, await readSidecar(path)) : {};
}

function parseRoot(path: string, text: string): XmlElement | null {
  try {
    return parseXml(text.trim()).root;
  } catch (error) {
    return refuse({ path }, `is not valid XML: ${(error as Error).message.split('\n')[0]}. Correct it or remove it.`);
  }
}

function childrenOf(parent: XmlElement | null | undefined, name: string): XmlElement[] {
  const elements = parent?.children.filter((child) => child instanceof XmlElement) ?? [];
  return elements.filter((child) => child.name.toLowerCase() === name.toLowerCase());
}

/** GDAL's .aux.xml file. */
export async function readAuxXml(gridPath: string): Promise<Metadata> {
  const path = findSidecar(gridPath, '.aux.xml');
  if (!path) return {};
  const root = parseRoot(path, await readSidecar(path));
  const band = childrenOf(root, 'PAMRasterBand').find(({ attributes }) => Number(attributes.band ?? 1) === 1);
  const textOf = (parent: typeof band | null, name: string) => childrenOf(parent, name)[0]?.text.trim() || undefined;
  const numbersOf = (parent: typeof band | null, name: string, count: number) => {
    const text = textOf(parent, name);
    const numbers = text?.split(',').map(Number);
    if (!text || (numbers?.length === count && numbers.every(Number.isFinite))) return numbers;
    return refuse({ path }, `its ${name}, ${quote(text)}, must be ${count > 1 ? `${count} numbers` : 'a number'}.`);
  };
  const isVoidFinite = !/nan|inf/i.test(textOf(band, 'NoDataValue') ?? '');
  return mergeMetadata(parseCoordinateSystem(path, textOf(root, 'SRS') ?? ''), {
    transform: numbersOf(root, 'GeoTransform', 6),
    gain: numbersOf(band, 'Scale', 1)?.[0],
    offset: numbersOf(band, 'Offset', 1)?.[0],
    noData: isVoidFinite ? numbersOf(band, 'NoDataValue', 1)?.[0] : undefined,
    bandUnit: textOf(band, 'UnitType'),
  });
}
