import { capitalised, counted } from '../play/words.ts';
import type { Viewer } from '../viewer.ts';
import { IconButton } from './icon.tsx';
import type { PanelProps } from './parts.tsx';

const CONNECTION_WORDS = {
  connecting: 'Connecting…',
  live: 'Live',
  reconnecting: 'Connection lost. Reconnecting…',
  refused: 'Refused',
};

export function Status({ viewer: { connection, visit } }: { viewer: Viewer }) {
  const { state, words } =
    visit && connection.state === 'live'
      ? visit.pulse.describe(visit.pace, performance.now())
      : { state: connection.state, words: CONNECTION_WORDS[connection.state] };
  const { world, calendar } = visit?.almanac ?? {};
  return (
    <header class="panel status">
      <h1>Steppe</h1>
      <span class={`state ${state}`} role="status">
        {visit?.welcome.replay ? words.replace('Live', 'Replay') : words}
      </span>
      {world && (
        <span>
          {counted(world.population)} {world.population === 1 ? 'creature' : 'creatures'}
          {visit?.welcome.fog && ' in sight'}
        </span>
      )}
      {calendar?.ecology && (
        <span class="faint season">
          {capitalised(calendar.season)}, year {calendar.year}
        </span>
      )}
    </header>
  );
}

export function Toolbar({ viewer, visit }: PanelProps) {
  const { tour, band, camera } = visit;
  const { sheet, sounds } = viewer;
  return (
    <nav class="panel toolbar" aria-label="Tools">
      <IconButton icon="next" label="Next hunt" hotkey="N" worded onClick={() => tour.showNext()} />
      <IconButton icon="tour" label="Tour" hotkey="T" worded pressed={tour.isOn} onClick={() => tour.toggle()} />
      {band.lead !== undefined && (
        <IconButton icon="band" label="Your band" hotkey="B" worded onClick={() => viewer.showBand()} />
      )}
      <IconButton icon="world" label="Whole world" hotkey="M" worded onClick={() => camera.showWorld()} />
      <IconButton
        icon="legend"
        label="Legend"
        hotkey="L"
        worded
        pressed={sheet === 'legend'}
        onClick={() => viewer.toggleSheet('legend')}
      />
      <IconButton
        icon="figures"
        label="Populations"
        hotkey="H"
        pressed={sheet === 'figures'}
        onClick={() => viewer.toggleSheet('figures')}
      />
      <IconButton
        icon={sounds.isOn ? 'sound' : 'muted'}
        label="Sound"
        hotkey="U"
        pressed={sounds.isOn}
        onClick={() => sounds.toggle()}
      />
      <IconButton icon="link" label="Copy link" hotkey="K" onClick={() => viewer.address.copy()} />
      <IconButton
        icon="help"
        label="Help"
        hotkey="?"
        pressed={sheet === 'help'}
        onClick={() => viewer.toggleSheet('help')}
      />
    </nav>
  );
}
