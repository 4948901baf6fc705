import { expect } from 'vitest';
import { SOON, type ViewerTab } from '../support/browser.ts';
import { TestServer } from '../support/server.ts';

export const person = (name, role, at, more = {}) => ({ name, species: 'human', role, at, ...more });
export const member = (name, at, more = {}) => person(name, 'member', at, { band: 'red', ...more });

/** A server whose world moves only when the test steps it, and that keeps the orders that it is sent. */
export class PausedWorld {
  readonly orders = [];

  private constructor(readonly server: TestServer) {
    server.server.app.websocketServer.on('connection', (socket) =>
      socket.on('message', (data) => this.orders.push(...[JSON.parse(data)].filter(({ type }) => type === 'order'))),
    );
  }

  static async start(scenario, options = {}) {
    const server = await TestServer.start({ terrain: 'flat', ecology: false, ...scenario }, { workers: 1, ...options });
    await server.post('/api/admin/pause');
    return new PausedWorld(server);
  }

  look(name) {
    return this.server.read(`/api/creatures/${name}?words=true`);
  }

  async step(tab: ViewerTab, ticks) {
    const { tick } = await (await this.server.post('/api/admin/step', { ticks })).json();
    await tab.untilTick(tick);
  }

  /** Waits for the orders that `giving` sends, runs the tick that takes them, and returns the last. */
  async stepAfter(tab: ViewerTab, giving, count = 1) {
    const before = this.orders.length;
    await giving();
    await expect.poll(() => this.orders.length - before, SOON).toBe(count);
    await this.step(tab, 1);
    return this.orders.at(-1);
  }
}
