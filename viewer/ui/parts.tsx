import type { ComponentChildren } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { SpeciesSummary } from '../../proto/messages.ts';
import type { Session } from '../play/session.ts';
import { counted } from '../play/words.ts';
import { drawFigure, figureNamed } from '../scene/figures/figures.ts';
import type { Viewer } from '../viewer.ts';
import { IconButton } from './icon.tsx';

export interface PanelProps {
  viewer: Viewer;
  session: Session;
}

const PICTURE_PIXELS = 88;

/** `draw` is called again only when `of` changes. */
export function Picture({
  of,
  draw,
  class: name = '',
}: {
  of: string;
  draw(pixels: number): OffscreenCanvas;
  class?: string;
}) {
  const element = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const canvas = element.current?.getContext('2d');
    canvas?.clearRect(0, 0, PICTURE_PIXELS, PICTURE_PIXELS);
    canvas?.drawImage(draw(PICTURE_PIXELS), 0, 0);
  }, [of]);
  return <canvas class={`picture ${name}`} ref={element} width={PICTURE_PIXELS} height={PICTURE_PIXELS} />;
}

export function Portrait({ species, faded }: { species: SpeciesSummary | undefined; faded?: boolean }) {
  if (!species) return null;
  const { figure, color } = species.look;
  const draw = (pixels: number) => drawFigure(figureNamed(figure), color, pixels);
  return (
    <span class="portrait">
      <Picture of={figure + color} draw={draw} class={faded ? 'faded' : ''} />
    </span>
  );
}

export function Meter({ label, share, kind = '' }: { label: string; share: number; kind?: string }) {
  const percent = Math.round(100 * Math.max(0, Math.min(share, 1)));
  return (
    <span class={`meter ${kind}`} role="img" aria-label={`${label} ${percent}%`} title={`${label} ${percent}%`}>
      <span style={{ width: `${percent}%` }} />
    </span>
  );
}

export function HealthMeter({ health }: { health: number }) {
  return <Meter label="Health" share={health} kind={health > 0.5 ? 'health' : 'wounded'} />;
}

export function Price({ meat }: { meat: number | undefined }) {
  return meat ? <span class="price">{counted(meat)} meat</span> : null;
}

interface SheetProps {
  title: string;
  /** Buttons that stay in view beside the title. */
  tools?: ComponentChildren;
  close(): void;
  children: ComponentChildren;
}

/** A titled panel whose body scrolls. It fits every layout, so a new sheet needs no styles for phones. */
export function Sheet({ title, tools, close, children }: SheetProps) {
  return (
    <section class="panel sheet" aria-label={title}>
      <header>
        <h2>{title}</h2>
        {tools}
        <IconButton icon="close" label="Close" hotkey="Esc" onClick={close} />
      </header>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
      <div class="body scrolls" tabIndex={0}>
        {children}
      </div>
    </section>
  );
}
