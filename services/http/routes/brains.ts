import type { FastifyInstance } from 'fastify';
import type { BrainList, BrainSummary } from '../../../proto/brains.ts';
import { BRAINS, type Brain, type BrainLine, type BrainPlan, type World } from '../../../workers/sim/index.ts';
import type { ServedWorld } from '../../host/served-world.ts';
import { readBrain, surroundingsOf } from '../../scenario/brains/read.ts';
import { BRAIN, BRAIN_NAME } from '../../scenario/brains/schema.ts';
import { SHIPPED_AS_DATA } from '../../scenario/brains/shipped-as-data.ts';
import { textOfBrain } from '../../scenario/brains/text.ts';
import { describeVocabulary } from '../../scenario/brains/vocabulary.ts';
import { checkShape } from '../../scenario/input/check-shape.ts';
import { Place, parseSource } from '../../scenario/input/source.ts';
import { fogFor } from '../access.ts';
import { BODY, described } from '../openapi.ts';
import { applyChange } from './admin-world.ts';

/** Fastify reads `text/plain` by itself. The last is what curl calls a file unless it is told. */
const TEXT_TYPES = ['application/yaml', 'text/yaml', 'application/x-yaml', 'application/x-www-form-urlencoded'];

function wordsOf(lines: readonly Pick<BrainLine, 'rule' | 'says' | 'lines'>[]): BrainSummary['lines'] {
  return lines.flatMap(({ rule, says, lines: inner = [] }) => [{ rule, says }, ...wordsOf(inner)]);
}

function describeShipped({ name, lines }: Brain): BrainSummary {
  const asData = SHIPPED_AS_DATA[name];
  return { name, shipped: true, lines: wordsOf(lines), ...(asData && { ...asData, text: textOfBrain(asData) }) };
}

/** A brain's points would tell a player where creatures are to be found. */
function describeOwn({ name, like, lines, written: { rules, text } }: BrainPlan, isFogged = false): BrainSummary {
  const source = !isFogged && { rules, text: text ?? textOfBrain({ like, rules }) };
  return { name, shipped: false, lines: wordsOf(lines), like, ...source };
}

export function listBrains(app: FastifyInstance, served: ServedWorld): void {
  const shipped = BRAINS.map(describeShipped);
  app.get(
    '/brains',
    described('Every brain, and the words that one is written in'),
    async (request): Promise<BrainList> => {
      const { world } = served.instance.pool;
      const isFogged = fogFor(request, world) !== null;
      const own = world.brainPlans.map((plan) => describeOwn(plan, isFogged));
      return { brains: [...shipped, ...own], ...describeVocabulary() };
    },
  );
}

/** `body` is parsed JSON, or YAML as text. */
export function readPostedBrain(world: World, name: string, body: unknown): BrainPlan {
  checkShape(BRAIN_NAME, { value: name, place: new Place('name') });
  const text = typeof body === 'string' ? body : undefined;
  const source = text === undefined ? { value: body ?? {}, place: BODY } : parseSource('body', text);
  return readBrain(name, checkShape(BRAIN, source), source.place, surroundingsOf(world), text);
}

/** Adds a brain to a running world, or replaces one. It needs a scope of its own, since it reads text. */
export async function adminBrains(app: FastifyInstance, served: ServedWorld): Promise<void> {
  app.addContentTypeParser(TEXT_TYPES, { parseAs: 'string' }, (_request, text, done) => done(null, text));
  const route = described('Add a brain, or replace one. The body may also be YAML', { body: BRAIN });
  app.post<{ Params: { name: string } }>('/brains/:name', route, async ({ params, body }) => {
    const plan = await served.runJob(async ({ pool }) => readPostedBrain(pool.world, params.name, body));
    const { tick } = await applyChange(served, { type: 'brain', plan });
    return { tick, brain: describeOwn(plan) };
  });
}
