import { describe, expect, it } from 'vitest';
import { explainCreature } from '../../../workers/queries/explain.ts';
import { idsSeenBy } from '../../../workers/stream/fog.ts';
import { bandScene, from, person, times } from '../../support/band-life.ts';
import { apart } from '../../support/scene.ts';

const still = (species, at, more = {}) => ({ species, at, still: true, ...more });
const gistOf = (scene) => scene.band().signs.map(({ id: _, ...sign }) => sign);
const sees = (scene, name) => idsSeenBy(scene.world, 0).has(scene.get(name).id);

describe('signs', () => {
  it('give a kind, a bearing and a rough distance, nearest first, each within its range', async () => {
    const scene = await bandScene({
      creatures: [
        still('bison', from(1230)),
        still('dire-wolf', from(0, 5100)),
        still('mammoth', from(-5400)),
        { species: 'hippidion', dead: true, at: from(-2000, -2000) },
        { species: 'hippidion', dead: true, at: from(4000, 4000) },
        person('neutral', from(0, -10_300), { home: from(0, -10_300), count: 3 }),
        person('neutral', from(-10_800), { home: from(-10_800), count: 3 }),
        still('crane', from(800)),
        still('hippidion', from(0, 250)),
      ],
    });
    expect(gistOf(scene)).toEqual([
      { kind: 'tracks', species: 'bison', bearing: 90, distance: 1200 },
      { kind: 'birds', bearing: 315, distance: 3000 },
      { kind: 'tracks', species: 'dire-wolf', bearing: 180, distance: 5000 },
      { kind: 'smoke', bearing: 0, distance: 10_500 },
    ]);
    const ids = scene.band().signs.map(({ id }) => id);
    expect(
      scene
        .wait(10)
        .band()
        .signs.map(({ id }) => id),
    ).toEqual(ids);
  });

  it.each([
    [false, {}, 0],
    [true, {}, 1],
    [true, { sneak: true }, 0],
  ])('with pvp %s, a rival %j leaves %i', async (pvp, more, count) => {
    const scene = await bandScene({
      bands: { pvp },
      creatures: [person('member', from(900), { band: 'blue', ...more })],
    });
    expect(gistOf(scene)).toEqual(times(count, { kind: 'tracks', species: 'human', bearing: 90, distance: 900 }));
  });

  it('are there at once for a band made in a running world, and are its own', async () => {
    const scene = await bandScene({ creatures: [still('bison', from(9000))] });
    scene.step(1, [{ type: 'band', name: 'late', at: from(8000) }]);
    const { signs } = scene.band(1);
    expect(signs).toMatchObject([{ species: 'bison', distance: 1000 }]);
    expect(scene.act('track', { sign: signs[0].id })).toBe('unknown-sign');
    expect(scene.act('track')).toBe('no-sign');
  });
});

describe('tracking', () => {
  it('brings a whole party in sight of a moving herd, a carcass and a village in turn', async () => {
    const scene = await bandScene({
      size: 10,
      creatures: [
        { name: 'herd', species: 'bison', count: 8, at: from(1200) },
        { name: 'kill', species: 'mammoth', dead: true, at: from(1200, -1500) },
        person('neutral', from(0, -1500), { name: 'folk', home: from(0, -1500), count: 4 }),
      ],
    });
    const makers = {
      tracks: () => scene.group('herd').map(({ name }) => name),
      birds: () => ['kill'],
      smoke: () => scene.group('folk').map(({ name }) => name),
    };
    for (const [kind, namesOf] of Object.entries(makers)) {
      const { id } = scene.band().signs.find((sign) => sign.kind === kind);
      expect(namesOf().some((name) => sees(scene, name))).toBe(false);
      expect(scene.act('track', { sign: id })).toEqual(times(10, 'finished'));
      expect(namesOf().some((name) => sees(scene, name))).toBe(true);
      expect(scene.act('track', { sign: id })).toBe('unknown-sign');
    }
  });

  it('goes round water, and right up to what lies in cover, and never tells the way', async () => {
    const scene = await bandScene({
      cover: [
        { kind: 'water', rect: [...from(200, -300), ...from(400, 300)] },
        { kind: 'tall-grass', rect: [...from(600, -400), ...from(1400, 400)] },
      ],
      creatures: [still('bison', from(1000), { name: 'it' })],
    });
    const verdict = scene.order({ do: 'act', activity: 'track' });
    scene.wait(5);
    expect(scene.band().creatures[0].orders).toEqual([
      { order: verdict.order, do: 'act', activity: 'track', sign: 's1', status: 'active' },
    ]);
    expect(explainCreature(scene.world, 'red-1').why).toMatchObject({ action: 'track', route: [] });
    expect(scene.endingsOf(verdict)).toEqual(times(4, 'finished'));
    expect(Math.min(...scene.group('red').map((one) => apart(one, scene.get('it'))))).toBeLessThanOrEqual(50);
  });

  it('keeps the party together when one of it is spent', async () => {
    const spent = person('member', from(-20), { name: 'spent', band: 'red', fatigue: 1 });
    const scene = await bandScene({ creatures: [spent, still('bison', from(1200))] });
    expect(scene.act('track')).toEqual(times(5, 'finished'));
    expect(apart(scene.get('spent'), scene.get('red-1'))).toBeLessThan(130);
  });

  it('keeps to its sign when eight nearer ones turn up, and can wait for the signal', async () => {
    const crowd = Array.from({ length: 8 }, (_, place) => still('bison', from(5400 + 20 * place, 1000 + place)));
    const far = still('mammoth', from(0, -5000), { name: 'it' });
    const scene = await bandScene({ creatures: [far, ...crowd] });
    const verdict = scene.order({ do: 'act', activity: 'track', sign: 's1', onSignal: true });
    scene.order({ do: 'signal' });
    for (let id = 6; id < 14; id++) scene.moveTo(id, from(1000 + 20 * id, -1000));
    expect(
      scene
        .wait(15)
        .band()
        .signs.map(({ species }) => species),
    ).toEqual([...times(7, 'bison'), 'mammoth']);
    expect([scene.endingsOf(verdict), sees(scene, 'it')]).toEqual([times(4, 'finished'), true]);
  });

  it('fails when the maker is gone, cannot be reached, or is not at its place', async () => {
    const gone = await bandScene({ creatures: [still('bison', from(2000), { name: 'it' })] });
    const verdict = gone.order({ do: 'act', activity: 'track' });
    gone.step(1, [{ type: 'remove', creature: 'it' }]);
    expect(gone.endingsOf(verdict, 6)).toEqual(times(4, 'trail-lost'));

    const island = await bandScene({
      cover: [
        { kind: 'water', rect: [...from(100, -600), ...from(1300, 600)] },
        { kind: 'open', rect: [...from(650, -50), ...from(750, 50)] },
      ],
      creatures: [still('bison', from(700))],
    });
    expect(island.act('track')).toEqual(times(4, 'unreachable'));

    const empty = await bandScene({
      size: 1,
      creatures: [person('neutral', from(3000), { home: from(400), still: true })],
    });
    expect(empty.act('track')).toEqual(['trail-lost']);
  });
});
