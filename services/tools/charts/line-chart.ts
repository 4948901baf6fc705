import { type Axis, createScale, fitsAxis, type Scale } from './axis.ts';
import { element, MUTED_COLOUR, rounded, TEXT_COLOUR, text } from './svg.ts';

export interface Series {
  /** Series of one name share a colour and a legend entry, in every panel. */
  name: string;
  points: readonly (readonly [x: number, y: number])[];
  dashed?: boolean;
  /** Thin and pale, for one run among many. */
  faint?: boolean;
}

export interface Panel {
  title?: string;
  x?: Axis;
  y?: Axis;
  series: Series[];
}

export interface Chart {
  title: string;
  subtitle?: string;
  panels: Panel[];
  /** Panels in a row: by default up to three. */
  columns?: number;
}

/** Okabe and Ito's colours, which stay apart under colour blindness, without the yellow that is too pale on white. */
const COLOURS = ['#0072b2', '#d55e00', '#009e73', '#cc79a7', '#e69f00', '#56b4e9', '#000000', '#8c8c8c'];
const PAD = 20;
const INSET = { left: 58, right: 22, top: 30, bottom: 48 };
const LEGEND_ROW = 20;
/** A series this short is measurements, and each gets a dot. */
const MAX_DOTS = 12;

const stroke = ({ dashed, faint }: Series, colour: string) => ({
  fill: 'none',
  stroke: colour,
  'stroke-width': faint ? 1 : 2,
  'stroke-opacity': faint ? 0.4 : undefined,
  'stroke-dasharray': dashed ? '6 4' : undefined,
  'stroke-linejoin': 'round',
});

function drawSeries(series: Series, colour: string, x: Scale, y: Scale): string[] {
  const pixels = series.points.map(([across, up]) => [rounded(x.toPixel(across)), rounded(y.toPixel(up))]);
  const dotted = pixels.length === 1 || (pixels.length <= MAX_DOTS && !series.dashed && !series.faint);
  return [
    element('polyline', { points: pixels.join(' '), ...stroke(series, colour) }),
    ...(dotted ? pixels.map(([cx, cy]) => element('circle', { cx, cy, r: 3, fill: colour })) : []),
  ];
}

function drawPanel(panel: Panel, width: number, height: number, colourOf: (name: string) => string): string[] {
  const xAxis = panel.x ?? {};
  const yAxis = { include: [0], ...panel.y };
  const shown = panel.series.map((series) => ({
    ...series,
    points: series.points.filter(([x, y]) => fitsAxis(xAxis, x) && fitsAxis(yAxis, y)),
  }));
  const valuesAlong = (side: 0 | 1) => shown.flatMap(({ points }) => points.map((point) => point[side]));
  const [left, right, top, bottom] = [INSET.left, width - INSET.right, INSET.top, height - INSET.bottom];
  const x = createScale(xAxis, valuesAlong(0), [left, right]);
  const y = createScale(yAxis, valuesAlong(1), [bottom, top]);
  const centred = { 'text-anchor': 'middle', fill: MUTED_COLOUR };
  return [
    text(panel.title ?? '', { x: left, y: top - 12, 'font-size': 13, 'font-weight': 600 }),
    ...y.ticks.flatMap(({ at, label }) => [
      element('line', { x1: left, x2: right, y1: at, y2: at, stroke: '#e6e8eb' }),
      text(label, { x: left - 7, y: at + 4, 'text-anchor': 'end', fill: MUTED_COLOUR }),
    ]),
    element('line', { x1: left, x2: right, y1: bottom, y2: bottom, stroke: MUTED_COLOUR }),
    ...x.ticks.flatMap(({ at, label }) => [
      element('line', { x1: at, x2: at, y1: bottom, y2: bottom + 4, stroke: MUTED_COLOUR }),
      text(label, { x: at, y: bottom + 17, ...centred }),
    ]),
    text(xAxis.label ?? '', { x: (left + right) / 2, y: bottom + 35, ...centred }),
    text(yAxis.label ?? '', { transform: `translate(11 ${(top + bottom) / 2}) rotate(-90)`, ...centred }),
    ...shown.flatMap((series) => drawSeries(series, colourOf(series.name), x, y)),
  ];
}

function drawLegend(entries: Series[], top: number, width: number, colourOf: (name: string) => string) {
  let x = PAD;
  let y = top;
  const parts = entries.flatMap((series) => {
    // The font cannot be measured here, so each letter gets a generous width.
    const room = 44 + 6.6 * series.name.length;
    if (x > PAD && x + room > width) [x, y] = [PAD, y + LEGEND_ROW];
    const key = element('line', { x1: x, x2: x + 22, y1: y - 4, y2: y - 4, ...stroke(series, colourOf(series.name)) });
    const label = text(series.name, { x: x + 28, y });
    x += room;
    return [key, label];
  });
  return { parts, bottom: y };
}

/** A whole SVG document. A legend is drawn when there is more than one name. */
export function lineChart({ title, subtitle, panels, columns = Math.min(3, panels.length) || 1 }: Chart): string {
  const [panelWidth, panelHeight] = columns === 1 ? [720, 380] : columns === 2 ? [440, 300] : [340, 250];
  const width = 2 * PAD + columns * panelWidth;
  const named = new Map(panels.flatMap(({ series }) => series.map((one) => [one.name, one] as const)));
  const names = [...named.keys()];
  const colourOf = (name: string) => COLOURS[names.indexOf(name) % COLOURS.length];

  const headingBottom = subtitle ? 52 : 32;
  const legend =
    named.size > 1
      ? drawLegend([...named.values()], headingBottom + LEGEND_ROW + 4, width, colourOf)
      : { parts: [], bottom: headingBottom };
  const top = legend.bottom + 10;
  const height = top + Math.ceil(panels.length / columns) * panelHeight + PAD / 2;
  const placed = panels.map((panel, index) => {
    const corner = [PAD + (index % columns) * panelWidth, top + Math.floor(index / columns) * panelHeight];
    return element('g', { transform: `translate(${corner})` }, drawPanel(panel, panelWidth, panelHeight, colourOf));
  });
  const page = { xmlns: 'http://www.w3.org/2000/svg', width, height, viewBox: `0 0 ${width} ${height}` };
  const font = { 'font-family': 'system-ui, Helvetica, Arial, sans-serif', 'font-size': 11.5, fill: TEXT_COLOUR };
  return `${element('svg', { ...page, ...font, role: 'img', 'aria-label': title }, [
    element('rect', { width, height, fill: '#fff' }),
    text(title, { x: PAD, y: 32, 'font-size': 17, 'font-weight': 600 }),
    text(subtitle ?? '', { x: PAD, y: 52, 'font-size': 12, fill: MUTED_COLOUR }),
    ...legend.parts,
    ...placed,
  ])}\n`;
}
