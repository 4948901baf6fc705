import { expect, onTestFinished, test } from 'vitest';
import { creaturesOf } from '../../proto/frame.ts';
import { TestServer, type Visitor } from '../support/server.ts';

const member = (name: string, band: string, at: number[]) => ({ name, species: 'human', role: 'member', band, at });
const WATCH = [
  { ...member('cy', 'blue', [1000, 1000]), heading: 0, still: true },
  { name: 'bull', species: 'bison', at: [1000, 800], heading: 0, still: true },
];
/** The party is listed last, so that the others' ids are the same with and without it. */
const PARTY_IDS = [3, 4];

async function serve(partyAt: number[], sneak: boolean): Promise<TestServer> {
  const party = { ...member('scout', 'red', partyAt), count: 2, spread: 8, sneak };
  const server = await TestServer.start({ terrain: 'flat', creatures: [...WATCH, party] }, { workers: 1 });
  onTestFinished(() => server.close());
  return server;
}

/** All that blue's player is told, by every route, while red walks east from a point. */
async function heardByRival([x, z]: number[], sneak: boolean) {
  const server = await serve([x, z], sneak);
  const token = await server.tokenFor('blue');
  const rivals = [await server.join({ token, seeAll: true }), await server.join({ token, format: 'json' })];
  rivals[0].client.view(undefined, 'density');
  const red = await server.join({ band: 'red' });
  void red.client.order({ do: 'goto', at: [x + 100, z] });
  const paths = [
    'world?hash=true',
    'creatures/cy',
    'creatures/bull',
    'creatures/scout-1',
    'creatures/4',
    'terrain?samples=1',
  ];
  const http: string[] = [];
  for (let round = 0; round < 4; round++) {
    void rivals[1].client.order({ id: `aim-${round}`, do: 'designate', target: 'scout-1' });
    void rivals[1].client.order({ id: `near-${round}`, do: 'designate', at: [1000, 1100] });
    void rivals[1].client.order({ id: `steal-${round}`, to: [3], do: 'wait' });
    await server.tick(90);
    for (const path of paths) http.push(await (await server.get(`/api/${path}`, token)).text());
  }
  rivals.push(await server.join({ token, format: 'json', since: 0 }));
  expect(red.client.creatures.find(({ band }) => band === 'red')?.x).toBeGreaterThan(x + 40);
  return { inboxes: rivals.map(({ inbox }) => inbox), http, shown: rivals.map(idsShownTo) };
}

function idsShownTo(visitor: Visitor): number[] {
  const framed = visitor.all('frame').flatMap((frame) => creaturesOf(frame, visitor.welcome));
  const listed = visitor.all('snapshot').flatMap(({ creatures }) => creatures);
  return [...new Set([...framed, ...listed].map(({ id }) => id))];
}

test('a rival is told exactly the same when a party sneaks past its back as when the party is miles away', async () => {
  const [past, away, openly] = await Promise.all([
    heardByRival([960, 1100], true),
    heardByRival([20_000, 20_000], true),
    heardByRival([960, 1100], false),
  ]);
  expect(past.shown).toEqual(Array(3).fill([1, 2]));
  expect(past).toEqual(away);
  expect(JSON.parse(past.http[0])).not.toHaveProperty('hash');
  expect(JSON.parse(past.http[3])).toMatchObject({ code: 'unknown-creature' });

  expect(openly.shown).toEqual(Array(3).fill([1, 2, ...PARTY_IDS]));
  expect(JSON.parse(openly.http[0])).toMatchObject({ population: 4 });
  const scout = JSON.parse(openly.http[3]);
  expect(scout).toMatchObject({ name: 'scout-1', band: 'red' });
  expect(['why', 'sneak', 'fatigue', 'target', 'rule'].filter((field) => field in scout)).toEqual([]);
});
