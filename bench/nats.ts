import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { createInterface } from 'node:readline';

/** Debian puts it in a folder that is not on every user's path. */
export const NATS_SERVER = [process.env.STEPPE_NATS_SERVER, 'nats-server', '/usr/sbin/nats-server'].find(
  (program) => program && spawnSync(program, ['--version']).status === 0,
);

export interface NatsServer {
  child: ChildProcess;
  port: number;
  url: string;
}

/** On loopback. A `port` of -1 picks a free one. */
export function startNats(args: string[], port = -1): Promise<NatsServer> {
  const child = spawn(NATS_SERVER ?? 'nats-server', ['--addr', '127.0.0.1', '--port', String(port), ...args], {
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  return new Promise((resolve, reject) => {
    let log = '';
    createInterface(child.stderr).on('line', (line) => {
      log = `${log}\n${line}`.slice(-4000);
      const chosen = Number(/client connections on 127\.0\.0\.1:(\d+)/.exec(log)?.[1]);
      if (line.includes('Server is ready')) resolve({ child, port: chosen, url: `nats://127.0.0.1:${chosen}` });
    });
    child.once('close', () => reject(new Error(`nats-server ended:${log}`)));
  });
}

/** A network between a process and NATS, on loopback, which delays what passes either way and can be cut. */
export async function startNetwork(port: number, delayMs = 0) {
  const sockets = new Set<Socket>();
  let isCut = false;
  const pass = (from: Socket, to: Socket) => {
    sockets.add(from);
    from.setNoDelay().on('error', () => undefined);
    from.on('data', (bytes) => (delayMs > 0 ? setTimeout(() => to.write(bytes), delayMs) : to.write(bytes)));
    from.on('close', () => sockets.delete(from) && setTimeout(() => to.destroy(), delayMs));
    if (isCut) from.pause();
  };
  const server = createServer((near) => {
    const far = connect(port, '127.0.0.1');
    pass(near, far);
    pass(far, near);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `nats://127.0.0.1:${(server.address() as AddressInfo).port}`,
    /** Nothing passes while it is cut, and nobody is told. */
    cut(cuts: boolean): void {
      isCut = cuts;
      for (const socket of sockets) socket[cuts ? 'pause' : 'resume']();
    },
    close(): void {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}
