import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Random } from '../../workers/sim/index.ts';
import { steppe } from './built.ts';
import { TestCluster, until } from './cluster.ts';
import { checkJournal, openBooks, runBot } from './crashes.ts';

/** Long enough to be given up on. */
const ABSENCE_MS = 5500;

export const KILLS = ['kill node', 'kill relay', 'kill serve', 'kill nats'];
export const ABSENCES = ['stop node', 'cut node', 'stop relay', 'cut relay', 'stop serve', 'cut serve'];

/**
 * Serves a stored world on two nodes and a spare, with bots behind two relays, and brings about each mishap in turn.
 * Returns what was found amiss, and for each mishap the seconds until every band's orders entered again.
 */
export async function sufferMishaps(mishaps, worldFlags, seed, tell = (_line) => {}) {
  const random = new Random(seed);
  const cluster = await TestCluster.start();
  const folder = join(cluster.folder, 'world');
  const books = openBooks();
  let isOver = false;
  try {
    const nodes = await cluster.nodes(3);
    const startServe = () =>
      cluster.run('serve', folder, '--scenario', 'friends', ...worldFlags, '--shards', 2, '--port', 0);
    const startRelay = () => cluster.run('relay', '--port', 0);
    const groups = { node: nodes, serve: [await startServe()], relay: await Promise.all([startRelay(), startRelay()]) };
    const restart = { node: () => cluster.run('node', '--workers', 1), serve: startServe, relay: startRelay };
    const bots = books.map(async (book) => {
      for (; !isOver; await sleep(200)) await runBot(groups.relay[random.below(2)].url, book.band, book, random);
    });
    const untilOrdersEnter = async () => {
      const firstNew = books.map(({ sent }) => sent);
      // A band that is wiped out has its orders rejected, which takes a tick too.
      const isNew = ({ band, sent, unanswered }, place) =>
        Array.from({ length: sent - firstNew[place] }, (_, later) => `${band}-${firstNew[place] + later}`).some(
          (id) => !unanswered.has(id),
        );
      await until(() => books.every(isNew));
    };
    const pickVictim = async (kind) => {
      if (kind !== 'node') return random.below(groups[kind].length);
      const busy = await until(async () => {
        const { nodes: listed } = await groups.serve[0].api('admin/cluster');
        return listed.length === 3 && listed.filter(({ shard }) => shard !== null);
      });
      const { pid } = busy[random.below(busy.length)];
      return nodes.findIndex((node) => node.pid === pid);
    };
    const bringAbout = async (how, kind, place) => {
      if (kind === 'nats') return cluster.killNats(random.below(3000), random.below(2) === 0);
      const victim = groups[kind][place];
      if (how === 'kill') {
        await victim.stop('SIGKILL');
        groups[kind][place] = await restart[kind]();
        return;
      }
      const setAbsent = (isAbsent) =>
        how === 'cut' ? victim.network.cut(isAbsent) : victim.child.kill(isAbsent ? 'SIGSTOP' : 'SIGCONT');
      setAbsent(true);
      await sleep(ABSENCE_MS);
      setAbsent(false);
    };

    const outages = [];
    await untilOrdersEnter();
    for (const mishap of mishaps) {
      const [how, kind] = mishap.split(' ');
      await sleep(random.below(4000));
      const place = kind === 'nats' ? 0 : await pickVictim(kind);
      const start = Date.now();
      await bringAbout(how, kind, place);
      await untilOrdersEnter();
      outages.push({ mishap, seconds: (Date.now() - start) / 1000 });
      tell(JSON.stringify(outages.at(-1)));
    }

    const [serve] = groups.serve;
    await serve.api('admin/pause', {});
    const { hash } = await serve.api('world?hash=true');
    isOver = true;
    const status = await serve.stop();
    await Promise.all(bots);
    const verified = JSON.parse((await steppe('verify', folder, '--json')).stdout);
    const faults = [...checkJournal(folder, books).faults, ...verified.faults];
    if (status !== 0) faults.push(`serve ended with ${status}: ${serve.log}`);
    if (verified.hash !== hash) faults.push(`the replay ends at ${verified.hash}, and the cluster at ${hash}`);
    return { faults, outages, accepted: books.reduce((sum, { accepted }) => sum + accepted.size, 0) };
  } catch (error) {
    const bots = books.map(({ band, sent, latestTick, unanswered, accepted }) => [
      band,
      sent,
      latestTick,
      unanswered.size,
      accepted.size,
    ]);
    throw new Error(
      `${error.message}\nSent, tick, unanswered and accepted: ${bots.join('; ')}\n${cluster.processes.map(({ pid, log }) => `${pid}: ${log.slice(-900)}`).join('\n')}`,
    );
  } finally {
    isOver = true;
    await cluster.close();
  }
}
