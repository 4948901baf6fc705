import type { GoalReport } from '../../proto/goals.ts';
import type { Session } from '../play/session.ts';
import { counted } from '../play/words.ts';
import { Meter, type PanelProps } from './parts.tsx';

const ENDINGS = { won: 'Won', lost: 'Wiped out', 'timed-out': 'Out of time' };
const POINTS = ['north', 'north-east', 'east', 'south-east', 'south', 'south-west', 'west', 'north-west'];
/** A spectator of many bands is shown those that are furthest on. */
const MOST_BANDS = 3;

function clockOf(seconds: number): string {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const padded = (part: number) => String(part).padStart(2, '0');
  return `${hours > 0 ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds % 60)}`;
}

/** Under fog the map shows no zones, so the way is given in words. */
function wayTo([x0, z0, x1, z1]: NonNullable<GoalReport['rect']>, { x, z }: { x: number; z: number }): string {
  const [east, south] = [Math.max(x0, Math.min(x, x1)) - x, Math.max(z0, Math.min(z, z1)) - z];
  const point = POINTS.at(Math.round(Math.atan2(east, -south) / (Math.PI / 4)));
  return `${counted(Math.round(Math.hypot(east, south) / 10) * 10)} ft ${point}`;
}

function standingOf({ band, kind, status, progress, needed, endsAt, rect }: GoalReport, session: Session): string {
  if (status !== 'open') return ENDINGS[status];
  const { tickRate, band: own } = session.welcome;
  const place = band === own ? session.band.place : undefined;
  return [
    (kind === 'kill' || kind === 'meat') && `${counted(progress)} of ${counted(needed)}`,
    rect && place && wayTo(rect, place),
    endsAt !== undefined && `${clockOf(Math.max(0, Math.ceil((endsAt - session.tick) / tickRate)))} left`,
  ]
    .filter(Boolean)
    .join(' · ');
}

/** The scenario's goal: the player's own band's, or for a spectator the leading bands'. */
export function Goal({ session }: PanelProps) {
  const own = session.band.report?.goal;
  const all = own ? [own] : (session.stats.world?.goals ?? []);
  if (all.length === 0) return null;
  const shown = all.toSorted((a, b) => b.score - a.score).slice(0, MOST_BANDS);
  return (
    <section class="panel goal" aria-label="Goal">
      <strong>{all[0].says}</strong>
      {shown.map((goal) => (
        <span key={goal.band} class={`standing ${goal.status}`} role={goal.status === 'open' ? undefined : 'status'}>
          {!own && <span class="faint">{goal.band}</span>}
          {goal.needed > 1 && <Meter label="Done" share={goal.progress / goal.needed} kind="health" />}
          {standingOf(goal, session)}
        </span>
      ))}
    </section>
  );
}
