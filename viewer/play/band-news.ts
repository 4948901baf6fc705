import type { BandMessage, EventMessage } from '../../proto/messages.ts';
import { DEATHS } from './event-log.ts';
import type { Inspection } from './inspection.ts';
import type { Tone } from './notices.ts';
import { listed, nounFor, withArticle } from './words.ts';
import type { WorldState } from './world-state.ts';

const CLOSE_SCALE = 2;

/** Tells the player who has died, joined or left, and takes the view to a band that starts again. */
export class BandNews {
  /** The band's latest kill, and the meat that it had then. */
  kill: { id: number; meat: number } | undefined;
  private readonly dead = new Set<number>();
  /** By how they died. Those who fall alike while the notice is up share it. */
  private readonly fallen = new Map<string, string[]>();

  constructor(
    private readonly state: WorldState,
    private readonly inspection: Inspection,
  ) {}

  hear(event: EventMessage): void {
    const { band, notices, welcome, camera } = this.state;
    if (event.kind === 'died' && band.has(event.creature)) this.tellDeath(event);
    else if (event.kind === 'died' && event.by !== null && band.has(event.by))
      this.kill = { id: event.creature, meat: band.report?.meat ?? 0 };
    if (!('band' in event) || event.band !== welcome.band) return;
    const news = this.newsOf(event);
    if (news) notices.announce(event.kind, ...news);
    if (event.kind !== 'band') return;
    if (event.status === 'new-lead') {
      notices.announce('lead', `${band.nameOf(event.creature)} leads now.`, 'plain');
      const { id, isFollowing, isOpen } = this.inspection;
      if (isFollowing && !isOpen && id === band.lead)
        this.inspection.pick(event.creature, { follow: true, open: false });
    }
    // On a phone the inspector would hide the countdown.
    else if (event.status === 'wiped-out' && band.knows(this.inspection.id ?? 0)) this.inspection.pick(undefined);
    else if (event.status === 'started-again') {
      notices.announce('lead', 'Your band has started again.', 'good');
      this.inspection.pick(undefined);
      camera.flyTo(event.x, event.z, Math.max(camera.scale, CLOSE_SCALE));
    }
  }

  /** Call it before the band takes the report. */
  compare({ creatures }: BandMessage): void {
    const { band, notices } = this.state;
    if (!band.report) return;
    for (const { creature, displayName } of band.members) {
      if (this.dead.delete(creature) || creatures.some((one) => one.creature === creature)) continue;
      notices.announce(`side ${creature}`, `${displayName} has left the band.`, 'plain');
    }
    for (const one of creatures) {
      if (band.has(one.creature) || one.role === 'member') continue;
      const kind = withArticle(nounFor({ ...one, alive: true }));
      notices.announce(`side ${one.creature}`, `${one.displayName} has joined the band as ${kind}.`, 'good');
    }
  }

  private newsOf(event: EventMessage): [text: string, tone: Tone] | undefined {
    switch (event.kind) {
      case 'quest':
        return event.status === 'given'
          ? ['You have heard of a hoard. It is marked on the map.', 'good']
          : ['The quest is done.', 'good'];
      case 'joined':
        return [
          event.cause === 'growth' ? 'The meat in camp has drawn a new member.' : 'A straggler has found the band.',
          'good',
        ];
      case 'encounter': {
        const { species, role } = event;
        const isFriendly = role === 'neutral';
        return [
          `${isFriendly ? 'Travellers are' : `Look out: ${withArticle(nounFor({ species, role, alive: true }))} is`} coming your way.`,
          isFriendly ? 'plain' : 'warning',
        ];
      }
      case 'band':
        return event.status === 'hungry'
          ? ['The band is hungry, and heals badly. Hunt, or go to its stores.', 'warning']
          : undefined;
      default:
        return undefined;
    }
  }

  private tellDeath({ creature, by, cause }: EventMessage & { kind: 'died' }): void {
    const { band, notices } = this.state;
    const killer = by === null ? undefined : this.state.mention(by);
    const how = killer ? `killed by ${killer}` : (DEATHS.get(cause) ?? 'died');
    const names = [...((notices.has(how) && this.fallen.get(how)) || []), band.nameOf(creature)];
    this.fallen.set(how, names);
    this.dead.add(creature);
    const verb = killer ? (names.length > 1 ? 'were ' : 'was ') : '';
    notices.announce(how, `${listed(names)} ${verb}${how}.`, 'warning');
  }
}
