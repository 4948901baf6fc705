import type { DescribedCreature } from '../../../proto/descriptions.ts';
import { quickOrdersFor } from '../../play/orders/quick-orders.ts';
import { capitalised, listed } from '../../play/words.ts';
import { HealthMeter, Meter, type PanelProps, Portrait, Price, Sheet } from '../parts.tsx';
import { TextForm } from '../text-form.tsx';
import { BrainEditor } from './brain-editor.tsx';
import { Ladder } from './ladder.tsx';

type ReportProps = PanelProps & { report: DescribedCreature };

const MOST_DETECTORS = 4;
const MAX_NAME_LENGTH = 32;

function Condition({ session, report: { species, alive, health, fatigue, band, words } }: ReportProps) {
  return (
    <div class="subject">
      <Portrait species={session.welcome.species.find((one) => one.name === species)} />
      <div>
        {(words.name !== null || !alive) && (
          <span class="faint">
            {capitalised(words.kind)}
            {band !== null && `, band ${band}`}
          </span>
        )}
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
  );
}

function Actions({ viewer, session, report }: ReportProps) {
  const { canCommand, welcome, sender, band, menu } = session;
  const { id, words } = report;
  const odds = session.odds.of(id);
  return (
    <>
      {odds && (
        <p class={`odds ${odds.verdict}`}>
          <b>{odds.title}.</b> {odds.says}
        </p>
      )}
      <div class="actions">
        {canCommand && band.has(id) && (
          <button type="button" class="solid" onClick={() => menu.openFor(id)}>
            Give an order
          </button>
        )}
        {(session.isNearBand(report) ? quickOrdersFor(welcome, report) : []).map((order) => (
          <button type="button" class="solid" key={order.says} onClick={() => sender.giveOn(id, order)}>
            {order.says} <Price meat={order.price} />
          </button>
        ))}
        {words.subject && (
          <button type="button" class="solid" onClick={() => viewer.pick(words.subject?.id)}>
            Look at {words.subject.called}
          </button>
        )}
      </div>
    </>
  );
}

function Report(props: ReportProps) {
  const { viewer, session, report } = props;
  const { alive, why, words, role, species } = report;
  const mayEdit =
    session.welcome.role === 'admin' && !session.welcome.replay && role === 'wild' && why?.brain !== 'still';
  const detectors = why?.detectedBy?.slice(0, MOST_DETECTORS).map((id) => session.mention(id) ?? 'someone');
  return (
    <>
      <p class="reason">{words.sentence}</p>
      <Condition {...props} />
      <Actions {...props} />
      {session.canCommand && session.band.has(report.id) && (
        <TextForm
          key={report.id}
          label="A new name"
          button="Rename"
          maxLength={MAX_NAME_LENGTH}
          submit={(name) => session.sender.give({ do: 'name', to: [report.id], name })}
        />
      )}
      {alive && why && <Ladder report={report} />}
      {alive && why && mayEdit && (
        <BrainEditor key={species} access={viewer.invitation.access} brain={why.brain} species={species} />
      )}
      {alive && detectors && <p class="faint">Detected by {listed(detectors) || 'nobody'}.</p>}
      {alive && !why && <p class="faint">You can read the minds of your own band only.</p>}
    </>
  );
}

export function Inspector(props: PanelProps) {
  const { viewer, session } = props;
  const { inspection } = session;
  const { id = 0, report } = inspection;
  const follow = (
    <button
      type="button"
      class="solid"
      aria-pressed={inspection.isFollowing}
      onClick={() => inspection.toggleFollowing()}
    >
      Follow<kbd>F</kbd>
    </button>
  );
  const title = report ? (report.words.name ?? capitalised(report.words.kind)) : session.nameOf(id);
  return (
    <Sheet title={title} tools={follow} close={() => viewer.pick(undefined)}>
      {report && <Report {...props} report={report} />}
      {report === null && (
        <p>
          {session.welcome.fog ? "It is out of your band's sight, or gone." : 'This creature is not in the world now.'}
        </p>
      )}
    </Sheet>
  );
}
