// Plays the `ambush` scenario:
//   STEPPE_ADMIN_TOKEN=secret steppe serve --scenario ambush --lockstep
//   STEPPE_TOKEN=secret node examples/ambush-bot.mjs http://127.0.0.1:8080 [--no-stealth]
import { fileURLToPath } from 'node:url';
import { SteppeClient } from 'steppe/client';

const GRASS_EDGE = 5388;
const SPRING_RANGE = 20;
const PATIENCE_SECONDS = 15 * 60;
const FIGHT_SECONDS = 30;

const apart = (a, b) => Math.hypot(a.x - b.x, a.z - b.z);

export async function playAmbush(client, token, { stealth = true } = {}) {
  let { party, lockstep, tick, tickRate } = await client.hello({ token, band: 'red', format: 'json' });
  async function pass(ticks) {
    if (lockstep) tick = await client.step(ticks);
    else {
      await new Promise((resolve) => setTimeout(resolve, (ticks * 1000) / tickRate));
      tick = client.picture?.tick ?? tick;
    }
  }
  const ours = () => client.creatures.filter(({ band, alive }) => band === 'red' && alive);
  const horses = () => client.creatures.filter(({ species, alive }) => species === 'hippidion' && alive);
  let killed = false;
  client.on('event', ({ kind, species }) => {
    killed ||= kind === 'died' && species === 'hippidion';
  });

  // Line the edge of the grass. The last two carry only clubs.
  if (stealth) client.order({ do: 'stealth' });
  client.order({ to: party.slice(0, 4).map(({ id }) => id), do: 'missile-weapon' });
  const posts = [0, -14, 14, -28, 28, 42];
  party.forEach(({ id }, place) => {
    client.order({ to: [id], do: 'goto', at: [GRASS_EDGE, 5000 + posts[place]] });
  });
  client.order({ do: 'stealth-attack', onSignal: true });

  // Keep still. The nearer the herd is, the more often it is worth looking.
  let prey;
  let range = Infinity;
  const start = tick;
  while (range > SPRING_RANGE) {
    if (tick - start > PATIENCE_SECONDS * tickRate) return { won: false, tick };
    await pass(range > 60 ? 30 : 4);
    const ranges = horses().map((horse) => Math.min(...ours().map((member) => apart(member, horse))));
    range = Math.min(...ranges);
    prey = horses()[ranges.indexOf(range)];
  }

  client.order({ do: 'designate', target: prey.id });
  client.order({ do: 'signal' });
  const signalled = tick;
  await pass(1);
  while (!killed && tick - signalled < FIGHT_SECONDS * tickRate) await pass(tickRate);
  return { won: killed, tick, signalled, range };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const address = process.argv[2] ?? 'http://127.0.0.1:8080';
  const client = new SteppeClient(address.replace(/^http/, 'ws').replace(/\/?$/, '/ws'));
  const result = await playAmbush(client, process.env.STEPPE_TOKEN, {
    stealth: !process.argv.includes('--no-stealth'),
  });
  console.log(JSON.stringify(result));
  client.close();
  process.exitCode = result.won ? 0 : 1;
}
