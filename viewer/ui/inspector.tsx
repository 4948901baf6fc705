import type { CreatureAnswer, Finding, LadderLine, Why } from '../../proto/answers.ts';
import type { Session } from '../play/session.ts';
import { capitalised, describeFinding, doing, inWords, nounFor } from '../play/words.ts';
import { HealthMeter, Meter, type PanelProps, Portrait, Sheet } from './parts.tsx';

const SIGNS = { failed: 'no', passed: 'yes', won: 'yes', unasked: '' };

function Line({ says, state, findings, session }: LadderLine & { findings: Finding[]; session: Session }) {
  const told = findings.map((finding) => describeFinding(finding, (id) => session.mention(id)));
  return (
    <li class={state} aria-current={state === 'won'} title={told.join('\n')}>
      <span>{says}</span>
      <span>{SIGNS[state]}</span>
      {state === 'won' && told.map((text) => <small key={text}>{text}</small>)}
    </li>
  );
}

function Reasons({ why, session }: { why: Why; session: Session }) {
  const ladder = (why.ladder ?? []).map((line, place) => ({ ...line, findings: why.lines[place]?.findings ?? [] }));
  const lines = (ofReflexes: boolean) =>
    ladder
      .filter(({ isReflex }) => isReflex === ofReflexes)
      .map((line) => <Line key={`${line.rule} ${line.state}`} {...line} session={session} />);
  const flags = why.flags.map((flag) =>
    inWords(flag).replace(/\d+/, (id) => session.mention(Number(id)) ?? 'out of view'),
  );
  return (
    <>
      <h3>Why: the first yes wins</h3>
      <ol class="ladder reflexes">{lines(true)}</ol>
      <ol class="ladder">{lines(false)}</ol>
      {flags.length > 0 && (
        <p class="flags">
          <span class="faint">Keeps in mind</span>
          {flags.map((flag) => (
            <span class="tag" key={flag}>
              {flag}
            </span>
          ))}
        </p>
      )}
      {why.detectedBy && (
        <p class="faint">
          Detected by{' '}
          {why.detectedBy
            .map((id) => session.mention(id) ?? 'someone')
            .slice(0, 4)
            .join(', ') || 'nobody'}
          .
        </p>
      )}
    </>
  );
}

function Report({ viewer, session, report }: PanelProps & { report: CreatureAnswer }) {
  const { species, alive, health, fatigue, action, why, name, band } = report;
  const target = why?.quarry ?? why?.target;
  const { inspection } = session;
  return (
    <>
      <div class="subject">
        <Portrait species={session.welcome.species.find((one) => one.name === species)} />
        <div>
          <b>{capitalised(doing(session.welcome, action))}</b>
          {name !== null && <span class="faint"> · {band === null ? nounFor(report) : `band ${band}`}</span>}
          {alive && (
            <span class="gauge">
              Health
              <HealthMeter health={health} />
            </span>
          )}
          {alive && fatigue !== undefined && (
            <span class="gauge">
              Fatigue
              <Meter label="Fatigue" share={fatigue} kind="fatigue" />
            </span>
          )}
        </div>
      </div>
      <footer>
        <button
          type="button"
          class="solid"
          aria-pressed={inspection.isFollowing}
          onClick={() => inspection.toggleFollowing()}
        >
          Follow<kbd>F</kbd>
        </button>
        {alive && typeof target === 'number' && (
          <button type="button" class="solid" onClick={() => viewer.pick(target)}>
            Target: {session.mention(target) ?? 'out of view'}
          </button>
        )}
      </footer>
      {alive && why && <Reasons why={why} session={session} />}
      {alive && !why && <p class="faint">You can read the minds of your own band only.</p>}
    </>
  );
}

export function Inspector(props: PanelProps) {
  const { viewer, session } = props;
  const { id = 0, report } = session.inspection;
  const title = report && !session.band.knows(id) ? capitalised(report.name ?? nounFor(report)) : session.nameOf(id);
  return (
    <Sheet title={title} close={() => viewer.pick(undefined)}>
      {report && <Report {...props} report={report} />}
      {report === null && (
        <p>
          {session.welcome.fog ? "It is out of your band's sight, or gone." : 'This creature is not in the world now.'}
        </p>
      )}
    </Sheet>
  );
}
