import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { type AddressInfo, connect } from 'node:net';

/** A reverse proxy on loopback that serves another loopback port under a sub-path, and nothing outside it. */
export async function proxyUnder(prefix: string, port: number): Promise<{ url: string; close(): void }> {
  const inner = (path = '') => (path.startsWith(`${prefix}/`) ? path.slice(prefix.length) : '/outside-the-prefix');
  const proxy = createServer((asked, answer) => {
    const { method, headers, url } = asked;
    const passed = request({ host: '127.0.0.1', port, method, headers, path: inner(url) }, (reply) =>
      reply.pipe(answer.writeHead(reply.statusCode ?? 502, reply.headers)),
    );
    asked.pipe(passed).on('error', () => answer.destroy());
  });
  proxy.on('upgrade', ({ url, headers }, near) => {
    const far = connect(port, '127.0.0.1');
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
    far.write(`GET ${inner(url)} HTTP/1.1\r\n${lines.join('')}\r\n`);
    near
      .pipe(far)
      .on('error', () => near.destroy())
      .pipe(near)
      .on('error', () => far.destroy());
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(proxy.address() as AddressInfo).port}${prefix}`,
    close: () => proxy.close().closeAllConnections(),
  };
}
