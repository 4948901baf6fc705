import type { Sign } from '../../proto/band-life.ts';
import { fetchCreature } from '../net/api.ts';
import type { OrderRequest } from '../net/feed.ts';
import type { Inspection } from './inspection.ts';
import type { OrderSender } from './orders/order-sender.ts';
import { capitalised, counted, inWords } from './words.ts';
import type { WorldState } from './world-state.ts';

const FEET_A_MILE = 5280;
const COMPASS = ['north', 'north-east', 'east', 'south-east', 'south', 'south-west', 'west', 'north-west'];
const SIGN_TITLES = { tracks: 'Tracks', smoke: 'Smoke of a village', birds: 'Birds over a carcass' };
/** A quest's walk ends this share of the range of sight short of the hoard, so that the guards are seen before they are met. */
const STOP_SHORT = 0.6;
const STRAY_MS = 2000;
const LOOTING = 'Going for the hoard. Any guards will fight for it.';

type Place = { x: number; z: number };

/** A sign, the camp, a quest, a hoard or a member who has strayed: somewhere that the band can be sent with one click. */
export interface Landmark extends Place {
  id: string;
  kind: Sign['kind'] | 'camp' | 'quest' | 'hoard' | 'stray';
  title: string;
  /** A sign's place is only worked out from its bearing and its rough distance. */
  isSign: boolean;
  isDangerous?: boolean;
  /** Whether the band is on its way there. */
  isGoal?: boolean;
  /** Such as "900 ft", and "north-east". */
  distance: string;
  direction: string;
  /** What `go` does, such as "Track". */
  verb: string;
  go(): void;
}

function bearingsOf(from: Place, to: Place): Pick<Landmark, 'distance' | 'direction'> {
  const feet = Math.hypot(to.x - from.x, to.z - from.z);
  const eighths = Math.round((4 * Math.atan2(to.x - from.x, from.z - to.z)) / Math.PI);
  return {
    distance:
      feet < FEET_A_MILE ? `${counted(Math.round(feet / 10) * 10)} ft` : `${(feet / FEET_A_MILE).toFixed(1)} mi`,
    direction: feet < 10 ? 'away' : (COMPASS.at(eighths) as string),
  };
}

/** What the band knows of beyond its sight, for the map, the minimap and the list. */
export class Landmarks {
  private stray: (Place & { id: number }) | null = null;

  constructor(
    private readonly state: WorldState,
    private readonly inspection: Inspection,
    private readonly sender: OrderSender,
  ) {
    // Snapshots have only those in view.
    state.polls.add(
      STRAY_MS,
      () => this.strayId && state.tick,
      async () => {
        this.stray = await fetchCreature(state.access, this.strayId ?? 0);
      },
    );
  }

  /** Orders do not reach one who is so far from the lead, so the party must go to it. */
  private get strayId(): number | undefined {
    return this.state.band.members.find(({ inParty, role }) => !inParty && role === 'member')?.creature;
  }

  /** Those worth a place on the screen: of signs that are alike, only the nearest and the one being followed. */
  get chosen(): Landmark[] {
    return this.all.filter(
      (one, _, all) => !one.isSign || one.isGoal || one === all.find(({ title }) => title === one.title),
    );
  }

  /** A stray and the camp, then hoards and quests, then signs from the nearest. */
  get all(): Landmark[] {
    const { report, place, lead } = this.state.band;
    const from = this.state.scene.find.byId(lead) ?? place;
    if (!report || !from) return [];
    const { camp, hoards, quests, signs } = report;
    const fixed = ({ x, z }: Place) => ({ x, z, isSign: false, ...bearingsOf(from, { x, z }) });
    return [
      ...(this.stray && this.stray.id === this.strayId ? [this.stray] : []).map(
        (at): Landmark => ({
          ...fixed(at),
          id: 'stray',
          kind: 'stray',
          title: `${this.state.band.nameOf(at.id)}, out of range`,
          verb: 'Fetch',
          go: () => this.setOut({ do: 'goto', at: [at.x, at.z] }, 'Going to bring the band together.'),
        }),
      ),
      ...(camp ? [camp] : []).map(
        (at): Landmark => ({
          ...fixed(at),
          id: 'camp',
          kind: 'camp',
          title: `Camp, ${counted(at.meat)} meat stored`,
          verb: 'Go',
          go: () => this.setOut({ do: 'goto', at: [at.x, at.z] }, 'Heading for camp.'),
        }),
      ),
      ...hoards.map(
        (hoard): Landmark => ({
          ...fixed(hoard),
          id: hoard.id,
          kind: 'hoard',
          title: hoard.meat > 0 ? `Hoard of ${counted(hoard.meat)} meat` : 'Empty hoard',
          verb: 'Loot',
          go: () => this.setOut({ do: 'act', activity: 'loot', at: [hoard.x, hoard.z] }, LOOTING),
        }),
      ),
      ...quests
        .filter(({ id }) => !hoards.some((hoard) => hoard.id === id))
        .map(
          (quest): Landmark => ({
            ...fixed(quest),
            id: quest.id,
            kind: 'quest',
            title: `Quest: ${quest.guards === 'human' ? 'a guarded' : `the ${inWords(quest.guards)}'s`} hoard`,
            verb: 'Go',
            go: () => this.approach(from, quest),
          }),
        ),
      ...signs.map((sign) => this.ofSign(from, sign)),
    ];
  }

  private ofSign(from: Place, { id, kind, species, bearing, distance }: Sign): Landmark {
    const { band, welcome } = this.state;
    const angle = (bearing * Math.PI) / 180;
    const at = { x: from.x + distance * Math.sin(angle), z: from.z - distance * Math.cos(angle) };
    const title = species ? `${capitalised(inWords(species))} tracks` : SIGN_TITLES[kind];
    return {
      ...at,
      ...bearingsOf(from, at),
      id,
      kind,
      title,
      isSign: true,
      isDangerous: welcome.species.find(({ name }) => name === species)?.predator,
      isGoal: band.members.some(({ orders }) => orders.some(({ sign, status }) => sign === id && status !== 'done')),
      verb: 'Track',
      go: () => this.setOut({ do: 'act', activity: 'track', sign: id }, `Following the ${title.toLowerCase()}.`, at),
    };
  }

  private approach(from: Place, hoard: Place): void {
    const share = (STOP_SHORT * this.state.welcome.ranges.sight) / Math.hypot(from.x - hoard.x, from.z - hoard.z);
    if (share > 0.8) {
      this.setOut({ do: 'act', activity: 'loot', at: [hoard.x, hoard.z] }, LOOTING);
      return;
    }
    const at: [number, number] = [hoard.x + share * (from.x - hoard.x), hoard.z + share * (from.z - hoard.z)];
    this.setOut({ do: 'goto', at }, 'Heading for the hoard. The band will stop short of its guards.');
  }

  /** The whole party goes, and the view goes with it. A long way is run, since sneaking it would take many minutes. */
  private setOut(order: OrderRequest, remark: string, to = order.at && { x: order.at[0], z: order.at[1] }): void {
    const { band, welcome } = this.state;
    const isFar = to && band.place && Math.hypot(to.x - band.place.x, to.z - band.place.z) > 2 * welcome.ranges.sight;
    const stopsSneaking = isFar && band.named().some(({ sneak }) => sneak !== 'off');
    if (stopsSneaking) this.sender.give({ do: 'no-stealth', to: 'all' });
    this.sender.give(
      { ...order, to: 'all' },
      stopsSneaking ? `${remark} It is far, so the band has stopped sneaking.` : remark,
    );
    this.inspection.pick(this.state.band.lead, { follow: true, open: false });
  }
}
