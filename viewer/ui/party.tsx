import type { StandingOrder, Welcome } from '../../proto/messages.ts';
import type { Member } from '../play/band.ts';
import { clockOf, counted, inWords, labelOf } from '../play/words.ts';
import { HealthMeter, Meter, type PanelProps } from './parts.tsx';
import { PartyTools } from './toolbar.tsx';

const SNEAK_MEANINGS: Record<string, string> = {
  hidden: 'Nobody detects it',
  noticed: 'Detected, but by nobody who would act on it',
  exposed: 'An enemy has seen it',
};

function describeOrder(welcome: Welcome, order: StandingOrder): string {
  if (order.status === 'suspended') return `${labelOf(welcome, order)}, interrupted`;
  if (order.do === 'goto' || order.do === 'wait') return order.status === 'done' ? 'In place' : 'On the way';
  return labelOf(welcome, order);
}

function weaponOf({ carries, weapon, species }: Member): string {
  const missile = carries.find((name) => name !== 'club');
  if (weapon === 'missile-weapon' && missile) return `throws ${missile}s`;
  const inUse = weapon === 'hand-weapon' ? carries.filter((name) => name === 'club') : carries;
  return inUse.join(', ') || (species === 'human' ? 'fists' : inWords(species));
}

function Row({
  viewer,
  session: { band, scene, welcome, tick },
  member,
  place,
}: PanelProps & { member: Member; place: number }) {
  const { creature, health, fatigue, sneak, orders, inParty, role, leavesAt } = member;
  const task = orders.find(({ status }) => status !== 'waiting-for-signal');
  const held = orders.filter((order) => order !== task);
  const select = ({ shiftKey }: MouseEvent) => {
    // On a phone the inspector would take this panel's place, so a tap only adds to the selection or takes from it.
    if (shiftKey || viewer.layout !== 'desktop') band.toggle(creature);
    else viewer.pick(band.selected.size === 1 && band.selected.has(creature) ? undefined : creature);
  };
  return (
    <button
      type="button"
      class="member"
      aria-pressed={band.selected.has(creature)}
      onClick={select}
      onDblClick={() => {
        const at = scene.find.byId(creature) ?? band.place;
        if (at) viewer.goTo(at);
      }}
    >
      <kbd>{place < 10 ? (place + 1) % 10 : '·'}</kbd>
      <span class="name">
        <b>{band.nameOf(creature)}</b>
        {creature === band.lead && <span class="tag lead">lead</span>}
        {role !== 'member' && <span class="tag">{role}</span>}
        {sneak !== 'off' && (
          <span class={`tag ${sneak}`} title={SNEAK_MEANINGS[sneak]}>
            {sneak}
          </span>
        )}
      </span>
      <span class="meters">
        <HealthMeter health={health} />
        <Meter label="Fatigue" share={fatigue} kind="fatigue" />
      </span>
      <span class="task faint">
        {task ? describeOrder(welcome, task) : 'No orders'}
        {!inParty && ' · out of range'}
        {leavesAt !== undefined && ` · leaves in ${clockOf(Math.max(0, leavesAt - tick), welcome.tickRate)}`}
      </span>
      <span class="weapon faint">{weaponOf(member)}</span>
      {held.length > 0 && (
        <span class="held">
          On signal:{' '}
          {held
            .map((order) => labelOf(welcome, order))
            .join(', ')
            .toLowerCase()}
        </span>
      )}
    </button>
  );
}

function Countdown({ session: { band, tick, welcome } }: PanelProps) {
  const ticksLeft = (band.report?.startsAgainAt ?? 0) - tick;
  const when = ticksLeft > 0 ? `in ${clockOf(ticksLeft + welcome.tickRate - 1, welcome.tickRate)}` : 'shortly';
  return (
    <p class="countdown" role="timer">
      Your band was wiped out. It starts again {when}.
    </p>
  );
}

export function Party(props: PanelProps) {
  const { band, canCommand } = props.session;
  const { report, members } = band;
  return (
    <section class="panel party" aria-label="Party">
      <header>
        <h2>Band {report?.band}</h2>
        <span>
          {report?.hungry && <b class="hungry">hungry · </b>}
          {report?.camping && 'safe · '}
          {counted(report?.meat ?? 0)} meat
        </span>
      </header>
      {band.lead === undefined && <Countdown {...props} />}
      <div class="members scrolls">
        {members.map((member, place) => (
          <Row key={member.creature} {...props} member={member} place={place} />
        ))}
      </div>
      {canCommand && props.viewer.layout === 'desktop' && (
        <footer>
          <PartyTools {...props} />
        </footer>
      )}
    </section>
  );
}
