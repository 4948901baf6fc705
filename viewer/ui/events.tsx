import { clockOf } from '../play/words.ts';
import { type PanelProps, Sheet } from './parts.tsx';

const KEPT_SECONDS = 120;
const MOST_IN_CORNER = 5;

function recentOf({ session: { eventLog, tick, welcome } }: PanelProps) {
  return eventLog.entries.filter((entry) => tick - entry.tick < KEPT_SECONDS * welcome.tickRate);
}

function Entries({ viewer, session, entries }: PanelProps & { entries: ReturnType<typeof recentOf> }) {
  return entries.map((entry) => (
    <button
      type="button"
      key={entry.key}
      class={`event ${entry.kind}`}
      onClick={() => {
        viewer.goTo(session.scene.find.byId(entry.creature) ?? entry);
        viewer.pick(entry.creature);
      }}
    >
      <span>{entry.text}</span>
      <time class="faint">{clockOf(entry.tick, session.welcome.tickRate)}</time>
    </button>
  ));
}

export function Events(props: PanelProps) {
  const entries = recentOf(props).slice(0, MOST_IN_CORNER);
  if (entries.length === 0) return null;
  return (
    <section class="panel events" aria-label="Nearby events">
      <Entries {...props} entries={entries} />
    </section>
  );
}

export function EventsSheet(props: PanelProps) {
  const entries = recentOf(props);
  return (
    <Sheet title="Nearby events" close={() => props.viewer.toggleSheet('events')}>
      <Entries {...props} entries={entries} />
      {entries.length === 0 && <p class="faint">Nothing has happened here lately.</p>}
    </Sheet>
  );
}
