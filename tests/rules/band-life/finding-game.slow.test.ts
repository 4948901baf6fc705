import { expect, it, onTestFinished, vi } from 'vitest';
import { loadBlueprint } from '../../../services/scenario/load.ts';
import { WorldPool } from '../../../workers/pool/pool.ts';
import { FOOT, Random } from '../../../workers/sim/index.ts';
import { seconds } from '../../support/scene.ts';

const GAME = ['hippidion', 'bison', 'mammoth'];
const BANDS = 20;

/** The default world's land, rules, density and mix on fewer squares, with bands at uniformly random points of firm ground. */
async function scatterBands(side, count) {
  vi.stubEnv('STEPPE_COMPILE', 'always');
  const wildlife = Math.round((100_000 * side * side) / 64);
  const pool = await WorldPool.create(await loadBlueprint('steppe', { squares: [side, side], wildlife }), 1);
  onTestFinished(() => pool.close());
  const random = new Random(21);
  const size = pool.world.terrain.width / FOOT;
  const point = () => [random.below(size), random.below(size)];
  const bands = [];
  while (bands.length < count) {
    const band = pool.world.totals.bands[0];
    const inputs = [
      { type: 'band', name: `band-${band}`, at: point() },
      { type: 'join', band },
    ];
    if ((await pool.advance({ ticks: 1, inputs })).verdicts[0].status === 'accepted') bands.push(band);
  }
  return { pool, bands, point };
}

/** An idle band follows the nearest tracks of game, or without any runs for a random point. It goes by what a player is sent. */
async function ordersFor({ pool, point }, band, readsSigns) {
  const { signs, creatures, demand } = await pool.read('reportBand', { band, fog: band });
  if (demand) return [{ type: 'order', band, do: 'act', activity: 'give' }];
  const task = creatures.find(({ inParty }) => inParty)?.orders.find(({ status }) => status !== 'done');
  const sign = readsSigns && signs.find(({ species }) => GAME.includes(species));
  if (sign && !task?.sign) return [{ type: 'order', band, do: 'act', activity: 'track', sign: sign.id }];
  return task ? [] : [{ type: 'order', band, do: 'goto', at: point() }];
}

/** In seconds, for each band. Infinity if it saw none in 3 minutes. */
async function timesToGame(readsSigns) {
  const scene = await scatterBands(Number(process.env.SQUARES_A_SIDE ?? 2), BANDS);
  const times = new Map();
  for (let time = 0; time <= 180; time += 3) {
    const inputs = [];
    for (const band of scene.bands.filter((band) => !times.has(band))) {
      const { census } = await scene.pool.read('takeCensus', band);
      if (GAME.some((species) => species in census)) times.set(band, time);
      else inputs.push(...(await ordersFor(scene, band, readsSigns)));
    }
    await scene.pool.advance({ ticks: seconds(3), inputs });
  }
  return scene.bands.map((band) => times.get(band) ?? Infinity).sort((a, b) => a - b);
}

it('a bot that follows signs sees game within 3 minutes as a median, and without signs does not', async () => {
  const [reading, blind] = [await timesToGame(true), await timesToGame(false)];
  console.log(`Seconds to game with signs: ${reading}\nand without: ${blind}`);
  expect([reading[BANDS / 2] <= 180, blind[BANDS / 2 - 1] <= 180]).toEqual([true, false]);
}, 900_000);

it('half an hour out of camp brings each band at least two encounters', async () => {
  const scene = await scatterBands(1, 6);
  const met = new Map(scene.bands.map((band) => [`band-${band}`, []]));
  for (let time = 0; time < 1800; time += 15) {
    const inputs = (await Promise.all(scene.bands.map((band) => ordersFor(scene, band, true)))).flat();
    const { events } = await scene.pool.advance({ ticks: seconds(15), inputs, events: 'all' });
    for (const { kind, band, encounter } of events) if (kind === 'encounter') met.get(band).push(encounter);
  }
  console.log(met);
  expect(Math.min(...Array.from(met.values(), ({ length }) => length))).toBeGreaterThanOrEqual(2);
}, 900_000);
