import { useState } from 'preact/hooks';
import { MAX_ANNOUNCEMENT_LENGTH, type Presence } from '../../../proto/chronicle.ts';
import { sendAdmin } from '../../net/api.ts';
import { spanOf } from '../../play/words.ts';
import { type PanelProps, Sheet } from '../parts.tsx';
import { LinkField, TextForm } from '../text-form.tsx';

type Band = Presence & { name: string };
/** Resolves with false, after saying why, if the server refuses. */
type Ask = (method: string, path: string, body?: object) => Promise<{ url?: string } | false>;

function presenceOf({ connected, lastSeen, lastSeenTick }: Band): string {
  if (connected) return 'on now';
  if (lastSeen) return `seen ${spanOf((Date.now() - Date.parse(lastSeen)) / 1000)} ago`;
  return lastSeenTick === null ? 'not seen yet' : 'away';
}

function BandRow({ band, ask, onRemoved }: { band: Band; ask: Ask; onRemoved(): unknown }) {
  const [isAsking, setAsking] = useState(false);
  const [link, setLink] = useState<string>();
  const path = `bands/${encodeURIComponent(band.name)}`;
  const makeLink = async () => {
    const made = await ask('POST', `${path}/link`, {});
    if (made) setLink(made.url);
  };
  const remove = async () => (await ask('DELETE', path)) && onRemoved();
  return (
    <li class="hosted" aria-label={band.name}>
      <span>
        <b>{band.name}</b>
        <small class={band.connected ? 'on' : 'faint'}>{presenceOf(band)}</small>
      </span>
      <button type="button" class="solid" onClick={makeLink}>
        Link
      </button>
      <button type="button" class="solid" onClick={() => setAsking(!isAsking)}>
        {isAsking ? 'Keep' : 'Remove'}
      </button>
      {link && <LinkField label={`Link for ${band.name}`} url={link} />}
      {isAsking && (
        <p class="text-form">
          Its people, links and records go for good.
          <button type="button" class="solid primary" onClick={remove}>
            Remove it
          </button>
        </p>
      )}
    </li>
  );
}

export function HostSheet({ viewer, session: { reader, access, notices } }: PanelProps) {
  const [link, setLink] = useState<string>();
  const ask: Ask = (method, path, body) =>
    sendAdmin<{ url?: string }>(access, method, path, body).catch((error: Error) => {
      notices.warn(error.message);
      return false as const;
    });
  const invite = async (uses: string) => {
    const made = await ask('POST', 'tokens', { role: 'join', uses: Number(uses) || uses });
    if (made) setLink(made.url);
    return false;
  };
  const bands = [...(reader.bands ?? [])].sort(
    (a, b) => Number(b.connected) - Number(a.connected) || (b.lastSeenTick ?? -1) - (a.lastSeenTick ?? -1),
  );
  return (
    <Sheet title="Players" close={() => viewer.toggleSheet('host')}>
      <TextForm
        label="Tell everyone"
        button="Announce"
        maxLength={MAX_ANNOUNCEMENT_LENGTH}
        submit={(text) => ask('POST', 'announce', { text })}
      />
      <h3>One link for this many friends</h3>
      <TextForm label="How many" button="Make link" maxLength={4} initial="20" submit={invite} />
      {link && <LinkField label="Open link" url={link} />}
      <h3>Bands</h3>
      <ul>
        {bands.map((band) => (
          <BandRow key={band.name} band={band} ask={ask} onRemoved={() => reader.readBands()} />
        ))}
      </ul>
    </Sheet>
  );
}
