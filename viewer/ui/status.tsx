import { capitalised, counted } from '../play/words.ts';
import type { Viewer } from '../viewer.ts';

const CONNECTION_WORDS = {
  connecting: 'Connecting…',
  live: 'Live',
  reconnecting: 'Connection lost. Reconnecting…',
  refused: 'Refused',
};

const HEADLINE_SECONDS = 10;

/** A phone has no room for the list of events, so the latest stands in for the count of creatures. */
export function Status({ viewer: { connection, session, layout } }: { viewer: Viewer }) {
  const headline =
    layout !== 'desktop' && session?.eventLog.headline(session.tick - HEADLINE_SECONDS * session.welcome.tickRate);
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
      {headline && <span class={`headline ${headline.kind}`}>{headline.text}</span>}
      {world && !headline && (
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
