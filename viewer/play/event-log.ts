import type { EventMessage } from '../../proto/messages.ts';
import { capitalised, inWords, withArticle } from './words.ts';

interface Entry {
  /** Entries with the same key are one episode, such as the blows of a fight and the death that ends it. */
  key: string;
  text: string;
  kind: string;
  tick: number;
  creature: number;
  x: number;
  z: number;
}

/** A name, or words such as "a dire wolf". Undefined for one that is not in view. */
type Namer = (id: number) => string | undefined;

const KEPT = 30;

const BAND_TEXTS = new Map(
  Object.entries({
    'new-lead': 'has a new lead',
    'wiped-out': 'was wiped out',
    'started-again': 'started again',
    camped: 'is safe while its player is away',

    hungry: 'went hungry',
    fed: 'has eaten',
  }),
);
export const DEATHS = new Map(Object.entries({ starvation: 'starved', age: 'died of old age' }));

const ROLE_TEXTS = new Map(
  Object.entries({
    hostile: 'turned hostile',
    subdued: 'was knocked out',
    captured: 'was tied up',
    pet: 'became a pet',
    warrior: 'was hired',
    companion: 'joined a band',
    wild: 'came round',
    neutral: 'left a band',
  }),
);

function describeEvent(event: EventMessage, nameOf: Namer): string | undefined {
  const who = nameOf(event.creature) ?? ('species' in event ? withArticle(inWords(event.species)) : undefined);
  const by = 'by' in event && event.by !== null ? nameOf(event.by) : undefined;
  if (event.kind === 'band' && event.status === 'broke-camp') return undefined;
  if (event.kind === 'band') return `Band ${event.band} ${BAND_TEXTS.get(event.status) ?? inWords(event.status)}`;
  if (who === undefined) return undefined;
  switch (event.kind) {
    case 'hit':
      return by ? `${by} wounded ${who}` : `${who} was wounded`;
    case 'died':
      return by ? `${by} killed ${who}` : `${who} ${DEATHS.get(event.cause) ?? 'died'}`;
    case 'spotted':
      return `${who} was spotted${by ? ` by ${by}` : ''}`;
    case 'demanded':
      return `A thief demanded meat of ${who}`;
    case 'tamed':
      return `${by ?? 'someone'} tamed ${who}`;
    case 'entered':
    case 'left':
      return `${who} ${event.kind} ${event.zone}`;
    case 'trigger-failed':
      return `The trigger of ${event.zone} failed. ${event.message}`;
    case 'camp':
      return `${who} ${event.status} the camp`;
    case 'looted':
      return `${who} looted a hoard`;
    case 'birth':
      return `${who} was born`;
    case 'role':
      return `${who} ${ROLE_TEXTS.get(event.role) ?? `is now ${inWords(event.role)}`}`;
    default:
      return undefined;
  }
}

/** The latest events nearby, newest first. */
export class EventLog {
  entries: Entry[] = [];

  add(event: EventMessage, nameOf: Namer): void {
    const text = describeEvent(event, nameOf);
    if (text === undefined) return;
    const { kind, tick, creature, x, z } = event;
    const key =
      kind === 'hit' || kind === 'died' ? `fight ${creature}` : kind === 'spotted' ? kind : `${kind} ${creature}`;
    const entry = { key, text: capitalised(text), kind, tick, creature, x, z };
    const earlier = this.entries.find((other) => other.key === key);
    // Blows of one tick land together, so another may be told after the one that killed.
    if (earlier?.kind === 'died') return;
    this.entries = [entry, ...this.entries.filter((other) => other !== earlier)].slice(0, KEPT);
  }

  /** The one line worth telling of the ticks since `from`: the latest death, or else the latest event. */
  headline(from: number): Entry | undefined {
    const recent = this.entries.filter(({ tick }) => tick >= from);
    return recent.find(({ kind }) => kind === 'died') ?? recent[0];
  }
}
