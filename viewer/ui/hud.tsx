import { type ComponentType, render } from 'preact';
import { cardOf } from '../prompts/cards.ts';
import { questionOf } from '../prompts/questions.ts';
import type { SheetName, Viewer } from '../viewer.ts';
import { ErrorPanel, Refusal } from './errors.tsx';
import { Events, EventsSheet } from './events.tsx';
import { Goal } from './goal.tsx';
import { JoinPage } from './join.tsx';
import { Menu } from './menu.tsx';
import { Minimap } from './minimap.tsx';
import type { PanelProps } from './parts.tsx';
import { Party } from './party.tsx';
import { Card, NoticeList, Question } from './prompt.tsx';
import { AwaySheet, ChronicleSheet } from './sheets/chronicle.tsx';
import { Edit } from './sheets/edit.tsx';
import { Help } from './sheets/help.tsx';
import { HostSheet } from './sheets/host.tsx';
import { Inspector } from './sheets/inspector.tsx';
import { LandmarksPanel, LandmarksSheet } from './sheets/landmarks.tsx';
import { Legend } from './sheets/legend.tsx';
import { OwnLinkSheet } from './sheets/own-link.tsx';
import { StandingsSheet } from './sheets/standings.tsx';
import { Statistics } from './sheets/statistics.tsx';
import { Status } from './status.tsx';
import { Timeline, TimeSheet } from './timeline.tsx';
import { More, Toolbar } from './toolbar.tsx';

const SHEETS: Record<SheetName, ComponentType<PanelProps>> = {
  more: More,
  legend: Legend,
  events: EventsSheet,
  statistics: Statistics,
  time: TimeSheet,
  help: Help,
  edit: Edit,
  landmarks: LandmarksSheet,
  chronicle: ChronicleSheet,
  away: AwaySheet,
  standings: StandingsSheet,
  host: HostSheet,
  link: OwnLinkSheet,
};
const HINT_MS = 45_000;

function Hint({ session: { isTouch, canCommand } }: PanelProps) {
  if (performance.now() > HINT_MS) return null;
  const [look, pick, order] = isTouch ? ['pinch', 'Tap', 'Press long'] : ['scroll', 'Click', 'Right-click'];
  return (
    <p class="panel hint">
      <span>Drag and {look} to look round</span>
      <span>{pick} a creature to see why it acts</span>
      {canCommand && <span>{order} to send your band</span>}
    </p>
  );
}

/** The panels that both layouts place. Each is falsy when there is nothing to show. */
function panelsOf(props: PanelProps, mostNews: number) {
  const { viewer, session } = props;
  const Side = viewer.sheet ? SHEETS[viewer.sheet] : session.inspection.isOpen && Inspector;
  const [question, card] = [questionOf(session), cardOf(session, viewer)];
  const notices = viewer.notices.show(performance.now(), mostNews);
  const hasMenu = session.menu.step !== 'closed';
  return {
    menu: hasMenu && <Menu {...props} />,
    question: question && <Question prompt={question} mayFocus={!hasMenu} />,
    sheet: Side && <Side {...props} />,
    card: card && <Card prompt={card} />,
    notices: notices.length > 0 && <NoticeList notices={notices} />,
    party: session.band.report && <Party {...props} />,
  };
}

function Desktop(props: PanelProps) {
  const { menu, question, sheet, card, notices, party } = panelsOf(props, 3);
  return (
    <>
      <div class="top">
        <Status viewer={props.viewer} />
        <Toolbar {...props} />
      </div>
      <div class="left">
        {party}
        <Events {...props} />
      </div>
      <div class="middle">
        <Goal {...props} />
        {menu}
        {question}
        {notices}
      </div>
      <div class="right">
        {sheet || <LandmarksPanel {...props} />}
        <Minimap {...props} />
      </div>
      <div class="bottom">
        {!menu && (card || (!sheet && <Hint {...props} />))}
        {props.session.canRunClock && <Timeline {...props} />}
      </div>
    </>
  );
}

/** Everything is in one dock, which never takes more than half of the screen. The most pressing panel has it. */
function Compact(props: PanelProps) {
  const { viewer, session } = props;
  const { menu, question, sheet, card, notices, party } = panelsOf(props, 1);
  const foremost = menu || question || sheet;
  return (
    <>
      {!foremost && <Minimap {...props} />}
      <div class="dock">
        {(!foremost || viewer.connection.state !== 'live') && <Status viewer={viewer} />}
        {!foremost && <Goal {...props} />}
        {notices}
        {foremost}
        {!foremost && (card || (!notices && <Hint {...props} />))}
        {!foremost && (session.welcome.replay && session.canRunClock ? <Timeline {...props} /> : party)}
        {!menu && <Toolbar {...props} />}
      </div>
    </>
  );
}

function Hud({ viewer }: { viewer: Viewer }) {
  const { connection, session, invitation, layout } = viewer;
  if (connection.state === 'refused' && connection.code === 'join-only') return <JoinPage invitation={invitation} />;
  const Panels = layout === 'desktop' ? Desktop : Compact;
  return (
    <div class={layout === 'desktop' ? 'desktop' : 'compact'} data-layout={layout}>
      {session && connection.state !== 'refused' ? (
        <Panels viewer={viewer} session={session} />
      ) : (
        <Status viewer={viewer} />
      )}
      {connection.state === 'refused' && <Refusal reason={connection.reason} invitation={invitation} />}
      {viewer.hasLostGraphics && (
        <ErrorPanel
          title="The browser took the graphics away"
          lines={['The picture returns as soon as it gives them back. If it does not, reload the page.']}
        />
      )}
    </div>
  );
}

const root = document.getElementById('hud') as HTMLElement;

export function showHud(viewer: Viewer): void {
  render(<Hud viewer={viewer} />, root);
}

export function showError(title: string, ...lines: string[]): void {
  render(<ErrorPanel title={title} lines={lines} />, root);
}
