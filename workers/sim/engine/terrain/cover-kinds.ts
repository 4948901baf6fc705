import { codesOf, deepFrozen } from '../tables/codes.ts';

/**
 * - `conceals`: whether whoever stands in it is seen only from close by.
 * - `growth`: its forage as a share of open ground's. `trees`: the chance that a plot has one. Either may name a setting.
 * - `color`: in the viewer. `paints`: the colours that stand for it in a cover image.
 */
export const COVERS = deepFrozen([
  {
    name: 'open',
    conceals: false,
    growth: 1,
    trees: 'loneTrees',
    color: 0xb7b477,
    paints: [0xffffff, 0xd2b48c, 0x808080],
  },
  {
    name: 'tall-grass',
    conceals: true,
    growth: 'tallGrassGrowth',
    trees: 'loneTrees',
    color: 0x93a554,
    paints: [0xffff00],
  },
  { name: 'woods', conceals: true, growth: 'woodsGrowth', trees: 'woodsTrees', color: 0x587c45, paints: [0x00a000] },
  { name: 'jungle', conceals: true, growth: 'jungleGrowth', trees: 'jungleTrees', color: 0x2f6649, paints: [0x004000] },
  { name: 'water', conceals: false, growth: 0, trees: 0, color: 0x4a88a8, paints: [0x0000ff, 0x40a0ff] },
] as const);

/** Blank land is the first. */
export const COVER_NAMES = COVERS.map(({ name }) => name);
export const Cover = codesOf(COVER_NAMES);
export type Cover = number;
