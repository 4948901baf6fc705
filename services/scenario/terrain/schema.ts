import type { Static } from 'typebox';
import { oneOf } from '../shapes.ts';

export const TERRAIN = oneOf(['generated', 'flat']);

export type TerrainEntry = Static<typeof TERRAIN>;
