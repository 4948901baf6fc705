import { describe, expect, it } from 'vitest';
import { unbalancedSpecies } from '../../workers/queries/audit.ts';
import { findInRect, foundRows } from '../../workers/sim/engine/space/nearby.ts';
import { MAX_ADDED_WALLS } from '../../workers/sim/engine/terrain/wall-edits.ts';
import { FOOT, MAX_NAMES, propsIn, Random } from '../../workers/sim/index.ts';
import { admitEdit } from '../../workers/sim/rules/edits/admit-edit.ts';
import { checkHerds, checkReferences } from '../simulator/checks/tables.ts';
import { inputOf } from '../simulator/requests.ts';
import { expectNobodyLostOrDoubled } from '../support/invariants.ts';
import { Scene, seconds } from '../support/scene.ts';

const send = (scene, method, path, body?) => scene.step(1, [inputOf({ method, path, body }, scene.world)]).verdicts[0];
const addWall = (scene, rect, height = 12) => send(scene, 'POST', 'walls', { rect, height }).wall;
const removeWall = (scene, id) => send(scene, 'DELETE', `walls/${id}`);
const edit = (scene, name, fields) => send(scene, 'PATCH', `creatures/${name}`, fields);
const remove = (scene, name) => send(scene, 'DELETE', `creatures/${name}`);
const spawn = (scene, entry) => send(scene, 'POST', 'spawn', entry);
const liftOf = (scene, name) => scene.world.creatures.lift[scene.row(name)] / FOOT;

const member = (name, at) => ({ name, species: 'human', role: 'member', band: 'red', at });
const bison = (name, at, more = {}) => ({ name, species: 'bison', at, ...more });

function expectSound({ world }) {
  expectNobodyLostOrDoubled(world);
  checkReferences(world);
  checkHerds(world);
  expect(unbalancedSpecies(world)).toEqual([]);
}

