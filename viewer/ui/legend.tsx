import { useEffect, useRef } from 'preact/hooks';
import type { SpeciesSummary } from '../../proto/messages.ts';
import { drawFigure, figureNamed } from '../scene/figures/figures.ts';
import {
  BAND_COLOR,
  cssColor,
  DENSITY_COLORS,
  GROUND_COLORS,
  OBSTACLE_COLORS,
  OUTLAW_COLORS,
  SHELTER_COLOR,
  SNEAKER_OPACITY,
} from '../scene/palette.ts';

const PORTRAIT = { width: 60, height: 40, figure: 66 };

const { tree, rock, ...BUILT_COLORS } = OBSTACLE_COLORS;

const inWords = (name: string) => name.replaceAll('-', ' ');

function Portrait({ look, opacity = 1 }: Pick<SpeciesSummary, 'look'> & { opacity?: number }) {
  const element = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const canvas = element.current?.getContext('2d');
    if (!canvas) return;
    canvas.reset();
    canvas.translate(PORTRAIT.width / 2, PORTRAIT.height / 2);
    canvas.rotate(Math.PI / 2);
    canvas.globalAlpha = opacity;
    const picture = drawFigure(figureNamed(look.figure), look.color, PORTRAIT.figure);
    canvas.drawImage(picture, -PORTRAIT.figure / 2, -PORTRAIT.figure / 2);
  }, [look, opacity]);
  return <canvas class="portrait" ref={element} width={PORTRAIT.width} height={PORTRAIT.height} />;
}

function Swatches({ colors, shape }: { colors: Record<string, number>; shape: string }) {
  return Object.entries(colors).map(([name, color]) => (
    <li key={name}>
      <span class={`swatch ${shape}`} style={{ color: cssColor(color) }} />
      {inWords(name)}
    </li>
  ));
}

interface LegendProps {
  species: readonly SpeciesSummary[];
  showsDensity: boolean;
  hasBand: boolean;
}

export function Legend({ species, showsDensity, hasBand }: LegendProps) {
  const human = species.find(({ person }) => person);
  return (
    <section class="panel legend" aria-label="Legend">
      <ul>
        {showsDensity ? (
          <Swatches colors={DENSITY_COLORS} shape="dot" />
        ) : (
          species.map(({ name, look }) => (
            <li key={name}>
              <Portrait look={look} />
              {inWords(name)}
            </li>
          ))
        )}
      </ul>
      <ul>
        {hasBand && <Swatches colors={{ 'your band': BAND_COLOR }} shape="ring" />}
        {!showsDensity && <Swatches colors={OUTLAW_COLORS} shape="ring" />}
        {!showsDensity && hasBand && human && (
          <li>
            <Portrait look={human.look} opacity={SNEAKER_OPACITY} />
            sneaking
          </li>
        )}
      </ul>
      <ul class="ground">
        <Swatches colors={GROUND_COLORS} shape="square" />
        {!showsDensity && <Swatches colors={{ tree, rock, shelter: SHELTER_COLOR }} shape="round" />}
        {!showsDensity && <Swatches colors={BUILT_COLORS} shape="square" />}
      </ul>
    </section>
  );
}
