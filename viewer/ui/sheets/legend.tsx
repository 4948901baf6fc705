import { inWords, listed } from '../../play/words.ts';
import { DENSITY_SHAPES } from '../../scene/creatures/density.ts';
import { drawSymbol, type SymbolName } from '../../scene/figures/symbols.ts';
import {
  BAND_COLOR,
  CLIFF_COLOR,
  CONE_COLOR,
  cssColor,
  DENSITY_COLORS,
  FOG_COLOR,
  LEAD_COLOR,
  OBSTACLE_COLORS,
  OUTLAW_COLORS,
  SHELTER_COLOR,
  SIGHT_COLOR,
} from '../../scene/palette.ts';
import { type PanelProps, Picture, Portrait, Sheet } from '../parts.tsx';

type Sign = [label: string, symbol: SymbolName, color: number];

const SIDES: Sign[] = [
  ['your band', 'ring', BAND_COLOR],
  ['its lead', 'pointer', LEAD_COLOR],
  ['another band', 'ring', 0xffffff],
  ['hostile', 'lozenge', OUTLAW_COLORS.hostile],
  ['thief', 'brokenRing', OUTLAW_COLORS.thief],
];
const FROM_AFAR = Object.entries(DENSITY_SHAPES).map(
  ([group, shape]): Sign => [group, shape, DENSITY_COLORS[group as keyof typeof DENSITY_SHAPES]],
);
const { tree, rock, ...BUILT_COLORS } = OBSTACLE_COLORS;
const OBSTACLES: Sign[] = [
  ['tree', 'dot', tree],
  ['rock', 'dot', rock],
  ['shelter', 'tent', SHELTER_COLOR],
];
const TINTS = { 'what it can see': SIGHT_COLOR, 'watched by enemies': CONE_COLOR, 'out of sight': FOG_COLOR };

function Signs({ signs }: { signs: Sign[] }) {
  return signs.map(([label, symbol, color]) => (
    <li key={label}>
      <Picture of={label} draw={(pixels) => drawSymbol(symbol, pixels, cssColor(color))} />
      {label}
    </li>
  ));
}

function Swatches({ colors, isTint }: { colors: Record<string, number>; isTint?: boolean }) {
  return Object.entries(colors).map(([name, color]) => (
    <li key={name}>
      <span class={isTint ? 'swatch tint' : 'swatch'} style={{ color: cssColor(color) }} />
      {inWords(name)}
    </li>
  ));
}

export function Legend({ viewer, session }: PanelProps) {
  const { species, covers = [] } = session.welcome;
  const concealing = covers.filter(({ conceals }) => conceals).map(({ name }) => inWords(name));
  return (
    <Sheet title="Legend" close={() => viewer.toggleSheet('legend')}>
      <ul class="legend">
        {species.map((one) => (
          <li key={one.name}>
            <Portrait species={one} />
            {inWords(one.name)}
          </li>
        ))}
        <Signs signs={SIDES} />
        <li>
          <Portrait species={species.find(({ person }) => person)} faded />
          sneaking
        </li>
      </ul>
      <h3>From afar</h3>
      <ul class="legend three">
        <Signs signs={FROM_AFAR} />
      </ul>
      <h3>Land: hide in {listed(concealing, 'disjunction')}</h3>
      <ul class="legend three">
        <Swatches
          colors={{ ...Object.fromEntries(covers.map(({ name, color }) => [name, color])), cliff: CLIFF_COLOR }}
        />
        <Signs signs={OBSTACLES} />
        <Swatches colors={BUILT_COLORS} />
      </ul>
      <h3>Sight</h3>
      <ul class="legend">
        <Swatches colors={TINTS} isTint />
      </ul>
    </Sheet>
  );
}
