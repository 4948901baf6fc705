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

export function Status({ viewer: { connection, session } }: { viewer: Viewer }) {
  const { state, words } =
    session && connection.state === 'live'
      ? session.tickMonitor.describe(session.pace, performance.now())
      : { state: connection.state, words: CONNECTION_WORDS[connection.state] };
  const { world, calendar } = session?.stats ?? {};
  return (
    <header class="panel status">
      <h1>Steppe</h1>
      <span class={`state ${state}`} role="status">
        {session?.welcome.replay ? words.replace('Live', 'Replay') : words}
      </span>
      {world && (
        <span>
          {counted(world.population)} {world.population === 1 ? 'creature' : 'creatures'}
          {session?.welcome.fog && ' in sight'}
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

export function Toolbar({ viewer, session }: PanelProps) {
  const { tour, band, camera } = session;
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
        icon="statistics"
        label="Populations"
        hotkey="H"
        pressed={sheet === 'statistics'}
        onClick={() => viewer.toggleSheet('statistics')}
      />
      <IconButton
        icon={sounds.isOn ? 'sound' : 'muted'}
        label="Sound"
        hotkey="U"
        pressed={sounds.isOn}
        onClick={() => sounds.toggle()}
      />
      <IconButton icon="link" label="Copy link" hotkey="K" onClick={() => viewer.address.copy(session)} />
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
