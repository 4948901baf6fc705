import type { ChronicleEntry } from '../../../proto/chronicle.ts';
import { clockOf, spanOf } from '../../play/words.ts';
import { type PanelProps, Sheet } from '../parts.tsx';

/** A replay starts this long before the entry, so that it is seen to happen. */
const LEAD_IN_SECONDS = 5;

function Entry({ viewer, session, entry: { tick, kind, text, band, x, z } }: PanelProps & { entry: ChronicleEntry }) {
  const { welcome, notices, reader } = session;
  const history = reader.chronicle?.history;
  const show = () => {
    if (x === undefined || z === undefined) return;
    viewer.goTo({ x, z });
  };
  const replay = (first: number) => {
    const from = Math.max(first, tick - LEAD_IN_SECONDS * welcome.tickRate);
    show();
    if (welcome.replay) viewer.clock.add({ kind: 'seek', tick: from });
    else notices.say(`To watch it, run: steppe replay FOLDER --tick ${from}`);
  };
  const when = welcome.replay
    ? clockOf(tick, welcome.tickRate)
    : `${spanOf((session.tick - tick) / welcome.tickRate)} ago`;
  const words = (
    <>
      {text} <time class="faint">{when}</time>
    </>
  );
  return (
    <li class={band === welcome.band ? 'entry own' : 'entry'} data-kind={kind}>
      {x === undefined ? (
        <p>{words}</p>
      ) : (
        <button type="button" title="Show the place" onClick={show}>
          {words}
        </button>
      )}
      {history && tick >= history.first && (
        <button type="button" class="solid" onClick={() => replay(history.first)}>
          Replay
        </button>
      )}
    </li>
  );
}

function Entries({ entries, ...props }: PanelProps & { entries: ChronicleEntry[] }) {
  return (
    <ol>
      {entries.map((entry) => (
        <Entry key={`${entry.tick} ${entry.text}`} {...props} entry={entry} />
      ))}
    </ol>
  );
}

export function ChronicleSheet(props: PanelProps) {
  const { reader, welcome } = props.session;
  const entries = reader.chronicle?.entries;
  const filter = welcome.band !== null && (
    <button
      type="button"
      class="solid"
      aria-pressed={reader.onlyOwn}
      onClick={() => Object.assign(reader, { onlyOwn: !reader.onlyOwn })}
    >
      Your band only
    </button>
  );
  return (
    <Sheet title="Chronicle" tools={filter} close={() => props.viewer.toggleSheet('chronicle')}>
      <Entries {...props} entries={[...(entries ?? [])].reverse()} />
      {entries?.length === 0 && <p class="faint">Nothing is written yet. A first kill would be.</p>}
    </Sheet>
  );
}

export function AwaySheet(props: PanelProps) {
  const { reader, welcome } = props.session;
  const { since = 0, entries = [] } = reader.away ?? {};
  return (
    <Sheet title="While you were away" close={() => props.viewer.toggleSheet('away')}>
      <p class="faint">The world went on for {spanOf((welcome.tick - since) / welcome.tickRate)}.</p>
      <Entries {...props} entries={entries} />
    </Sheet>
  );
}
