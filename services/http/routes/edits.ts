import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { World } from '../../../workers/sim/index.ts';
import { type Edit, objectionToEdit, type Rejection } from '../../../workers/sim/index.ts';
import {
  CREATURE_FIELDS,
  NEW_ENCOUNTER,
  NEW_WALL,
  readCreatureEdit,
  readEncounterCall,
  readNewWall,
  readSettingsEdit,
  readWallRemoval,
  SETTING_FIELDS,
} from '../../edits/read-edits.ts';
import { readSpawn, SPAWN, spawnWarnings } from '../../edits/spawn.ts';
import type { ServedWorld } from '../../host/served-world.ts';
import { HttpError } from '../http-error.ts';
import { described, sourceOf } from '../openapi.ts';

type WithId = { Params: { id: string } };

/** Before the body has been checked. */
const ownerIn = ({ body }: FastifyRequest): unknown => Object(body).owner;

function statusOf(edit: Edit, { code }: Rejection): number {
  const isAboutPath = edit.type !== 'spawn' && (code === 'unknown-creature' || code === 'unknown-wall');
  return isAboutPath ? 404 : 400;
}

/** Spawns, encounters, and edits to creatures, walls and settings. */
export function editRoutes(app: FastifyInstance, served: ServedWorld): void {
  /** An edit that is sure to be refused is not entered, so it costs a world that stands still no tick. */
  const enter = async <Kind extends Edit>(read: (world: World) => Kind, addresses: unknown[] = []) => {
    const [edit, objection] = await served.runJob(async ({ pool }) => {
      const { world } = pool;
      await pool.load(addresses.filter((address) => typeof address === 'string' || typeof address === 'number'));
      const wanted = read(world);
      return [wanted, objectionToEdit(world, wanted)] as const;
    });
    const { verdict, tick } = objection ? { verdict: objection, tick: 0 } : await served.change(edit);
    if (verdict.status === 'accepted') return { edit, tick, creatures: verdict.creatures, wall: verdict.wall };
    const status = verdict === served.instance.runner.refusal ? 409 : statusOf(edit, verdict);
    throw new HttpError(status, verdict.code, verdict.message);
  };

  app.post('/spawn', described("Add an entry of a scenario's creatures", { body: SPAWN }), async (request) => {
    const { edit, tick, creatures } = await enter((world) => readSpawn(world, sourceOf(request)), [ownerIn(request)]);
    const warnings = await served.runJob(async ({ pool }) => {
      await pool.load(creatures);
      return spawnWarnings(pool.world, edit.group, creatures);
    });
    return { tick, creatures, warnings };
  });

  const editRoute = described('Move, turn, heal, hurt or name a creature, or change its role', {
    body: CREATURE_FIELDS,
  });
  app.patch<WithId>('/creatures/:id', editRoute, async (request) => {
    const { tick, creatures } = await enter(
      (world) => readCreatureEdit(world, request.params.id, sourceOf(request)),
      [request.params.id, ownerIn(request)],
    );
    return { tick, id: creatures[0] };
  });

  app.delete<WithId>('/creatures/:id', described('Take a creature or a carcass out of the world'), async (request) => {
    const { tick, creatures } = await enter(() => ({ type: 'remove', creature: request.params.id }));
    return { tick, id: creatures[0] };
  });

  app.post('/walls', described('Put up a wall', { body: NEW_WALL }), async (request) => {
    const { tick, wall } = await enter((world) => readNewWall(world, sourceOf(request)));
    return { tick, id: wall };
  });

  app.delete<WithId>('/walls/:id', described('Take down a wall'), async (request) => {
    const { tick, wall } = await enter(() => readWallRemoval(request.params.id));
    return { tick, id: wall };
  });

  const settingsRoute = described('Change settings, and the rules for bands', { body: SETTING_FIELDS });
  app.post('/settings', settingsRoute, async (request) => {
    const { tick } = await enter((world) => readSettingsEdit(world, sourceOf(request)));
    return { tick };
  });

  app.post('/encounters', described('Send a band an encounter now', { body: NEW_ENCOUNTER }), async (request) => {
    const { tick, creatures } = await enter((world) => readEncounterCall(world, sourceOf(request)));
    return { tick, creatures };
  });
}