describe('a wall', () => {
  it('that goes up across a route has it planned again at once, and again when it comes down', async () => {
    const scene = await Scene.of({ creatures: [member('ana', [1000, 1000])] });
    scene.order({ do: 'goto', at: [1800, 1000] });
    scene.run(30);
    const id = addWall(scene, [1500, 500, 1504, 1300]);
    expect(scene.run(30).get('ana').z).toBeGreaterThan(1003);
    removeWall(scene, id);
    const { z } = scene.run(5).get('ana');
    expect(scene.run(30).get('ana').z).toBeLessThan(z);
    addWall(scene, [1500, 500, 1504, 1300]);
    scene.runUntil(() => scene.statuses('ana').includes('done'), seconds(150));
    expect(scene.get('ana').x).toBeCloseTo(1800, -1);
    expect(Math.max(...scene.trace('ana').map((line) => line.z))).toBeGreaterThan(1300);
  });

  it("of the scenario's opens and shuts a pen, twice over", async () => {
    const gate = [1040, 960, 1042, 1040];
    const walls = [gate, [958, 960, 960, 1040], [958, 958, 1042, 960], [958, 1040, 1042, 1042]].map((rect) => ({
      rect,
    }));
    const scene = await Scene.of({ walls, creatures: [member('ana', [1000, 1000])] });
    const endOf = (at) => {
      scene.order({ do: 'goto', at });
      scene.runUntil(() => ['done', 'failed'].includes(scene.statuses('ana').at(-1)), seconds(60));
      return scene.eventsOf('order', 'ana').at(-1).code;
    };
    let id = 1;
    for (const at of [
      [1100, 1000],
      [1000, 1000],
    ]) {
      expect(endOf(at)).toBe('unreachable');
      removeWall(scene, id);
      expect(removeWall(scene, id).code).toBe('unknown-wall');
      expect(endOf(at)).toBe('arrived');
      id = addWall(scene, gate);
    }
    expect(id).toBe(6);
  });

  it('hides what is behind it from one who was watching, until it comes down', async () => {
    const creatures = [bison('bull', [1000, 1000]), { species: 'smilodon', at: [1200, 1000], still: true }];
    const scene = (await Scene.of({ creatures })).run(20);
    expect(scene.get('bull').target).not.toBeNull();
    const id = addWall(scene, [1100, 700, 1102, 1300]);
    expect(scene.get('bull').target).toBeNull();
    removeWall(scene, id);
    expect(scene.run(16).get('bull').target).not.toBeNull();
  });

  it('leaves nobody inside, alive or dead, and lifts one that has no way out', async () => {
    const creatures = [
      bison('herd', [1000, 1000], { count: 12, spread: 25 }),
      bison('dead', [1001, 1001], { dead: true }),
      { name: 'bird', species: 'crane', at: [1002, 1000], altitude: 5 },
      member('ana', [2000, 2000]),
    ];
    const walls = [
      [1900, 1900, 2100, 1997],
      [1900, 2003, 2100, 2100],
      [1900, 1997, 1997, 2003],
      [2003, 1997, 2100, 2003],
    ];
    const scene = await Scene.of({ creatures, walls: walls.map((rect) => ({ rect })) });
    addWall(scene, [985, 900, 1015, 1100]);
    for (const { x } of [...scene.group('herd'), scene.get('dead')]) expect(Math.abs(x - 1000)).toBeGreaterThan(17.9);
    expect(liftOf(scene, 'bird')).toBeGreaterThanOrEqual(12);
    addWall(scene, [1997, 1997, 2003, 2003], 9);
    expect(liftOf(scene, 'ana')).toBe(9);
    expectSound(scene);
  });

  it('drops those who stood on it, though it was the last in the world', async () => {
    const scene = await Scene.of({});
    const id = addWall(scene, [990, 990, 1010, 1010], 30);
    spawn(scene, bison('bull', [995, 995], { still: true }));
    spawn(scene, bison('dead', [1005, 1005], { dead: true }));
    spawn(scene, { name: 'bird', species: 'crane', at: [1000, 1000], still: true });
    const lifts = () => ['bull', 'dead', 'bird'].map((name) => liftOf(scene, name));
    expect(lifts()).toEqual([30, 30, 30]);
    removeWall(scene, id);
    scene.run(8);
    expect(lifts()[0]).toBeGreaterThan(10);
    expect(lifts()[0]).toBeLessThan(30);
    scene.run(30);
    expect(lifts()).toEqual([0, 0, 0]);
  });

  it('leaves the trees as they are, coming or going', async () => {
    const rect = [1000, 1000, 1400, 1400];
    const scene = await Scene.of({ cover: [{ kind: 'woods', rect }], walls: [{ rect: [1100, 1000, 1104, 1400] }] });
    const trees = () => propsIn(scene.world.terrain, { x0: 0, z0: 0, x1: 1500 * FOOT, z1: 1500 * FOOT });
    const before = trees();
    addWall(scene, [1200, 1000, 1300, 1400]);
    removeWall(scene, 1);
    expect([before.length > 30, trees()]).toEqual([true, before]);
  });

  it('is found by just the searches that touch it, up to the limit', async () => {
    const scene = await Scene.of({ walls: [{ rect: [0, 0, 9000, 9000] }, { rect: [500, 500, 600, 600] }] });
    const random = new Random(1);
    const drawRect = () => {
      const [x0, z0] = [random.below(26_000 * FOOT), random.below(26_000 * FOOT)];
      const side = () => 1 + random.below([50, 600, 20_000][random.below(3)] * FOOT);
      return { x0, z0, x1: x0 + side(), z1: z0 + side() };
    };
    const inputs = Array.from({ length: MAX_ADDED_WALLS + 1 }, () => ({
      type: 'add-wall',
      wall: { ...drawRect(), height: 9 },
    }));
    expect(scene.step(1, inputs).verdicts.slice(-2)).toMatchObject([
      { wall: MAX_ADDED_WALLS + 2 },
      { code: 'too-many-walls' },
    ]);
    for (const id of [1, 3, 700, MAX_ADDED_WALLS + 2]) removeWall(scene, id);
    const { walls } = scene.world.terrain;
    for (let count = 0; count < 100; count++) {
      const area = drawRect();
      const found = walls.listFound(walls.find(area.x0, area.z0, area.x1, area.z1));
      expect(found.map(({ id }) => id).sort((a, b) => a - b)).toEqual(walls.listIn(area).map(({ id }) => id));
    }
  });
});

