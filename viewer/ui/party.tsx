import type { StandingOrder, Welcome } from '../../proto/messages.ts';
import type { Member } from '../play/band.ts';
import { counted, labelOf } from '../play/words.ts';
import { HealthMeter, Meter, type PanelProps } from './parts.tsx';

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
  return inUse.join(', ') || (species === 'human' ? 'fists' : '');
}

function Row({
  viewer,
  session: { band, scene, welcome },
  member,
  place,
}: PanelProps & { member: Member; place: number }) {
  const { creature, health, fatigue, sneak, orders, inParty } = member;
  const task = orders.find(({ status }) => status !== 'waiting-for-signal');
  const held = orders.filter((order) => order !== task);
  return (
    <button
      type="button"
      class="member"
      aria-pressed={band.selected.has(creature)}
      onClick={({ shiftKey }) =>
        shiftKey
          ? band.toggle(creature)
          : viewer.pick(band.selected.size === 1 && band.selected.has(creature) ? undefined : creature)
      }
      onDblClick={() => {
        const at = scene.find.byId(creature) ?? band.place;
        if (at) viewer.goTo(at);
      }}
    >
      <kbd>{place < 10 ? (place + 1) % 10 : '·'}</kbd>
      <span class="name">
        <b>{band.nameOf(creature)}</b>
        {creature === band.lead && <span class="tag lead">lead</span>}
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

export function Party(props: PanelProps) {
  const { band, sender, menu } = props.session;
  const { report, members, heldOrders } = band;
  return (
    <section class="panel party" aria-label="Party">
      <header>
        <h2>Band {report?.band}</h2>
        <span class="faint">
          {report?.camping && 'in camp · '}
          {counted(report?.meat ?? 0)} meat
        </span>
      </header>
      {band.lead === undefined && <p>Your band was wiped out. It will start again shortly.</p>}
      <div class="members">
        {members.map((member, place) => (
          <Row key={member.creature} {...props} member={member} place={place} />
        ))}
      </div>
      {sender.canCommand && (
        <footer>
          <button type="button" class="solid" aria-expanded={menu.step !== 'closed'} onClick={() => menu.toggle()}>
            Orders<kbd>O</kbd>
          </button>
          <button type="button" class="solid" aria-pressed={band.isSneaking} onClick={() => sender.toggleSneaking()}>
            Sneak<kbd>C</kbd>
          </button>
          <button
            type="button"
            class="solid urgent"
            disabled={heldOrders === 0}
            title="Releases the orders that wait for the signal"
            onClick={() => sender.signal()}
          >
            Signal<kbd>G</kbd>
          </button>
        </footer>
      )}
    </section>
  );
}

export function Demand({ session: { band, sender, tick, welcome } }: PanelProps) {
  const { demand, meat = 0 } = band.report ?? {};
  if (!demand || !sender.canCommand) return null;
  return (
    <section class="panel demand" role="alertdialog" aria-label="A thief's demand">
      <h2>A thief demands your {counted(meat)} meat</h2>
      <p>
        Refuse, or say nothing for {Math.max(0, Math.ceil((demand.until - tick) / welcome.tickRate))} s, and it will
        fight.
      </p>
      <footer>
        <button type="button" class="solid" onClick={() => sender.answerThief('give')}>
          Hand it over
        </button>
        <button type="button" class="solid urgent" onClick={() => sender.answerThief('refuse')}>
          Refuse
        </button>
      </footer>
    </section>
  );
}
