import { expect, test } from 'vitest';
import { loadBlueprint } from '../../services/scenario/load.ts';
import { apart, Scene, seconds } from '../support/scene.ts';

/** Who has struck a blow, by the name of their entry. */
const strikers = (scene) => new Set(scene.eventsOf('hit').map(({ by }) => scene.world.nameById.get(by)?.split('-')[0]));

test.each(['ambush', 'fliers', 'people', 'resuming', 'ruins', 'trackers'])('%s says what to watch', async (name) => {
  expect((await loadBlueprint(name)).intro).toMatchObject({ says: expect.any(String), view: expect.any(Array) });
});

test('in people, the band meets the thief and then the raiders', async () => {
  const scene = (await Scene.shipped('people')).run(seconds(120));
  expect(scene.eventsOf('demanded')).toHaveLength(1);
  expect([...strikers(scene)]).toEqual(expect.arrayContaining(['raider', 'ana']));
});

test('in trackers, the chase lasts over half a minute', async () => {
  const scene = (await Scene.shipped('trackers')).run(seconds(30));
  expect(scene.get('ana')).toMatchObject({ alive: true, health: 1 });
  expect(scene.story('tracker-1')).toContain('track');
});

test('in fliers, all three kinds strike', async () => {
  const scene = (await Scene.shipped('fliers')).run(seconds(30));
  expect([...strikers(scene)]).toEqual(expect.arrayContaining(['sky', 'pair', 'swans']));
});

test("the viewer's guide, followed in ambush, ends in a kill", async () => {
  const scene = await Scene.shipped('ambush');
  const rangeOf = (horse) =>
    Math.min(...['ana', 'bo', 'cai', 'dee', 'eli', 'fen'].map((name) => apart(horse, scene.get(name))));
  const nearest = () => scene.group('herd').sort((a, b) => rangeOf(a) - rangeOf(b))[0];
  scene.order({ do: 'stealth' });
  scene.order({ do: 'goto', at: [5388, 5000] });
  while (rangeOf(nearest()) > 25 && scene.world.tick < seconds(400)) scene.run(15);
  scene.order({ do: 'stealth-attack', target: nearest().id });
  expect(scene.run(seconds(20)).eventsOf('death')[0]).toMatchObject({ species: 'hippidion' });
});
