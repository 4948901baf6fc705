// biome-ignore-all format: an outline is easier to read on one line
import { IVORY, type Pen } from './pen.ts';

const SKIN = '#dba678';

export function wolf(pen: Pen): void {
  pen.legs(-0.3, 0.17, [0.38, 0.55], -0.7);
  pen.tail(-0.8, () => {
    pen.shape(-0.15, [[0, -0.75], [0.28, -1.3], [0.1, -1.9], [0.06, -1.9], [-0.18, -1.3]]);
    pen.oval(-0.65, [0.07, -1.68], 0.08, 0.16);
  });
  pen.body(0, [[0.2, 0.95], [0.54, 0.35], [0.34, -0.15], [0.3, -0.4], [0.44, -0.7], [0.18, -1.02]]);
  pen.body(-0.4, [[0.12, 0.62], [0.28, 0.3], [0.14, -0.3], [0.16, -0.85]]);
  pen.head(0.8, () => {
    pen.body(0.3, [[0.07, 1.78], [0.13, 1.42], [0.4, 1.12], [0.28, 0.76]]);
    pen.shapePair(-0.55, [[0.08, 0.98], [0.3, 1.26], [0.58, 0.84], [0.56, 0.82]]);
    pen.oval('#181414', [0, 1.73], 0.07, 0.07);
  });
}

export function cat(pen: Pen): void {
  pen.legs(-0.15, 0.26, [0.46, 0.62], -0.85);
  pen.tail(-1.1, () => {
    pen.curve(-0.1, 0.17, [[0, -1.1], [0, -1.45], [0.2, -1.58]]);
    pen.oval(-0.7, [0.22, -1.59], 0.1, 0.1);
  });
  pen.body(0, [[0.28, 0.95], [0.62, 0.5], [0.42, -0.1], [0.36, -0.4], [0.52, -0.8], [0.24, -1.22]]);
  for (const y of [0.45, 0.15, -0.15, -0.48, -0.8]) pen.curvePair(-0.5, 0.08, [[0.05, y], [0.2, y], [0.3, y - 0.12]]);
  pen.head(0.8, () => {
    pen.curvePair(IVORY, 0.08, [[0.14, 1.4], [0.19, 1.6], [0.13, 1.78]]);
    pen.ovalPair(-0.55, [0.31, 0.92], 0.12, 0.12);
    pen.oval(0.14, [0, 1.1], 0.36, 0.35);
    pen.oval(0.55, [0, 1.39], 0.2, 0.14);
    pen.oval('#2a1a16', [0, 1.47], 0.07, 0.05);
  });
}

/** Its weapon is a picture apart, in the right hand. */
export function human(pen: Pen): void {
  if (pen.pose.down) fallenHuman(pen);
  else uprightHuman(pen);
}

function uprightHuman(pen: Pen): void {
  const { stride, head } = pen.pose;
  for (const side of [1, -1]) pen.oval('#5a3d26', [0.33 * side, 0.3 + 0.75 * stride * side], 0.21, 0.36);
  pen.curve(SKIN, 0.3, [[-0.75, 0], [-1.05, 0.1], head < 0 ? [-0.35, 0.95] : [-0.92, 0.4 + 0.5 * stride]]);
  pen.curve(SKIN, 0.3, [[0.75, 0], [1.05, 0.1], head < 0 ? [0.35, 0.95] : [0.9, head > 0 ? 1.2 : 0.5]]);
  pen.oval(-0.2, [0, -0.08], 1, 0.54);
  pen.curve(-0.55, 0.2, [[-0.62, 0.22], [-0.2, -0.3], [0.45, -0.48]]);
  pen.oval(SKIN, [0, 0.24 + 0.2 * Math.abs(head)], 0.39, 0.42);
  pen.oval('#33221a', [0, 0.06 + 0.2 * Math.abs(head)], 0.43, 0.42);
}

function fallenHuman(pen: Pen): void {
  pen.curvePair(SKIN, 0.34, [[0.25, -0.6], [0.55, -1.2], [0.5, -1.75]]);
  pen.curve(SKIN, 0.28, [[0.5, 0.6], [1.2, 0.7], [1.25, 1.3]]);
  pen.curve(SKIN, 0.28, [[-0.5, 0.6], [-1.1, 0.3], [-1.1, -0.3]]);
  pen.oval(-0.2, [0, 0], 0.62, 0.95);
  pen.oval('#33221a', [0.08, 1.25], 0.42, 0.45);
}

export function spear(pen: Pen): void {
  pen.curve('#8a6237', 0.14, [[0, -1.9], [0, 0], [0, 1.4]]);
  pen.shape('#e2e4e6', [[0.01, 2.05], [0.22, 1.45], [0, 1.2], [-0.22, 1.45], [-0.01, 2.05]]);
}

export function club(pen: Pen): void {
  pen.body('#7a5230', [[0.3, 1.5], [0.24, 0.8], [0.08, 0.2], [0.09, -0.4]]);
}

export function rock(pen: Pen): void {
  pen.shape('#a9aaac', [[0, 0.5], [0.45, 0.2], [0.3, -0.35], [-0.3, -0.35], [-0.42, 0.2]]);
}
