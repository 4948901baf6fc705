import { WebSocket } from 'ws';
import type { Camera } from './camera.ts';
import { type LoadClient, noteFault, type Trial } from './readings.ts';
import type { Target } from './target.ts';

const SNAPSHOT_START = Buffer.from('{"type":"snapshot"');
const ERROR_START = Buffer.from('{"type":"error"');

const startsWith = (data: Buffer, start: Buffer) => start.equals(data.subarray(0, start.length));

/** A watching connection that parses as little as it can, since it shares the cores with the server. */
export abstract class Spectator implements LoadClient {
  /** Settles when its hello is answered, or at its end. */
  readonly joined: Promise<void>;
  protected readonly socket: WebSocket;
  protected readonly trial: Trial;
  protected readonly camera: Camera;
  private trouble: string | undefined;
  private hasLeft = false;

  constructor(target: Target, trial: Trial, camera: Camera, format: 'binary' | 'json') {
    this.trial = trial;
    this.camera = camera;
    const socket = new WebSocket(target.socketAddress, { perMessageDeflate: false, skipUTF8Validation: true });
    this.socket = socket;
    socket.on('open', () => {
      socket.send(JSON.stringify({ type: 'hello', token: target.token, format }));
      socket.send(JSON.stringify({ type: 'view', rect: camera.rect }));
    });
    socket.on('error', ({ message }) => {
      this.trouble = message;
    });
    this.joined = new Promise((resolve) => {
      socket.on('message', (data: Buffer, isBinary) => {
        if (isBinary || startsWith(data, SNAPSHOT_START)) this.receive(data);
        else if (startsWith(data, ERROR_START)) noteFault(trial, `a viewer was told: ${JSON.parse(`${data}`).message}`);
      });
      socket.once('message', () => resolve());
      socket.on('close', (code) => {
        if (!this.hasLeft) noteFault(trial, `a viewer lost its connection (${this.trouble ?? code})`);
        resolve();
      });
    });
  }

  act(): void {
    if (this.socket.readyState === WebSocket.OPEN)
      this.socket.send(JSON.stringify({ type: 'view', rect: this.camera.pan() }));
  }

  leave(): void {
    this.hasLeft = true;
    this.socket.terminate();
  }

  protected abstract see(picture: Buffer): void;

  private receive(picture: Buffer): void {
    if (this.hasLeft) return;
    try {
      this.see(picture);
    } catch (error) {
      noteFault(this.trial, `a snapshot could not be decoded: ${(error as Error).message}`);
      this.leave();
    }
  }
}
