import { ImageSource, Rectangle, Texture } from 'pixi.js';
import type { SpeciesSummary } from '../../../proto/messages.ts';
import { blankSquare, type Canvas } from '../canvas.ts';
import { drawCarcass, drawFigure, FIGURE_REACH, figureNamed } from '../figures/figures.ts';
import { club, rock, spear } from '../figures/hunters.ts';
import { type Pose, STANDING } from '../figures/pen.ts';
import { drawSymbol, SYMBOL_NAMES, type SymbolName } from '../figures/symbols.ts';

export interface Pictures {
  standing: Texture;
  /** One whole stride or wingbeat. */
  gait: Texture[];
  striking: Texture;
  feeding: Texture[];
  /** For a flier, on the ground. */
  resting: Texture;
  shadow: Texture;
  carcass: Texture;
}

/** One texture holds every picture, so that a layer is one draw call. */
export interface Atlas extends Record<SymbolName, Texture> {
  whole: Texture;
  species: Pictures[];
  weapons: Record<string, Texture | undefined>;
}

const SIDE = 2048;
const SYMBOL_PIXELS = 128;
/** Figures are sharp up to about this many pixels to the foot. */
const SHARP_SCALE = 14;
const PICTURES_PER_SPECIES = 11;
/** Rows of unlike pictures leave gaps. */
const USABLE_SHARE = 0.65;

function shadowOf(figure: OffscreenCanvas): OffscreenCanvas {
  const canvas = figure.getContext('2d') as Canvas;
  canvas.resetTransform();
  canvas.globalCompositeOperation = 'source-in';
  canvas.fillStyle = '#10180c4c';
  canvas.fillRect(0, 0, figure.width, figure.height);
  return figure;
}

/** Larger animals get larger pictures, and all shrink if there are too many to fit. */
function sidesFor(species: readonly SpeciesSummary[]): number[] {
  const wanted = species.map(({ radius }) => Math.max(96, Math.min(256, 2 * FIGURE_REACH * radius * SHARP_SCALE)));
  const area = wanted.reduce((sum, side) => sum + PICTURES_PER_SPECIES * side * side, 0);
  const shrink = Math.min(1, Math.sqrt((USABLE_SHARE * SIDE * SIDE) / area));
  return wanted.map((side) => Math.floor(side * shrink));
}

function picturesOf(species: SpeciesSummary, side: number, place: (picture: OffscreenCanvas) => Texture): Pictures {
  const { look, flies } = species;
  const draw = (pose: Partial<Pose>) =>
    drawFigure(figureNamed(look.figure), look.color, side, { ...STANDING, ...pose });
  const [standing, ...strides] = [0, -1, -0.6, 0.6, 1].map((stride) => place(draw({ stride })));
  return {
    standing,
    gait: [standing, strides[2], strides[3], strides[2], standing, strides[1], strides[0], strides[1]],
    striking: place(draw({ head: 1, stride: 0.8 })),
    feeding: [-0.3, 0.3].map((stride) => place(draw({ head: -1, stride, down: flies }))),
    resting: flies ? place(draw({ down: true })) : standing,
    shadow: place(shadowOf(draw({}))),
    carcass: place(drawCarcass(species, side)),
  };
}

export function drawAtlas(species: readonly SpeciesSummary[]): Atlas {
  const canvas = blankSquare(SIDE);
  const source = new ImageSource({ resource: canvas.canvas, autoGenerateMipmaps: true });
  let [left, top, bottom] = [0, 0, 0];

  function place(picture: OffscreenCanvas, inset = 0): Texture {
    const side = picture.width;
    if (left + side > SIDE) [left, top] = [0, bottom];
    canvas.drawImage(picture, left, top);
    const frame = new Rectangle(left + inset, top + inset, side - 2 * inset, side - 2 * inset);
    left += side;
    bottom = Math.max(bottom, top + side);
    return new Texture({ source, frame });
  }

  // Only the block's middle is used, so that a thin bar never samples the clear edge.
  const symbols = SYMBOL_NAMES.map((name) => [
    name,
    place(drawSymbol(name, SYMBOL_PIXELS), name === 'block' ? SYMBOL_PIXELS / 2 - 2 : 0),
  ]);
  const weapons = Object.entries({ club, spear, rock }).map(([name, figure]) => [
    name,
    place(drawFigure(figure, '#000', SYMBOL_PIXELS)),
  ]);
  const sides = sidesFor(species);
  const pictures: Pictures[] = [];
  for (const index of [...species.keys()].sort((a, b) => sides[b] - sides[a]))
    pictures[index] = picturesOf(species[index], sides[index], place);
  return {
    ...Object.fromEntries(symbols),
    whole: new Texture({ source }),
    species: pictures,
    weapons: Object.fromEntries(weapons),
  };
}
