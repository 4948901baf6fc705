import { render } from 'preact';
import type { Viewer } from '../viewer.ts';
import { Events } from './events.tsx';
import { Help } from './help.tsx';
import { Inspector } from './inspector.tsx';
import { Legend } from './legend.tsx';
import { Menu } from './menu.tsx';
import { Minimap } from './minimap.tsx';
import type { PanelProps } from './parts.tsx';
import { Demand, Party } from './party.tsx';
import { Statistics } from './statistics.tsx';
import { Status, Toolbar } from './status.tsx';
import { Timeline } from './timeline.tsx';

const SHEETS = { legend: Legend, statistics: Statistics, help: Help };
const HINT_MS = 45_000;
const isTouch = matchMedia('(pointer: coarse)').matches;

function ErrorPanel({ title, lines }: { title: string; lines: string[] }) {
  return (
    <section class="panel error-panel" role="alert">
      <h2>{title}</h2>
      {lines.map((line) => (
        <p key={line}>{line}</p>
      ))}
    </section>
  );
}

function Refusal({ reason, hasToken }: { reason: string; hasToken: boolean }) {
  if (hasToken)
    return (
      <ErrorPanel
        title="The server refused this link"
        lines={[reason, 'Ask whoever hosts this world for a new one.']}
      />
    );
  const advice =
    'A link to a place holds no token. Open your own invitation in this tab first, or ask the host for one.';
  return <ErrorPanel title="This world needs a link with a token" lines={[advice]} />;
}

function Hint({ session }: PanelProps) {
  const [pick, order] = isTouch ? ['Tap', 'Hold'] : ['Click', 'Right-click'];
  return (
    <p class="panel hint">
      <span>{isTouch ? 'Drag and pinch' : 'Drag and scroll'} to look round</span>
      <span>{pick} a creature to see why it acts</span>
      {session.sender.canCommand && <span>{order} to send your band</span>}
    </p>
  );
}

function Panels(props: PanelProps) {
  const { viewer, session } = props;
  const notice = viewer.notices.current;
  const Side = viewer.sheet ? SHEETS[viewer.sheet] : session.inspection.id === undefined ? undefined : Inspector;
  return (
    <>
      <div class="left">
        {session.band.report && <Party {...props} />}
        <Events {...props} />
      </div>
      <div class="middle">
        {session.menu.step !== 'closed' && <Menu {...props} />}
        <Demand {...props} />
        {notice && (
          <p class={`panel notice ${notice.tone}`} role="alert">
            {notice.text}
          </p>
        )}
      </div>
      <div class="right">
        {Side && <Side {...props} />}
        <Minimap {...props} />
      </div>
      <div class="bottom">
        {!Side && session.menu.step === 'closed' && performance.now() < HINT_MS && <Hint {...props} />}
        {session.clock.isAllowed && <Timeline {...props} />}
      </div>
    </>
  );
}

function Hud({ viewer }: { viewer: Viewer }) {
  const { connection, session, access } = viewer;
  return (
    <>
      <div class="top">
        <Status viewer={viewer} />
        {session && connection.state !== 'refused' && <Toolbar viewer={viewer} session={session} />}
      </div>
      {connection.state === 'refused' ? (
        <Refusal reason={connection.reason} hasToken={access.token !== undefined} />
      ) : (
        session && <Panels viewer={viewer} session={session} />
      )}
      {viewer.hasLostGraphics && (
        <ErrorPanel
          title="The browser took the graphics away"
          lines={['The picture returns as soon as it gives them back. If it does not, reload the page.']}
        />
      )}
    </>
  );
}

const root = document.getElementById('hud') as HTMLElement;

export function showHud(viewer: Viewer): void {
  render(<Hud viewer={viewer} />, root);
}

export function showError(title: string, ...lines: string[]): void {
  render(<ErrorPanel title={title} lines={lines} />, root);
}
