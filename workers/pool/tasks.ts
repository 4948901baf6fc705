import { listCompiledFunctions } from '../compiler/compiled-phases.ts';
import { countActivity } from '../queries/activity.ts';
import { explainCreature } from '../queries/explain.ts';
import { reportLedger } from '../queries/ledger-report.ts';
import { SHARD_CREW_TASKS, SHARD_READ_TASKS } from '../shards/tasks.ts';
import { hashOfWorld } from '../sim/index.ts';
import { STREAM_TASKS } from '../stream/tasks.ts';
import { advance } from './advance.ts';
import { createWorld } from './create.ts';

import { copyColumns, restoreWorld } from './saved.ts';

/** Tasks that change the world. One worker leads, and the others help with its parallel phases. */
export const CREW_TASKS = { create: createWorld, restore: restoreWorld, advance, ...SHARD_CREW_TASKS };

/** Tasks that write to the world and put it back, and so need it to themselves. One worker does. */
export const LONE_TASKS = { explain: explainCreature };

/** Tasks that only read the world, between ticks. Each runs on one worker, and several can run at once. */
export const READ_TASKS = {
  hash: hashOfWorld,
  copyColumns,
  compiledFunctions: listCompiledFunctions,
  activity: countActivity,
  ledger: reportLedger,
  ...STREAM_TASKS,
  ...SHARD_READ_TASKS,
};