describe('a creature', () => {
  it('is moved, turned, hurt and renamed, and is found only where it now is', async () => {
    const scene = (await Scene.of({ creatures: [bison('bull', [1000, 1000])] })).run(40);
    edit(scene, 'bull', { at: [20_000, 9000], heading: 90, health: 0.25, name: 'ox' });
    expect(scene.get('ox')).toMatchObject({ id: 1, name: 'ox', x: 20_000, z: 9000, heading: 90, health: 0.25 });
    expect(scene.get('bull')).toBeNull();
    expect(findInRect(scene.world, 19_990 * FOOT, 8990 * FOOT, 20_010 * FOOT, 9010 * FOOT, -1)).toBe(1);
    expect(foundRows(scene.world)[0]).toBe(scene.row('ox'));
    expectSound(scene);
  });

  it('that is put on top of another parts from it', async () => {
    const scene = (
      await Scene.of({ creatures: [bison('a', [1000, 1000], { still: true }), member('b', [2000, 2000])] })
    ).run(60);
    edit(scene, 'a', { at: [2000, 2000] });
    const { x, z } = scene.run(15).get('b');
    expect(Math.hypot(x - 2000, z - 2000)).toBeGreaterThan(3.9);
  });

  it('changes sides, and its allies go with the new lead', async () => {
    const pet = { name: 'pet', species: 'dire-wolf', role: 'pet', owner: 'ana', at: [1005, 1000] };
    const scene = await Scene.of({ creatures: [member('ana', [1000, 1000]), member('bo', [1010, 1000]), pet] });
    edit(scene, 'ana', { role: 'hostile' });
    expect([scene.get('ana').band, scene.get('pet').band]).toEqual([null, 'red']);
    expect(scene.world.creatures.owner[scene.row('pet')]).toBe(scene.row('bo'));
    expect(edit(scene, 'ana', { role: 'member' }).message).toContain('needs a band');
    expect(edit(scene, 'ana', { role: 'companion', owner: 'pet' }).code).toBe('bad-role');
    expect(edit(scene, 'pet', { role: 'thief' }).message).toContain('cannot be thief');
    edit(scene, 'ana', { role: 'member', band: 'red' });
    expect(scene.get('ana')).toMatchObject({ role: 'member', band: 'red' });
    expectSound(scene);
  });

  it('that is removed in the middle of a hunt is forgotten, counted, and ends the orders about it', async () => {
    const wolves = { name: 'wolf', species: 'dire-wolf', count: 4, hungry: true, at: [1100, 1000] };
    const horse = { name: 'horse', species: 'hippidion', at: [1130, 1000], still: true };
    const scene = await Scene.of({ creatures: [member('ana', [1380, 1000]), wolves, horse] });
    scene.order({ do: 'attack', target: 'horse' });
    scene.runUntil(() => scene.eventsOf('hit', 'horse').length > 0, seconds(20));
    expect(remove(scene, 'horse').status).toBe('accepted');
    expectSound(scene);
    expect(scene.eventsOf('order', 'ana').at(-1)).toMatchObject({ status: 'failed', code: 'target-gone' });
    expect([scene.get('horse'), scene.world.totals.carcasses[0], remove(scene, 'horse').code]).toEqual([
      null,
      0,
      'unknown-creature',
    ]);
    for (const name of ['wolf-1', 'ana']) remove(scene, name);
    expect(scene.eventsOf('band').at(-1).status).toBe('wiped-out');
    expectSound(scene.run(30));
  });
});

describe('a name', () => {
  it('takes orders, and is free again once its bearer has gone', async () => {
    const scene = await Scene.of({ creatures: [member('ana', [1000, 1000])] });
    const { creatures } = spawn(scene, { ...member('scout', [1010, 1000]), count: 2 });
    expect(scene.order({ do: 'stealth', to: ['scout-2'] }).creatures).toEqual([creatures[1]]);
    expect([spawn(scene, bison('ana', [5, 5])).code, edit(scene, 'ana', { name: 'scout-1' }).code]).toEqual([
      'name-taken',
      'name-taken',
    ]);
    remove(scene, 'ana');
    expect(spawn(scene, bison('ana', [5, 5])).creatures).toEqual([scene.get('ana').id]);
  });

  it("is given by a zone's trigger, unless another bears it", async () => {
    const trigger = (name, at) => ({
      name,
      rect: [900, 900, 1100, 1100],
      onEnter: { once: true, spawn: [bison('warden', at)] },
    });
    const zones = [trigger('shrine', [3000, 3000]), trigger('altar', [5000, 5000])];
    const scene = (await Scene.of({ zones, creatures: [member('ana', [1000, 1000])] })).run(1);
    expect(scene.get('warden').x).toBeCloseTo(3000, 0);
    expect(scene.eventsOf('trigger-failed')).toMatchObject([
      { zone: 'altar', message: expect.stringContaining('is named') },
    ]);
  });

  it('is refused at the limit, until another is no longer needed', async () => {
    const scene = await Scene.of({ ecology: { capacity: 20_000 } });
    const input = inputOf(
      { path: 'spawn', body: bison('x', [9000, 9000], { count: MAX_NAMES, dead: true }) },
      scene.world,
    );
    const admit = (edit) => admitEdit(scene.world, edit);
    const another = inputOf({ path: 'spawn', body: bison('y', [5, 5]) }, scene.world);
    expect([admit(input).status, admit(another).code]).toEqual(['accepted', 'too-many-names']);
    admit({ type: 'remove', creature: 'x-7' });
    expect(admit(another).creatures).toEqual([scene.get('y').id]);
  });
});

describe('settings', () => {
  it('take effect at once, and add to earlier changes', async () => {
    const scene = (
      await Scene.of({ creatures: [bison('bull', [1000, 1000]), { ...member('ana', [1200, 1000]), still: true }] })
    ).run(20);
    expect(scene.get('bull').target).not.toBeNull();
    send(scene, 'POST', 'settings', { sightRange: '30m' });
    expect(scene.get('bull').target).toBeNull();
    send(scene, 'POST', 'settings', { bands: { respawn: 2 } });
    expect(scene.run(20).get('bull').target).toBeNull();
    remove(scene, 'ana');
    expect(scene.run(31).eventsOf('band').at(-1).status).toBe('started-again');
  });
});
