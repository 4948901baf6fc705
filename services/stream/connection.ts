import type { RawData, WebSocket } from 'ws';
import type { ClientMessage, Hello } from '../../proto/schemas.ts';
import { Allowance } from './allowance.ts';
import { HEARTBEAT_MS, HELLO_WITHIN_MS, LIMITS, UNREAD_BYTES } from './limits.ts';
import { parseMessage, Refusal } from './parse.ts';
import type { ServedWorld } from './served-world.ts';
import { Session } from './session.ts';
import { tell } from './watcher.ts';

const POLICY_VIOLATION = 1008;
const INTERNAL_ERROR = 1011;
/** After these there is nothing more to say. */
const CLOSING_CODES = [
  'unauthorized',
  'forbidden',
  'revoked',
  'band-gone',
  'bad-protocol',
  'hello-timeout',
  'flooding',
];
const TOO_FAST = `Send at most ${LIMITS.messagesPerSecond} messages a second.`;
/** What a waiting message costs beyond its text. */
const OVERHEAD_BYTES = 128;

const idOf = (message: ClientMessage) => ('id' in message ? message.id : undefined);

/** One websocket, from its opening to its close. */
export class Connection {
  readonly socket: WebSocket;
  private readonly served: ServedWorld;
  private allowance = new Allowance(LIMITS.messagesPerSecond, performance.now());
  private session: Session | null = null;
  /** Messages are handled in turn, so a client need not wait for its welcome, or for a step, before it goes on. */
  private turn: Promise<void> = Promise.resolve();
  private unreadBytes = 0;
  private answeredPing = true;

  constructor(socket: WebSocket, served: ServedWorld) {
    this.socket = socket;
    this.served = served;
    const heartbeat = setInterval(() => this.ping(), HEARTBEAT_MS);
    const helloTimer = setTimeout(() => {
      if (!this.session) this.refuse(new Refusal('hello-timeout', `Send a hello within ${HELLO_WITHIN_MS / 1000} s.`));
    }, HELLO_WITHIN_MS);
    socket.on('message', (data, isBinary) => this.receive(data, isBinary));
    socket.on('pong', () => {
      this.answeredPing = true;
    });
    socket.on('close', () => {
      clearInterval(heartbeat);
      clearTimeout(helloTimer);
      this.session?.leave();
    });
  }

  refuse(error: unknown): void {
    if (!this.isOpen) return;
    if (error instanceof Refusal) {
      tell(this.socket, { type: 'error', code: error.code, message: error.message, id: error.id, about: error.about });
      if (CLOSING_CODES.includes(error.code)) this.socket.close(POLICY_VIOLATION, error.code);
    } else {
      this.served.options.log(`A connection was closed after a fault: ${error instanceof Error ? error.stack : error}`);
      this.socket.close(INTERNAL_ERROR, 'internal-error');
    }
  }

  private get isOpen(): boolean {
    return this.socket.readyState === this.socket.OPEN;
  }

  private ping(): void {
    if (this.answeredPing) this.socket.ping();
    else this.socket.terminate();
    this.answeredPing = false;
  }

  private receive(data: RawData, isBinary: boolean): void {
    if (!this.isOpen) return;
    const text = data.toString();
    this.unreadBytes += text.length + OVERHEAD_BYTES;
    if (this.unreadBytes > UNREAD_BYTES) this.refuse(new Refusal('flooding', 'Too many messages are waiting.'));
    this.turn = this.turn.then(() => this.read(text, isBinary)).catch((error) => this.refuse(error));
  }

  private async read(text: string, isBinary: boolean): Promise<void> {
    this.unreadBytes -= text.length + OVERHEAD_BYTES;
    if (!this.isOpen) return;
    const rate = this.allowance.spend(performance.now());
    if (rate === 'flooding') throw new Refusal('flooding', TOO_FAST);
    if (isBinary) throw new Refusal('bad-message', 'Send JSON in text frames, not binary ones.');
    const message = parseMessage(text);
    try {
      if (rate === 'refused' && message.type !== 'step') throw new Refusal('rate-limit', TOO_FAST, idOf(message));
      await this.handle(message);
    } catch (error) {
      if (error instanceof Refusal) error.about = message.type;
      throw error;
    }
  }

  private async handle(message: ClientMessage): Promise<void> {
    if (message.type === 'hello') await this.welcome(message);
    else if (!this.session) throw new Refusal('hello-first', 'Send a hello first.', idOf(message));
    else if (message.type === 'view') await this.session.look(message);
    else if (message.type === 'order') this.session.order(message);
    else {
      await this.session.step(message);
      // A bot in lockstep lives many seconds in one, so each step starts its allowance afresh.
      this.allowance = new Allowance(LIMITS.messagesPerSecond, performance.now());
    }
  }

  private async welcome(hello: Hello): Promise<void> {
    if (this.session) throw new Refusal('already-welcomed', 'To change band or format, open another connection.');
    const { keyring } = this.served;
    const grant = await keyring.check(hello.token);
    if (!grant) throw new Refusal('unauthorized', 'The token is missing or wrong. Use the one in your link.');
    await this.served.inTurn(async () => {
      if (!keyring.holds(grant)) throw new Refusal('revoked', 'This token has been revoked.');
      // With a session, this turn is being taken again after a rebuild, which has welcomed it.
      if (!this.isOpen || this.session) return;
      this.session = new Session(this.served, this, hello, grant);
      await this.session.enter(hello.since);
    });
  }
}
