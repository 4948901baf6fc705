import { setTimeout as sleep } from 'node:timers/promises';
import type { FastifyInstance, InjectOptions } from 'fastify';
import type { Cluster } from '../cluster/cluster.ts';
import { GOING_AWAY } from '../sockets/close-codes.ts';
import type { ConnectionRegistry } from '../sockets/connection-registry.ts';
import { RemoteSocket } from './remote-socket.ts';
import type { Caller, HttpRequest, HttpResponse } from './tunnel.ts';
import { Op, pickHeaders, readTunnel, TunnelWriter } from './tunnel.ts';

/** The relay adds those that depend on its own address. */
const PASSED_HEADERS = ['content-type', 'cache-control', 'retry-after', 'www-authenticate'];
const SHUTDOWN_WAIT_MS = 500;

interface Attached {
  tunnel: TunnelWriter;
  sockets: Map<number, RemoteSocket>;
}

async function answer(
  app: FastifyInstance,
  { address, method, url, headers, body }: HttpRequest,
): Promise<HttpResponse> {
  const response = await app.inject({
    method: method as InjectOptions['method'],
    url,
    headers,
    body,
    remoteAddress: address,
  });
  return {
    status: response.statusCode,
    headers: pickHeaders(response.headers, PASSED_HEADERS),
    body: response.rawPayload,
  };
}

/** Serves the clients of a cluster's relays as if they were connected here. Returns what ends that. */
export function openGateway(
  cluster: Cluster,
  app: FastifyInstance,
  connections: ConnectionRegistry,
): () => Promise<void> {
  const { bus, members } = cluster;
  const relays = new Map<string, Attached>();

  const read = ({ tunnel, sockets }: Attached, op: Op, number: number, value: unknown) => {
    if (op === Op.Open) {
      const [socket, { address, isForwarded }] = [new RemoteSocket(tunnel, number), value as Caller];
      sockets.set(
        number,
        socket.once('close', () => sockets.delete(number)),
      );
      connections.admit(socket, socket, address, isForwarded);
    } else if (op !== Op.Http) sockets.get(number)?.receive(op, value);
    else
      answer(app, value as HttpRequest)
        .catch(() => undefined)
        .then((response) => tunnel.write(Op.Http, number, response));
  };
  const stopReading = readTunnel(bus, members.self.id, (id) => {
    // A relay beats before it says anything else, so one that is not known has been given up on.
    if (!cluster.hasGateway || !members.of('relay').some((relay) => relay.id === id) || cluster.hasDropped(id)) {
      cluster.dropRelay(id);
      return undefined;
    }
    const relay = relays.get(id) ?? { tunnel: new TunnelWriter(bus, members.self.id, id), sockets: new Map() };
    relays.set(id, relay);
    return (op, number, value) => read(relay, op, number, value);
  });
  const detach = (id: string) => {
    const relay = relays.get(id);
    relays.delete(id);
    relay?.tunnel.sender.close();
    for (const socket of relay?.sockets.values() ?? []) socket.receive(Op.Close, undefined);
  };
  members.on('gone', ({ kind, id }) => {
    if (kind === 'relay') cluster.dropRelay(id);
    detach(id);
  });
  cluster.hasGateway = true;
  members.beat();

  return async () => {
    const sockets = () => [...relays.values()].flatMap((relay) => [...relay.sockets.values()]);
    for (const socket of sockets()) socket.close(GOING_AWAY, 'server-stopped');
    for (const start = Date.now(); sockets().length > 0 && Date.now() - start < SHUTDOWN_WAIT_MS; ) await sleep(10);
    cluster.hasGateway = false;
    members.beat();
    stopReading();
    for (const id of relays.keys()) detach(id);
  };
}
