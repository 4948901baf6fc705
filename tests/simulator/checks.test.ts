import { describe, expect, it } from 'vitest';
import { reportOf } from '../../workers/queries/inspect.ts';
import { FOOT } from '../../workers/sim/engine/math/units.ts';
import { NOBODY } from '../../workers/sim/engine/tables/table.ts';
import { OrderStatus } from '../../workers/sim/rules/state/tables/order-codes.ts';
import { Scene } from '../support/scene.ts';
import { CrowdingCheck } from './checks/crowding.ts';
import { checkOneHistory } from './checks/history.ts';
import { PlaceCheck } from './checks/places.ts';
import { checkReceipts, EndingCheck } from './checks/receipts.ts';
import { checkAnswer, checkLog, checkVerified } from './checks/service.ts';
import { checkHerds, checkLedger, checkReferences, IdCheck } from './checks/tables.ts';
import { checkViews, sceneFor } from './checks/views.ts';
import { Postbag } from './postbag.ts';
import { Visitor } from './visitor.ts';

const SCENARIO = {
  walls: [{ rect: [500, 500, 510, 600] }],
  cover: [{ kind: 'water', rect: [700, 700, 800, 800] }],
  creatures: [
    { name: 'herd', species: 'bison', count: 3, at: [2000, 2000] },
    { name: 'ana', species: 'human', role: 'member', band: 'red', at: [1000, 1000] },
  ],
};

const put = (x, z) => (world, me) => {
  world.creatures.x[me] = x * FOOT;
  world.creatures.z[me] = z * FOOT;
};
const set = (table, column, value) => (world, me) => {
  world[table][column][table === 'creatures' ? me : 0] = value;
};

describe('a check of the world passes a sound one, and catches', () => {
  it.each([
    ['an id held twice', set('creatures', 'id', 1), /ids: two/],
    ['an id that was never dealt', set('creatures', 'id', 99), /ids: .* not been dealt/],
    ['an id used again', set('creatures', 'id', 7), /ids: .* used again/],
    ['a count that is out', set('species', 'living', 9), /ledger: that of/],
    ['a total that is out', set('totals', 'carcasses', 1), /ledger: the total of carcasses/],
    ['a herd of the wrong size', set('herds', 'size', 4), /herds: .* its size is 4/],
    ['a stranger in a list', set('creatures', 'herd', 5), /herds: .* does not belong/],
    ['a list that loops', (world, me) => set('creatures', 'nextInHerd', me)(world, me), /herds: .* 2 after 2/],
    [
      'a member that is not listed',
      (world, me) => [set('creatures', 'nextInHerd', NOBODY)(world, me), set('herds', 'size', 2)(world, me)],
      /herds: .* does not list/,
    ],
    ["a creature's stale reference", set('creatures', 'hurtBy', 9), /references: creatures.hurtBy of creature 2/],
    ["a side table's", set('orders', 'designated', 9), /references: orders.designated/],
    ['a body in a wall', put(505, 550), /places: .* in a wall/],
    ['one in water', put(750, 750), /places: .* off firm ground/],
    ['one over the edge', put(-1, 5), /places: .* outside the world/],
    ['one under the ground', set('creatures', 'lift', -1), /places: .* under the ground/],
    ['any other change', set('creatures', 'fatigue', 7), /history: .* creatures.fatigue of 2 is 7, not 0/],
  ])('%s', async (_, corrupt, finding) => {
    const [scene, twin] = [await Scene.of(SCENARIO), await Scene.of(SCENARIO)];
    // As if a few more had come and gone.
    for (const { world } of [scene, twin]) world.totals.lastId[0] = 8;
    const watches = [new IdCheck(), new PlaceCheck()];
    const checkAll = () => {
      for (const watch of watches) watch.check(scene.world);
      for (const check of [checkLedger, checkReferences, checkHerds]) check(scene.world);
      checkOneHistory(scene.world, twin.world);
    };
    checkAll();
    corrupt(scene.world, scene.row('herd-2'));
    expect(checkAll).toThrow(finding);
  });

  it('two who come too close and stay so for over a second', async () => {
    const scene = await Scene.of(SCENARIO);
    const crowding = new CrowdingCheck();
    crowding.check(scene.world);
    const { x, z } = scene.get('herd-1');
    put(x + 2.9, z)(scene.world, scene.row('herd-2'));
    for (scene.world.tick = 1; scene.world.tick <= 16; scene.world.tick++) crowding.check(scene.world);
    expect(() => crowding.check(scene.world)).toThrow(/crowding: .* since tick 1$/);
  });

  it('an order that ends unannounced, twice, or in word only', async () => {
    const scene = await Scene.of(SCENARIO);
    scene.order({ do: 'goto', at: [1500, 1000] });
    const { world, events } = scene;
    const done = { ...events[0], status: 'done' };
    new EndingCheck().check(world, events);
    expect(() => new EndingCheck().check(world, [...events, done])).toThrow(/has ended, and stands/);
    expect(() => new EndingCheck().check(world, [...events, done, done])).toThrow(/was not open/);
    world.orders.status[0] = OrderStatus.Ended;
    expect(() => new EndingCheck().check(world, events)).toThrow(/went without a word/);
  });
});

