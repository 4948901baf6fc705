import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';

/** A relay to a loopback port, which can lose what the server sends, cut its connections, and refuse new ones. */
export async function lossyLinkTo(port: number) {
  const sockets = new Set<Socket>();
  const link = { url: '', losesAnswers: false, isDown: false, cut, close };
  const relay = createServer((near) => {
    if (link.isDown) return near.destroy();
    const far = connect(port, '127.0.0.1');
    near.pipe(far);
    far.on('data', (data) => link.losesAnswers || near.write(data)).on('end', () => near.end());
    for (const socket of [near, far]) sockets.add(socket.setNoDelay().on('error', () => undefined));
  });
  function cut() {
    for (const socket of sockets) socket.destroy();
    sockets.clear();
    link.losesAnswers = false;
  }
  function close() {
    cut();
    relay.close();
  }
  await once(relay.listen(0, '127.0.0.1'), 'listening');
  link.url = `http://127.0.0.1:${(relay.address() as AddressInfo).port}`;
  return link;
}
