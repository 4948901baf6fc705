import { type Static, Type } from 'typebox';
import { FILE, integerIn, keys, LENGTH, oneOf, optional, textOr } from '../input/shapes.ts';
import { LENGTH_PATTERN, type Quantity } from '../quantities.ts';
import { ENCODINGS, HEIGHT_UNITS, MAX_CELLS } from './height-map.ts';

const PAIR = { items: LENGTH, minItems: 2, maxItems: 2 };

const IMPORTED = keys('a height file and its scale', {
  file: FILE,
  ...optional({
    cell: Type.Unsafe<Quantity | Quantity[]>({
      type: ['number', 'string', 'array'],
      ...PAIR,
      title: 'a length such as 30m, or east by south such as [66m, 93m]',
    }),
    range: Type.Unsafe<string | Quantity[]>({
      type: ['string', 'array'],
      ...PAIR,
      title: 'the heights of black and of white, such as 428m..1642m',
    }),
    encoding: oneOf(ENCODINGS),
    heightUnit: oneOf(HEIGHT_UNITS),
    columns: integerIn(1, MAX_CELLS),
    cover: Type.String({ minLength: 1, title: 'auto, open or the path of a PNG image' }),
    waterLevel: Type.Unsafe<Quantity>({
      type: ['number', 'string'],
      pattern: `^(auto|none)$|${LENGTH_PATTERN}`,
      title: 'auto, none or a height such as 120m',
    }),
  }),
});

export const TERRAIN = textOr(
  'generated, flat or a height file, such as {file: alps.tif}',
  IMPORTED,
  '^(generated|flat)$',
);

export type ImportedTerrain = Static<typeof IMPORTED>;
export type TerrainEntry = Static<typeof TERRAIN>;
