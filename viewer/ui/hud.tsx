import { render } from 'preact';
import type { SpeciesSummary } from '../../proto/messages.ts';
import type { Connection } from '../net/feed.ts';
import { Legend } from './legend.tsx';
import { scaleBarFor } from './scale-bar.ts';

export interface WorldState {
  tick: number;
  population: number | undefined;
  species: readonly SpeciesSummary[];
  showsDensity: boolean;
  hasBand: boolean;
  pixelsPerFoot: number;
}

export interface HudProps {
  connection: Connection;
  hasToken: boolean;
  world: WorldState | undefined;
  notice: string | undefined;
  showBand(): void;
  showWorld(): void;
}

const CONNECTION_WORDS = {
  connecting: 'Connecting…',
  live: 'Live',
  reconnecting: 'Connection lost. Reconnecting…',
  refused: 'Refused',
};

function Obstacle({ title, lines }: { title: string; lines: string[] }) {
  return (
    <section class="panel obstacle" role="alert">
      <h2>{title}</h2>
      {lines.map((line) => (
        <p key={line}>{line}</p>
      ))}
    </section>
  );
}

function Refusal({ reason, hasToken }: { reason: string; hasToken: boolean }) {
  const title = hasToken ? 'The server refused this link' : 'This world needs a link with a token';
  const advice = 'A server makes a new link each time it starts, so an older one no longer works.';
  return <Obstacle title={title} lines={[reason, advice]} />;
}

function WorldPanels({ world, showBand, showWorld }: HudProps & { world: WorldState }) {
  const bar = scaleBarFor(world.pixelsPerFoot);
  return (
    <>
      <nav class="places">
        {world.hasBand && (
          <button type="button" onClick={showBand}>
            Your band<kbd>B</kbd>
          </button>
        )}
        <button type="button" onClick={showWorld}>
          Whole world<kbd>M</kbd>
        </button>
      </nav>
      <Legend species={world.species} showsDensity={world.showsDensity} hasBand={world.hasBand} />
      <p class="panel hint">Drag to pan · Scroll to zoom{world.hasBand && ' · Right-click to send your band'}</p>
      <div class="panel scale">
        {bar.label}
        <div style={{ width: `${bar.pixels}px` }} />
      </div>
    </>
  );
}

function Hud(props: HudProps) {
  const { connection, world, notice } = props;
  return (
    <>
      <header class="panel status">
        <h1>Steppe</h1>
        <span class={`link ${connection.state}`} role="status">
          {CONNECTION_WORDS[connection.state]}
        </span>
        {world?.population !== undefined && (
          <span>
            {world.population.toLocaleString('en')} {world.population === 1 ? 'creature' : 'creatures'}
          </span>
        )}
        {world && <span class="faint">tick {world.tick.toLocaleString('en')}</span>}
      </header>
      {world && <WorldPanels {...props} world={world} />}
      {notice && (
        <p class="panel notice" role="alert">
          {notice}
        </p>
      )}
      {connection.state === 'refused' && <Refusal reason={connection.reason} hasToken={props.hasToken} />}
    </>
  );
}

const root = document.getElementById('hud') as HTMLElement;

export function showHud(props: HudProps): void {
  render(<Hud {...props} />, root);
}

export function showObstacle(title: string, ...lines: string[]): void {
  render(<Obstacle title={title} lines={lines} />, root);
}
