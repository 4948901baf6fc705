import type { FastifyInstance } from 'fastify';
import type { AccessRole } from '../../../proto/messages.ts';
import { FOOT, MAX_MEMBERS, namesOfBands } from '../../../workers/sim/index.ts';
import { linkTo } from '../../access/link.ts';
import { MAX_LIFETIME } from '../../access/tokens.ts';
import type { ServedWorld } from '../../host/served-world.ts';
import { DURATION, integerIn, keys, NAME, oneOf, optional, POINT } from '../../scenario/input/shapes.ts';
import { suggest } from '../../scenario/input/suggest.ts';
import { readPoint, secondsOf } from '../../scenario/quantities.ts';
import { HttpError } from '../http-error.ts';
import { BODY, bodyOf, described } from '../openapi.ts';
import { applyChange } from './admin-world.ts';

const NEW_BAND = keys('a band, such as {"name": "green", "near": "red"}', {
  name: NAME,
  ...optional({ members: integerIn(1, MAX_MEMBERS), near: NAME, at: POINT }),
});

const NEW_TOKEN = keys(
  'a token, such as {"role": "spectator"}',
  optional({ role: oneOf(['spectator', 'player', 'game']), band: NAME, expires: DURATION }),
);

/** Bands, and who may play or watch. */
export function adminBands(app: FastifyInstance, served: ServedWorld, linkBase: () => string): void {
  const { tokens } = served;
  const indexOfBand = (name: string) => {
    const bands = namesOfBands(served.instance.pool.world);
    if (bands.includes(name)) return bands.indexOf(name);
    throw new HttpError(404, 'unknown-band', `There is no band "${name}". ${suggest(name, bands)}`);
  };
  const invite = async (band: string | null, seconds?: number, role?: Exclude<AccessRole, 'admin'>) => {
    if (band !== null) indexOfBand(band);
    const issued = await tokens.issue(role ?? (band === null ? 'spectator' : 'player'), band, seconds);
    return { ...issued, url: linkTo(linkBase(), issued.token) };
  };

  app.get('/bands', described('Every band, and how it stands'), () => {
    const { pool, broadcast } = served.instance;
    const present = broadcast.bandsPresent;
    const reports = namesOfBands(pool.world).map(async (name, band) => {
      const { lead, party, meat, camping } = await pool.read('reportBand', { band, fog: null });
      return { name, lead, party, meat, camping, connected: present.has(band) };
    });
    return Promise.all(reports);
  });

  app.post('/bands', described('Make a band, and a link for its player', { body: NEW_BAND }), async (request) => {
    const { name, members, near, at } = bodyOf(request, NEW_BAND);
    if (at && near) BODY.fail('give "at" or "near", not both.');
    const point = at && readPoint(BODY.at('at'), at, served.instance.pool.world.terrain);
    const made = await applyChange(served, {
      type: 'band',
      name,
      members,
      near: near === undefined ? undefined : indexOfBand(near),
      at: point && [point[0] / FOOT, point[1] / FOOT],
    });
    return { ...(await invite(name)), ...made };
  });

  app.post<{ Params: { name: string } }>(
    '/bands/:name/link',
    described("A new link for a band's player"),
    async (request) => invite(request.params.name),
  );

  app.get('/tokens', described('Every token, without its secret'), async () => tokens.grants);

  app.post(
    '/tokens',
    described("A spectator's or a game's link, or with a band a player's", { body: NEW_TOKEN }),
    async (request) => {
      const { role, band, expires } = bodyOf(request, NEW_TOKEN);
      if (role && (role === 'player') !== (band !== undefined))
        BODY.fail('a player needs a "band", and no other role takes one.');
      const seconds = expires === undefined ? undefined : secondsOf(expires);
      if (seconds !== undefined && !(seconds > 0 && seconds <= MAX_LIFETIME))
        BODY.at('expires').fail('give a duration above 0 and up to 100 years, such as 30d.');
      return invite(band ?? null, seconds, role);
    },
  );

  app.delete<{ Params: { id: string } }>(
    '/tokens/:id',
    described('Revoke a token, and close its sockets'),
    async (request) => {
      const grant = tokens.grants.find(({ id }) => id === request.params.id);
      if (!grant) throw new HttpError(404, 'unknown-token', 'No token has that id. GET /api/admin/tokens lists them.');
      if (grant.id === 'admin') throw new HttpError(409, 'admin-token', 'To change the admin token, serve again.');
      await served.revoke(grant.id);
      return grant;
    },
  );
}
