import type { Landmark } from '../../play/landmarks.ts';
import { summaryOf } from '../../play/words.ts';
import { colorOf } from '../../scene/overlays/landmarks.ts';
import { type PanelProps, Price, Sheet } from '../parts.tsx';

function Row({ landmark, before }: { landmark: Landmark; before?(): void }) {
  const { title, distance, direction, verb, isGoal } = landmark;
  const go = () => {
    before?.();
    landmark.go();
  };
  return (
    <button type="button" class="landmark" aria-pressed={isGoal} onClick={go}>
      <i style={{ background: colorOf(landmark) }} />
      <span>
        {title}
        <small class="faint">
          {distance} {direction}
        </small>
      </span>
      <b>{verb}</b>
    </button>
  );
}

function List({ session, before }: PanelProps & { before?(): void }) {
  const { landmarks, band, welcome, sender } = session;
  const { chosen } = landmarks;
  // By name, since rows that went by distance would change places under the pointer.
  const signs = chosen.filter(({ isSign }) => isSign).sort((a, b) => a.title.localeCompare(b.title));
  const build = () => {
    before?.();
    sender.give({ do: 'act', activity: 'camp', to: 'all' });
  };
  return (
    <>
      {[...chosen.filter(({ isSign }) => !isSign), ...signs].map((landmark) => (
        <Row key={landmark.id} landmark={landmark} before={before} />
      ))}
      {signs.length === 0 && <p class="faint">There are no signs of game here. Move on, and look again.</p>}
      {band.report?.camp === null && (
        <div class="actions">
          <button type="button" class="solid" onClick={build}>
            Make camp here <Price meat={summaryOf(welcome, 'camp')?.price} />
          </button>
        </div>
      )}
    </>
  );
}

export function LandmarksPanel(props: PanelProps) {
  if (!props.session.canCommand || props.session.landmarks.all.length === 0) return null;
  return (
    <section class="panel landmarks scrolls" aria-label="Signs, camp and quests">
      <List {...props} />
    </section>
  );
}

export function LandmarksSheet(props: PanelProps) {
  const close = () => props.viewer.toggleSheet('landmarks');
  return (
    <Sheet title="Signs, camp and quests" close={close}>
      <List {...props} before={close} />
      <p class="faint">Talk to a villager to hear of a hoard. Smoke shows where they live.</p>
    </Sheet>
  );
}
