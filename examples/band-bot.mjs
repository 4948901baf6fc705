// Keeps a band alive, under fog: it tracks, hunts, camps, grows and does quests.
//   npx steppe serve --scenario friends --lockstep
//   node examples/band-bot.mjs A_PLAYER_LINK [MINUTES]
import { fileURLToPath } from 'node:url';
import { connect } from 'steppe/client';

/** Horses outrun people, and mammoths kill them. */
const GAME = 'bison';
const CAMP_PRICE = 40;
const MEMBER_PRICE = 100;
const FULL_BAND = 10;
const QUEST_PARTY = 7;
const WORTH_STORING = 100;
const FAR_FROM_CAMP = 2000;

const apart = (a, b) => Math.hypot(a.x - b.x, a.z - b.z);
const act = (activity, more) => ({ do: 'act', activity, ...more });
const goTo = ({ x, z }) => ({ do: 'goto', at: [x, z] });

/** What to do now, and for how many seconds that will do. `avoided` has the signs and targets that have failed lately. */
function decide({ band, creatures, welcome }, avoided) {
  const ours = creatures.filter((one) => one.alive && one.band === band.band);
  const lead = ours.find(({ id }) => id === band.lead);
  if (!lead) return [null, 10];
  const others = creatures.filter((one) => one.band === null).sort((a, b) => apart(a, lead) - apart(b, lead));
  const nearest = (fits) => others.find((one) => one.alive && !avoided.has(one.id) && fits(one));
  const isWithin = (range, one) => ours.some((own) => apart(own, one) < range);
  const { meat, camp, quests, signs } = band;
  const isOnQuest = quests.length > 0 && ours.length >= QUEST_PARTY && !avoided.has('loot');

  if (band.demand) return [act(ours.length > 2 ? 'refuse' : 'give'), 1];
  const foe = nearest(
    (one) =>
      (one.role !== 'neutral' && ['attack', 'hunt'].includes(one.action) && isWithin(40, one)) ||
      ((one.role === 'hostile' || (one.role === 'guard' && isOnQuest)) && isWithin(200, one)),
  );
  if (foe) return [{ do: 'attack', target: foe.id }, 1];

  const straggler = ours.find((one) => apart(one, lead) > 200);
  if (straggler && !avoided.has('goto')) return [goTo(straggler), 4];
  if (ours.some(({ health }) => health < 0.8)) return [act('shelter'), 4];

  const isHome = camp && apart(camp, lead) < 50;
  if (isHome && camp.meat >= MEMBER_PRICE && ours.length < FULL_BAND) return [{ do: 'wait' }, 20];
  const herdIsOff = (kill) => !others.some((one) => one.alive && apart(one, kill) < 65);
  const kill = others.find((one) => !one.alive && one.species !== 'human' && !avoided.has(one.id));
  if (kill && herdIsOff(kill)) return [act('butcher', { target: kill.id }), 4];
  if (kill?.species === GAME) return [{ do: 'wait' }, 4];
  if (meat >= (camp ? WORTH_STORING : CAMP_PRICE) && !isHome) {
    const isNear = camp && apart(camp, lead) < FAR_FROM_CAMP && !avoided.has('goto');
    return [isNear ? goTo(camp) : act('camp'), 5];
  }

  if (isOnQuest) return [act('loot', { at: [quests[0].x, quests[0].z] }), 5];
  const stranger = quests.length === 0 && !avoided.has('talk') && nearest(({ role }) => role === 'neutral');
  if (stranger) return [act('talk', { target: stranger.id }), 5];
  if (isHome && camp.meat > 3 * MEMBER_PRICE) return [{ do: 'wait' }, 30];
  const prey = nearest(({ species, role }) => species === GAME && role === 'wild');
  if (prey) return [{ do: 'attack', target: prey.id }, 2];
  const fresh = signs.filter(({ id }) => !avoided.has(id));
  const wantsNews = quests.length === 0 && ours.length >= QUEST_PARTY && !avoided.has('talk');
  const sign =
    fresh.find(({ kind }) => kind === 'smoke' && wantsNews) ??
    fresh.find(({ species }) => species === GAME) ??
    fresh.find(({ kind }) => kind === 'birds');
  if (sign) return [act('track', { sign: sign.id }), 6];

  // With nothing to go by, it makes a round of the map, a side every ten minutes.
  const side = Math.floor(band.tick / (600 * welcome.tickRate)) % 4;
  return [
    goTo({ x: welcome.size[0] * [0.25, 0.75, 0.75, 0.25][side], z: welcome.size[1] * (side < 2 ? 0.25 : 0.75) }),
    8,
  ];
}

/** Plays for that long in world time, and returns how the band did. */
export async function playBand(client, minutes) {
  const { lockstep, tickRate } = client.welcome;
  let { tick } = client.welcome;
  const end = tick + minutes * 60 * tickRate;
  const members = () => client.band.creatures.filter(({ role }) => role === 'member').length;
  const tally = { began: members(), wipes: 0, quests: 0, encounters: 0, track: 0, attack: 0, butcher: 0, camp: 0 };
  const avoided = new Map();
  let last = { count: 0 };

  client.on('event', ({ kind, status, band }) => {
    if (band !== client.band.band) return;
    if (kind === 'encounter') tally.encounters++;
    if (kind === 'quest' && status === 'done') tally.quests++;
    if (status === 'wiped-out') tally.wipes++;
  });
  client.on('receipt', ({ id, status, code }) => {
    if (id !== last.id || last.hasEnded || !['done', 'failed', 'rejected'].includes(status)) return;
    if (['danger', 'died', 'too-hurt'].includes(code)) return;
    const name = last.order.activity ?? last.order.do;
    last.hasEnded = true;
    if (status === 'done' && name in tally) tally[name]++;
    if (name === 'talk') avoided.set(name, tick);
    else if (status !== 'done') avoided.set(last.order.sign ?? last.order.target ?? name, tick);
  });

  client.order({ do: 'missile-weapon' });
  while (tick < end) {
    for (const [key, since] of avoided) if (tick - since > 300 * tickRate) avoided.delete(key);
    const { creatures, welcome } = client;
    const [order, seconds] = decide({ band: { ...client.band, tick }, creatures, welcome }, avoided);
    const isUnderWay = client.band.creatures.every(({ orders, inParty }) => !inParty || orders[0]?.id === last.id);
    if (order && !(isUnderWay && JSON.stringify(order) === JSON.stringify(last.order))) {
      // Game comes in sight a little before the trail ends.
      if (last.order?.activity === 'track' && !last.hasEnded && order.do === 'attack') tally.track++;
      last = { order, id: `${welcome.tick}-${last.count}`, count: last.count + 1 };
      client.order({ ...order, id: last.id });
    }
    if (lockstep) tick = await client.step(seconds * tickRate);
    else {
      await new Promise((resolve) => setTimeout(resolve, seconds * 1000));
      tick = client.picture.tick;
    }
  }
  return { ...tally, ended: members(), stores: client.band.camp?.meat ?? 0 };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const client = await connect(process.argv[2]);
  console.log(JSON.stringify(await playBand(client, Number(process.argv[3] ?? 180))));
  client.close();
}
