import Fastify, { type FastifyInstance } from 'fastify';
import { type Bus, newId } from '../cluster/bus.ts';
import { Members, versionMismatch } from '../cluster/members.ts';
import type { AppOptions } from '../http/app.ts';
import { answerBadPath, answerFailures } from '../http/failures.ts';
import { addGuards } from '../http/guards.ts';
import { HttpError } from '../http/http-error.ts';
import { addressOf, isForwarded, SERVER_LIMITS } from '../http/limits.ts';
import { listen } from '../http/listen.ts';
import { allowSockets } from '../http/routes/sockets.ts';
import { addViewer } from '../http/routes/viewer.ts';
import { UnreadResponses } from '../http/unread-responses.ts';
import { InputError } from '../input-error.ts';
import { TRY_AGAIN_LATER } from '../sockets/close-codes.ts';
import { pickHeaders } from './tunnel.ts';
import { Uplink } from './uplink.ts';

const PASSED_HEADERS = ['authorization', 'content-type'];
const NO_SERVER = 'The relay cannot reach its world. Try again shortly.';

export interface RelayOptions extends Pick<AppOptions, 'host' | 'publicUrl' | 'trustProxy'> {
  port: number;
}

export interface Relay {
  url: string;
  port: number;
  close(): Promise<void>;
}

/** Keeps an uplink to whichever process serves the cluster's world. */
class Attachment {
  uplink: Uplink | null = null;
  readonly members: Members;

  constructor(bus: Bus, onFault: (error: unknown) => void) {
    const members = new Members(bus, ['serve'], () => ({ kind: 'relay', connections: this.uplink?.connections ?? 0 }));
    this.members = members;
    members.on('gone', ({ id }) => id === this.uplink?.serve && this.detach());
    members.on('beat', (serve) => {
      if (serve.version !== members.self.version) return onFault(new InputError(versionMismatch(serve, members.self)));
      if (serve.kind !== 'serve') return;
      if (serve.id !== this.uplink?.serve || !serve.hasGateway || serve.droppedRelays.includes(members.self.id))
        this.detach();
      if (this.uplink || !serve.hasGateway) return;
      // Under a new name, so that nothing from before can be taken for a part of this.
      members.beat({ hasLeft: true });
      members.self.id = newId();
      members.beat();
      this.uplink = new Uplink(bus, members.self.id, serve.id);
    });
  }

  detach(): void {
    this.uplink?.close();
    this.uplink = null;
  }
}

/** The world checks tokens, bodies and rates, so all that the relay has no file for is passed on as it came. */
function passRequestsOn(scope: FastifyInstance, attachment: Attachment): void {
  const unread = new UnreadResponses(scope);
  scope.removeAllContentTypeParsers();
  scope.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, body, done) => done(null, body));
  scope.all('/*', async (request, reply) => {
    unread.requireRoom(request);
    const { method, url } = request;
    const [headers, body] = [pickHeaders(request.headers, PASSED_HEADERS), request.body as Buffer | undefined];
    const response = await attachment.uplink?.request({ address: request.ip, method, url, headers, body });
    if (!response) throw new HttpError(503, 'no-server', NO_SERVER);
    return reply.code(response.status).headers(response.headers).send(response.body);
  });
}

/** Holds the sockets of a cluster's world, and nothing else that matters. */
export async function startRelay(bus: Bus, options: RelayOptions, onFault: (error: unknown) => void): Promise<Relay> {
  const attachment = new Attachment(bus, onFault);
  const { host, publicUrl, trustProxy } = options;
  const app: FastifyInstance = Fastify({
    ...SERVER_LIMITS,
    forceCloseConnections: true,
    trustProxy,
    frameworkErrors: answerBadPath,
  });
  const close = async () => {
    await app.close();
    attachment.detach();
    attachment.members.close();
  };
  try {
    await attachment.members.discover();
    if (!attachment.uplink) bus.log(`Nothing serves the cluster "${bus.cluster}" yet.`);
    await allowSockets(app);
    addGuards(app, host, publicUrl);
    answerFailures(app, bus.log);
    app.get('/ws', { websocket: true }, (socket, request) => {
      const caller = { address: addressOf(request), isForwarded: isForwarded(request) };
      if (attachment.uplink) attachment.uplink.admit(socket, request.socket, caller);
      else socket.close(TRY_AGAIN_LATER, 'no-server');
    });
    await addViewer(app);
    await app.register(async (scope) => passRequestsOn(scope, attachment));
    return { ...(await listen(app, options)), close };
  } catch (error) {
    await close();
    throw error;
  }
}
