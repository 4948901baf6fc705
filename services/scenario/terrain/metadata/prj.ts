/** Reads a coordinate system from text: well-known text, ArcInfo's keywords or a PROJ string. */

import { refuse } from '../height-map.ts';
import type { Metadata } from './metadata.ts';
import { loadProjection, metresIn } from './projections.ts';

const DEGREES_PER_RADIAN = 180 / Math.PI;
const HORIZONTAL = /\b(?:PROJ|LOCAL_|ENG|(GEO[GD]))CR?S\s*\[/i;
const VERTICAL = /,?\s*\bVERT_?CR?S\s*\[/i;
const ARC_INFO_ANGLES = new Map(Object.entries({ dd: 1, dm: 1 / 60, ds: 1 / 3600, radians: DEGREES_PER_RADIAN }));

/** The last unit is that of the axes. Earlier ones belong to the parameters. */
function lastUnit(text: string, kind: 'ANGLE' | 'LENGTH'): number {
  const units = text.matchAll(new RegExp(`\\b(?:${kind})?UNIT\\s*\\[\\s*"[^"]*"\\s*,([^,\\]]+)`, 'gi'));
  return Number([...units].at(-1)?.[1]);
}

/** proj4 reads neither the vertical system nor the unit of a projection that it lacks, so units are found here. */
function parseWellKnownText(path: string, text: string): Metadata {
  if (text.split('[').length > text.split(']').length) refuse({ path }, 'its coordinate system is cut short.');
  const [horizontal, vertical] = text.split(VERTICAL);
  const isDepth = /"Direction"\s*,\s*-1|,\s*down\b/i.test(vertical ?? '');
  const verticalUnit = vertical === undefined ? undefined : lastUnit(vertical, 'LENGTH') * (isDepth ? -1 : 1);
  const start = HORIZONTAL.exec(horizontal);
  if (!start) return { verticalUnit };
  const isGeographic = start[1] !== undefined;
  const unit = isGeographic ? lastUnit(horizontal, 'ANGLE') * DEGREES_PER_RADIAN : lastUnit(horizontal, 'LENGTH');
  const isTrueToScale = /^(LOCAL|ENG)/i.test(start[0]);
  const projection = loadProjection(horizontal.slice(start.index));
  return { system: { isGeographic, unit: unit > 0 ? unit : undefined, projection, isTrueToScale }, verticalUnit };
}

/** ArcInfo's foot is the US survey foot, and a number is the count of units in a metre. */
function arcInfoLength(word: string): number | undefined {
  return Number(word) > 0 ? 1 / Number(word) : metresIn(word === 'feet' ? 'us-ft' : word);
}

function parseArcInfo(text: string): Metadata {
  const wordAfter = (key: string) => new RegExp(`^\\s*${key}[^\\S\\n]+(\\S+)`, 'im').exec(text)?.[1].toLowerCase();
  const [name = '', units, heights = 'no'] = ['projection', 'units', 'zunits'].map(wordAfter);
  const isGeographic = name === 'geographic';
  const unit = isGeographic ? ARC_INFO_ANGLES.get(units ?? 'dd') : arcInfoLength(units ?? '');
  return {
    system: { isGeographic, unit, isTrueToScale: /^(utm|stateplane|transverse)$/.test(name) },
    verticalUnit: heights === 'no' ? undefined : (arcInfoLength(heights) ?? Number.NaN),
  };
}

function parseProjString(text: string): Metadata {
  const projection = loadProjection(text);
  const heights = /\+vunits=(\S+)/.exec(text)?.[1];
  return {
    system: projection && { isGeographic: /=longlat\b/.test(text), unit: projection.to_meter ?? 1, projection },
    verticalUnit: heights === undefined ? undefined : (metresIn(heights) ?? Number.NaN),
  };
}

/** Text in none of these forms gives nothing. `path` is for messages. */
export function parseCoordinateSystem(path: string, text: string): Metadata {
  if (/^\s*projection[^\S\n]+\w/im.test(text)) return parseArcInfo(text);
  return text.trim().startsWith('+') ? parseProjString(text.trim()) : parseWellKnownText(path, text);
}
