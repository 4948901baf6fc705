import { EventEmitter } from 'node:events';
import { hostname } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Bus, newId, versionOfBuild } from './bus.ts';

/** Who is in a cluster. Every process says so twice a second, and one that has been silent for a while is gone. */

const BEAT_MS = 500;
/** Counted in beats, so that a process which was itself stopped takes nobody for gone. */
const SILENT_BEATS = 8;
/** Long enough for every answer to a roll call. */
export const ROLL_CALL_MS = 300;

interface Identity {
  id: string;
  version: string;
  host: string;
  pid: number;
}

/** A set of shards has one `epoch`, which is part of all their subjects, so nothing from an earlier set reaches them. */
export type Role =
  | { kind: 'node'; workers: number; epoch: string | null; isLeaving: boolean; forecasts: string[] }
  | { kind: 'relay'; connections: number }
  | { kind: 'serve'; epoch: string | null; hasGateway: boolean; droppedRelays: string[] };

export type Member<Kind extends Role['kind'] = Role['kind']> = Identity & Extract<Role, { kind: Kind }>;

type Beat = Member & { hasLeft?: true };

/** Emits `beat` and `gone`, each with a member. */
export class Members extends EventEmitter<{ beat: [Member]; gone: [Member] }> {
  readonly self: Identity = { id: newId(), version: versionOfBuild(), host: hostname(), pid: process.pid };
  private readonly bus: Bus;
  private readonly roleOf: () => Role | null;
  private readonly known = new Map<string, { member: Member; silence: number }>();
  private readonly stops: (() => void)[];

  /** `roleOf` gives null while this process is only to listen. It hears only the `kinds` that it needs. */
  constructor(bus: Bus, kinds: Role['kind'][], roleOf: () => Role | null) {
    super();
    this.bus = bus;
    this.roleOf = roleOf;
    const timer = setInterval(() => this.everyBeat(), BEAT_MS);
    this.stops = [
      () => clearInterval(timer),
      bus.onAnnouncement('roll-call', () => this.beat()),
      ...kinds.map((kind) => bus.onAnnouncement<Beat>(`beat.${kind}`, (beat) => this.hear(beat))),
    ];
  }

  async discover(): Promise<void> {
    this.bus.announce('roll-call', {});
    await sleep(ROLL_CALL_MS);
  }

  /** Oldest first, whatever their version. */
  all<Kind extends Role['kind']>(kind: Kind): Member<Kind>[] {
    return Array.from(this.known.values(), ({ member }) => member).filter((one) => one.kind === kind) as Member<Kind>[];
  }

  /** Those that it can work with. */
  of<Kind extends Role['kind']>(kind: Kind): Member<Kind>[] {
    return this.all(kind).filter(({ version }) => version === this.self.version);
  }

  beat(more: Pick<Beat, 'hasLeft'> = {}): void {
    const role = this.roleOf();
    if (role) this.bus.announce(`beat.${role.kind}`, { ...this.self, ...role, ...more });
  }

  close(): void {
    this.beat({ hasLeft: true });
    for (const stop of this.stops) stop();
  }

  private hear({ hasLeft, ...member }: Beat): void {
    if (hasLeft) this.forget(member.id);
    else {
      this.known.set(member.id, { member, silence: 0 });
      this.emit('beat', member);
    }
  }

  private everyBeat(): void {
    this.beat();
    for (const [id, entry] of this.known) if (++entry.silence > SILENT_BEATS) this.forget(id);
  }

  private forget(id: string): void {
    const entry = this.known.get(id);
    this.known.delete(id);
    if (entry) this.emit('gone', entry.member);
  }
}

export const nameOfMember = ({ kind, pid, host }: Member): string => `${kind} ${pid} on ${host}`;

export function versionMismatch(other: Member, { version }: Identity): string {
  return `The ${nameOfMember(other)} runs version ${other.version} of Steppe, and this is ${version}. Install the same on every machine.`;
}