describe('a check of the service catches', () => {
  it.each([
    ['a misplaced creature', ([ana]) => [{ ...ana, x: ana.x + 0.1 }], /gives 4 the x/],
    ['a wrong word', ([ana]) => [{ ...ana, sneak: 'hidden' }], /gives 4 the sneak/],
    ['a missing figure', ([ana]) => [{ ...ana, health: undefined }], /gives 4 the health/],
    ['a missing creature', () => [], /where 4 should be/],
    ['one shown through the fog', ([ana]) => [{ ...ana, id: 1 }, ana], /has creature 1/],
  ])('%s in a picture', async (_, corrupt, finding) => {
    const { world } = await Scene.of(SCENARIO);
    const everyone = [0, 1, 2, 3].map((row) => ({ ...reportOf(world, row), lift: 0 })).sort((a, b) => a.id - b.id);
    const visitor = new Visitor('ana', { band: 'red', format: 'binary' });
    const show = (creatures, dueTick) => () => {
      visitor.scenes.set(0, sceneFor(visitor, world, everyone));
      visitor.pictures.push({ tick: 0, creatures });
      checkViews(visitor, dueTick);
    };
    show(everyone.slice(3), 0)();
    expect(show(everyone.slice(3), 1)).toThrow(/was not shown tick 1/);
    expect(show(corrupt(everyone.slice(3)), 0)).toThrow(finding);
  });

  it('a receipt that is missed, doubled or altered', () => {
    const receipt = { id: 'a', status: 'done', creature: 4, tick: 9 };
    const check = (receipts) => () =>
      checkReceipts(Object.assign(new Visitor('ana', {}), { receipts, owed: [receipt] }));
    check([{ ...receipt, seq: 1 }])();
    for (const receipts of [[], [receipt, receipt], [{ ...receipt, tick: 8 }]])
      expect(check(receipts)).toThrow(/receipts: ana got/);
  });

  it('an order that the journal lacks, or has twice', () => {
    const result = { tick: 1, verdicts: [{ status: 'rejected' }, { status: 'rejected' }], events: [] };
    const deliver = (ids) => () => {
      const postbag = new Postbag();
      postbag.post(new Visitor('ana', {}), { id: 'a' });
      postbag.deliver(
        ids.map((orderId) => ({ orderId })),
        result,
        [],
      );
    };
    deliver(['a'])();
    expect(deliver([])).toThrow(/journal: .* is not in tick 1/);
    expect(deliver(['a', 'a'])).toThrow(/journal: .* was not waiting/);
  });

  it('a complaint in the log, a wrong answer and a failed verify', () => {
    expect(() => checkLog({ complaints: ['A request failed'], workerFaults: 0 })).toThrow(/logged/);
    expect(() => checkLog({ complaints: [], workerFaults: 1 })).toThrow(/rebuilt 0 times/);
    const result = { tick: 3, verdicts: [{ status: 'accepted', creatures: [7] }] };
    expect(() => checkAnswer({}, { tick: 3, creatures: [8] }, result)).toThrow(/was answered/);
    expect(() => checkAnswer({}, { code: 'bad-request' }, { tick: 3, verdicts: [] })).toThrow(/was answered/);
    expect(() => checkVerified({ ok: false, faults: [] }, 'a')).toThrow(/verify fails/);
    expect(() => checkVerified({ ok: true, hash: 'b' }, 'a')).toThrow(/verify ends/);
  });
});
