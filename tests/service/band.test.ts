import { afterEach, describe, expect, test } from 'vitest';
import { creaturesOf } from '../../proto/frame.ts';
import { TestServer, type Visitor } from '../support/server.ts';

let server: TestServer;
afterEach(() => server.close());

const member = (name: string, band: string, at: number[]) => ({ name, species: 'human', role: 'member', band, at });
const still = (name: string, species: string, at: number[]) => ({ name, species, at, still: true });
const namesSeenBy = (visitor: Visitor) => visitor.last('snapshot').creatures.map(({ name }) => name);

async function startWith(creatures: object[], more: object = {}, sendRate = 15): Promise<void> {
  server = await TestServer.start({ terrain: 'flat', ecology: false, creatures, ...more }, { sendRate });
}

describe('orders', () => {
  test('a goto is accepted, crosses a tile border in every snapshot, and is done', async () => {
    await startWith([member('ana', 'red', [4080, 1000]), member('bo', 'red', [4000, 1000])]);
    const [player, spectator] = [await server.join({ band: 'red' }), await server.join()];
    const { lead, party } = player.welcome;
    expect(party.map(({ name }) => name)).toEqual(['ana', 'bo']);

    const answer = player.client.order({ id: 'a1', to: ['ana'], do: 'goto', at: [4130, 1000] });
    await server.tick(150);
    expect(await answer).toEqual({ type: 'receipt', id: 'a1', status: 'accepted', tick: 1, seq: 1, creatures: [lead] });
    expect(player.all('receipt').slice(1)).toMatchObject([{ id: 'a1', creature: lead, status: 'done', seq: 2 }]);
    expect(spectator.all('receipt')).toEqual([]);
    for (const visitor of [player, spectator]) {
      const sightings = visitor.all('frame').map((frame) => creaturesOf(frame, visitor.welcome));
      expect(sightings.map((creatures) => creatures.length)).toEqual(Array(151).fill(2));
      expect(sightings[0][0].x).toBeLessThan(4096);
      expect(Math.abs(sightings[150][0].x - 4130)).toBeLessThan(5);
    }
  });

  test('a new order replaces the old one, and a snapshot follows it at once', async () => {
    await startWith([member('ana', 'red', [1000, 1000])], {}, 1);
    const [player, spectator] = [await server.join({ band: 'red' }), await server.join()];
    for (const id of ['first', 'second']) {
      void player.client.order({ id, to: 'all', do: 'goto', at: [1500, 1000] });
      await server.tick(3);
    }
    const receipts = player.all('receipt').map(({ id, status }) => `${id} ${status}`);
    expect(receipts).toEqual(['first accepted', 'second accepted', 'first replaced']);
    expect(player.all('frame').map(({ tick }) => tick)).toEqual([0, 1, 4]);
    expect(spectator.all('frame')).toHaveLength(1);
  });

  test('what cannot be done is rejected, to the sender alone', async () => {
    await startWith([member('ana', 'red', [1000, 1000]), member('cy', 'blue', [1050, 1000])]);
    const [player, mate, spectator] = [
      await server.join({ band: 'red' }),
      await server.join({ band: 'red' }),
      await server.join(),
    ];
    const answers = [
      player.client.order({ to: ['cy'], do: 'goto', at: [1100, 1000] }),
      player.client.order({ to: 'all', do: 'goto', at: [-5, 1e300] }),
      player.client.order({ to: 'all', do: 'goto' }),
      player.client.order({ to: 'all', do: 'dance' }),
    ];
    await server.tick();
    for (const receipt of await Promise.all(answers)) {
      expect(receipt).toMatchObject({ status: 'rejected', code: expect.any(String), message: expect.any(String) });
    }
    expect(mate.all('receipt')).toEqual([]);
    await expect(spectator.client.order({ to: 'all', do: 'goto', at: [1, 1] })).rejects.toMatchObject({
      code: 'no-band',
    });
  });
});

describe('fog', () => {
  test('a band gets what it can see and no more, whatever it asks for', async () => {
    await startWith(
      [
        member('ana', 'red', [1000, 1000]),
        member('rival', 'blue', [1000, 800]),
        still('near', 'bison', [1250, 1000]),
        still('far', 'bison', [1400, 1000]),
        still('hidden', 'bison', [1000, 1200]),
      ],
      { cover: [{ kind: 'woods', rect: [900, 1150, 1100, 1250] }] },
    );
    const json = await server.join({ band: 'red', format: 'json' });
    const binary = await server.join({ band: 'red' });
    const admin = await server.join({ seeAll: true, format: 'json' });
    binary.client.view([0, 0, 26_400, 26_400], 'density');
    await server.tick(2);

    const { creatures } = json.last('snapshot');
    expect(namesSeenBy(json)).toEqual(['ana', 'rival', 'near']);
    expect(creatures.map(({ sneak }) => sneak)).toEqual(['off', undefined, undefined]);
    expect([...binary.last('frame').id]).toEqual(creatures.map(({ id }) => id));
    expect(binary.all('overview')).toEqual([]);
    expect(namesSeenBy(admin)).toEqual(['ana', 'rival', 'near', 'far', 'hidden']);
    expect(admin.welcome.band).toBe('red');
  });

  test('a kill is told to those who watch it, and shapes only their focus', async () => {
    await startWith([
      member('ana', 'red', [1000, 1000]),
      member('cy', 'blue', [2500, 1250]),
      { name: 'cat', species: 'smilodon', at: [2460, 1000], heading: 90, hungry: true },
      still('bait', 'hippidion', [2500, 1000]),
    ]);
    const [red, blue] = [await server.join({ band: 'red' }), await server.join({ band: 'blue' })];
    const [spectator, elsewhere] = [await server.join(), await server.join()];
    elsewhere.client.view([0, 0, 2000, 2000]);
    await server.tick(150);

    const [cat, bait] = ['cat', 'bait'].map((name) => server.pool.world.idByName.get(name));
    for (const witness of [spectator, blue]) {
      expect(witness.all('event')[0]).toMatchObject({ kind: 'hit', creature: bait, by: cat, seq: 1 });
      expect(witness.last('event')).toMatchObject({ kind: 'died', creature: bait, species: 'hippidion' });
    }
    expect([...red.all('event'), ...elsewhere.all('event')]).toEqual([]);
    expect((await server.join({ band: 'red' })).welcome.focus).toEqual([650, 650, 1350, 1350]);
    expect((await server.join({ seeAll: true })).welcome.focus).toEqual([
      850,
      expect.any(Number),
      2650,
      expect.any(Number),
    ]);
  });

  test('a band hears of the death of its last member', async () => {
    await startWith([
      { ...member('ana', 'red', [1000, 1000]), health: 0.1, still: true },
      { name: 'bull', species: 'bison', at: [1010, 1000], heading: 270 },
    ]);
    const red = await server.join({ band: 'red', format: 'json' });
    await server.tick(90);
    expect(red.all('event').slice(-2)).toMatchObject([
      { kind: 'died', creature: red.welcome.lead },
      { kind: 'band', status: 'wiped-out' },
    ]);
    expect(red.last('band')).toMatchObject({ lead: null, party: [] });
    expect(namesSeenBy(red)).toEqual([]);
  });
});
