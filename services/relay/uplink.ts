import type { Duplex } from 'node:stream';
import type { WebSocket } from 'ws';
import type { Bus } from '../cluster/bus.ts';
import { setMaxPayload } from '../sockets/client-socket.ts';
import { SocketWriter } from '../sockets/socket-writer.ts';
import { WriteBatcher } from '../sockets/write-batcher.ts';
import type { Caller, HttpRequest, HttpResponse } from './tunnel.ts';
import { Op, readTunnel, TunnelWriter } from './tunnel.ts';

const SERVICE_RESTART = 1012;
/** A relay whose world cannot keep up with its clients cuts off those who go on sending. */
const MOST_UNSENT_BYTES = 64 * 1024 * 1024;

interface Client {
  socket: WebSocket;
  output: SocketWriter;
  /** Whether the world has been told that it is slow. */
  isSlow: boolean;
}

/** A relay's tunnel to one run of `serve`, and the sockets and requests that go through it. They all end with it. */
export class Uplink {
  readonly serve: string;
  private readonly clients = new Map<number, Client>();
  private readonly requests = new Map<number, (response?: HttpResponse) => void>();
  private readonly batcher = new WriteBatcher();
  private readonly tunnel: TunnelWriter;
  private readonly stopReading: () => void;
  private numbered = 0;

  constructor(bus: Bus, id: string, serve: string) {
    this.serve = serve;
    this.tunnel = new TunnelWriter(bus, id, serve);
    this.stopReading = readTunnel(bus, id, () => (op, number, value) => this.read(op, number, value));
  }

  get connections(): number {
    return this.clients.size;
  }

  admit(socket: WebSocket, stream: Duplex, caller: Caller): void {
    const { tunnel } = this;
    const number = this.nextNumber();
    const client = { socket, output: new SocketWriter(socket, stream, this.batcher), isSlow: false };
    const pass = (op: Op, data: unknown) =>
      tunnel.sender.queuedBytes > MOST_UNSENT_BYTES ? socket.terminate() : tunnel.write(op, number, data);
    this.clients.set(number, client);
    tunnel.write(Op.Open, number, caller);
    socket.on('message', (data, isBinary) => pass(isBinary ? Op.Binary : Op.Text, data));
    socket.on('ping', (data) => pass(Op.Ping, data)).on('pong', (data) => pass(Op.Pong, data));
    stream.on('drain', () => {
      if (client.isSlow) tunnel.write(Op.Buffered, number, 0);
      client.isSlow = false;
    });
    socket.on('close', () => this.clients.delete(number) && tunnel.write(Op.Close, number));
  }

  /** Resolves with undefined if the world cannot keep up, or goes away first. */
  async request(request: HttpRequest): Promise<HttpResponse | undefined> {
    if (this.tunnel.sender.queuedBytes > MOST_UNSENT_BYTES) return undefined;
    const number = this.nextNumber();
    this.tunnel.write(Op.Http, number, request);
    return new Promise<HttpResponse | undefined>((resolve) => this.requests.set(number, resolve)).finally(() =>
      this.requests.delete(number),
    );
  }

  close(): void {
    this.stopReading();
    this.tunnel.sender.close();
    for (const { socket } of this.clients.values()) socket.close(SERVICE_RESTART, 'server-lost');
    this.clients.clear();
    for (const resolve of this.requests.values()) resolve();
  }

  private nextNumber(): number {
    this.numbered = (this.numbered + 1) | 0;
    return this.numbered;
  }

  private read(op: Op, number: number, value: unknown): void {
    if (op === Op.Http) this.requests.get(number)?.(value as HttpResponse | undefined);
    const client = op === Op.Http ? undefined : this.clients.get(number);
    if (!client) return;
    const { socket, output } = client;
    if (op === Op.Text || op === Op.Binary) {
      output.send(value as Uint8Array, op === Op.Binary);
      client.isSlow ||= output.isSlow;
      if (output.isSlow) this.tunnel.write(Op.Buffered, number, socket.bufferedAmount);
    } else if (op === Op.Ping) socket.ping();
    else if (op === Op.Pong) output.answerPing(value as Buffer);
    else if (op === Op.Close) socket.close(...(value as [number, string]));
    else if (op === Op.Terminate) socket.terminate();
    else if (op === Op.Pause) socket.pause();
    else if (op === Op.Resume) socket.resume();
    else if (op === Op.MaxPayload) setMaxPayload(socket, value as number);
  }
}
