import type { FastifyInstance } from 'fastify';
import Type from 'typebox';
import { MAX_ANNOUNCEMENT_LENGTH } from '../../../proto/chronicle.ts';
import type { AccessRole } from '../../../proto/messages.ts';
import { FOOT, faultInText, MAX_MEMBERS, namesOfBands } from '../../../workers/sim/index.ts';
import { linkTo } from '../../access/link.ts';
import { MAX_LIFETIME, USES } from '../../access/tokens.ts';
import { BAND_REMOVED } from '../../client-error.ts';
import type { ServedWorld } from '../../host/served-world.ts';
import { DURATION, integerIn, keys, NAME, oneOf, optional, POINT } from '../../scenario/input/shapes.ts';
import { readPoint, secondsOf } from '../../scenario/quantities.ts';
import { warningsAboutName } from '../../social/band-names.ts';
import { HttpError } from '../http-error.ts';
import { BODY, bodyOf, described } from '../openapi.ts';
import { applyChange } from './admin-world.ts';
import { indexOfBand } from './band-lookup.ts';

const NEW_BAND = keys('a band, such as {"name": "green", "near": "red"}', {
  name: NAME,
  ...optional({ members: integerIn(1, MAX_MEMBERS), near: NAME, at: POINT }),
});

const NEW_TOKEN = keys(
  'a token, such as {"role": "spectator"}',
  optional({
    role: oneOf(['spectator', 'player', 'game', 'join']),
    band: NAME,
    expires: DURATION,
    uses: integerIn(1, USES.most),
  }),
);

const ANNOUNCEMENT = keys('an announcement, such as {"text": "We stop at ten."}', {
  text: Type.String({ title: 'text' }),
});

/** Bands, and who may play or watch. */
export function adminBands(app: FastifyInstance, served: ServedWorld, linkBase: () => string): void {
  const { tokens } = served;
  const bandNames = () => namesOfBands(served.instance.pool.world);
  const invite = async (band: string | null, seconds?: number, role?: Exclude<AccessRole, 'admin'>, uses?: number) => {
    if (band !== null) indexOfBand(band, bandNames());
    const issued = await tokens.issue(role ?? (band === null ? 'spectator' : 'player'), band, seconds, uses);
    return { ...issued, url: linkTo(linkBase(), issued.token) };
  };

  app.get('/bands', described('Every band, and how it stands'), () => {
    const { pool, broadcast } = served.instance;
    const present = broadcast.bandsPresent;
    const bands = [...bandNames().entries()].filter(([, name]) => name !== '');
    const reports = bands.map(async ([band, name]) => {
      const { lead, party, meat, camping } = await pool.read('reportBand', { band, fog: null });
      return { name, lead, party, meat, camping, ...served.attendance.presenceOf(pool, band, present.has(band)) };
    });
    return Promise.all(reports);
  });

  app.post('/bands', described('Make a band, and a link for its player', { body: NEW_BAND }), async (request) => {
    const { name, members, near, at } = bodyOf(request, NEW_BAND);
    if (at && near) BODY.fail('give "at" or "near", not both.');
    const point = at && readPoint(BODY.at('at'), at, served.instance.pool.world.terrain);
    const warnings = warningsAboutName(name, bandNames());
    const made = await applyChange(served, {
      type: 'band',
      name,
      members,
      near: near === undefined ? undefined : indexOfBand(near, bandNames()),
      at: point && [point[0] / FOOT, point[1] / FOOT],
    });
    return { ...(await invite(name)), ...made, warnings };
  });

  app.delete<{ Params: { name: string } }>(
    '/bands/:name',
    described('Remove a band, its people and its tokens'),
    async ({ params: { name } }) => {
      const band = indexOfBand(name, bandNames());
      const { refusal } = served.instance.runner;
      if (refusal) throw new HttpError(409, refusal.code, refusal.message);
      // First, so that a crash cannot leave a token for a name that another may take.
      await served.revokeTokensOf(name, BAND_REMOVED);
      const removed = await applyChange(served, { type: 'remove-band', band });
      await served.releaseClientsOf(band);
      // Commands learn which bands there are from the journal's verdicts.
      await served.options.persistence?.journal.flush();
      return { name, ...removed };
    },
  );

  app.post(
    '/announce',
    described('Send a line of text to everyone who is connected', { body: ANNOUNCEMENT }),
    async (request) => {
      const { text } = bodyOf(request, ANNOUNCEMENT);
      const fault = faultInText(text, MAX_ANNOUNCEMENT_LENGTH);
      if (fault) throw new HttpError(400, 'bad-text', `An announcement ${fault}`);
      return served.runJob(async ({ pool: { world }, broadcast }) => {
        broadcast.announce({ type: 'announcement', tick: world.tick, text });
        return { tick: world.tick, clients: served.clients.size };
      });
    },
  );

  app.post<{ Params: { name: string } }>(
    '/bands/:name/link',
    described("A new link for a band's player"),
    async (request) => invite(request.params.name),
  );

  app.get('/tokens', described('Every token, without its secret'), async () => tokens.grants);

  app.post(
    '/tokens',
    described("A spectator's or a game's link, an open invitation, or with a band a player's link", {
      body: NEW_TOKEN,
    }),
    async (request) => {
      const { role, band, expires, uses } = bodyOf(request, NEW_TOKEN);
      if (uses !== undefined && role !== 'join')
        BODY.at('uses').fail('only an open invitation has uses. Add "role": "join".');
      if (role && (role === 'player') !== (band !== undefined))
        BODY.fail('a player needs a "band", and no other role takes one.');
      const seconds = expires === undefined ? undefined : secondsOf(expires);
      if (seconds !== undefined && !(seconds > 0 && seconds <= MAX_LIFETIME))
        BODY.at('expires').fail('give a duration above 0 and up to 100 years, such as 30d.');
      return invite(band ?? null, seconds, role, uses);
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
