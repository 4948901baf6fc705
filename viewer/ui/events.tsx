import { clockOf } from '../play/words.ts';
import type { PanelProps } from './parts.tsx';

const KEPT_SECONDS = 120;

export function Events({ viewer, session }: PanelProps) {
  const { tickRate } = session.welcome;
  const entries = session.eventLog.entries.filter(({ tick }) => session.tick - tick < KEPT_SECONDS * tickRate);
  if (entries.length === 0) return null;
  return (
    <section class="panel events" aria-label="Nearby events">
      {entries.map((entry) => (
        <button
          type="button"
          key={entry.key}
          class={entry.kind}
          onClick={() => {
            viewer.goTo(session.scene.find.byId(entry.creature) ?? entry);
            viewer.pick(entry.creature);
          }}
        >
          <span>{entry.text}</span>
          <time class="faint">{clockOf(entry.tick, tickRate)}</time>
        </button>
      ))}
    </section>
  );
}
