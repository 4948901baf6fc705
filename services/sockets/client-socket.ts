import type { EventEmitter } from 'node:events';

/** What the server uses of a websocket, which may be its own or a relay's. */
export interface ClientSocket extends Pick<EventEmitter, 'on' | 'once'> {
  readonly OPEN: number;
  readonly readyState: number;
  readonly bufferedAmount: number;
  send(bytes: Uint8Array, options: { binary: boolean }): void;
  ping(): void;
  pong(data: Buffer, mask: boolean, sent: (error?: Error) => void): void;
  pause(): void;
  resume(): void;
  close(status: number, reason: string): void;
  terminate(): void;
  setMaxPayload?(bytes: number): void;
}

/** The stream that it runs over. */
export interface ClientStream extends Pick<EventEmitter, 'on'> {
  readonly writableLength: number;
  cork(): void;
  uncork(): void;
}

/** ws takes one limit for the whole server, and a longer one for all would let strangers make it buffer more. */
export function setMaxPayload(socket: ClientSocket, bytes: number): void {
  if (socket.setMaxPayload) socket.setMaxPayload(bytes);
  else (socket as unknown as { _receiver: { _maxPayload: number } })._receiver._maxPayload = bytes;
}
