import type { CreatureReport, Finding, Line, Why } from '../../proto/answers.ts';
import {
  ACTION_NAMES,
  areaAround,
  brainOfCreature,
  type ColumnArray,
  type Creature,
  designatedBy,
  detectorsOf,
  Flag,
  FOOT,
  haloOf,
  hasFlag,
  hasTask,
  IN_MIND,
  idOrNull,
  isFighting,
  Life,
  type Measure,
  NOBODY,
  NONE,
  ORDERS,
  POINT,
  type Recorder,
  type Rule,
  recording,
  rowOf,
  Sneak,
  speciesOf,
  TICKS_PER_SECOND,
  think,
  type World,
} from '../sim/index.ts';
import { routeAhead } from '../stream/route-ahead.ts';
import { reportOf } from './inspect.ts';
import { ladderOf } from './ladder.ts';

const UNITS: Record<Measure, { unit?: string; size: number }> = {
  length: { unit: 'ft', size: FOOT },
  time: { unit: 's', size: TICKS_PER_SECOND },
  points: { unit: 'hit points', size: POINT },
  count: { size: 1 },
};

const FLAG_NAMES: [Flag, string][] = [
  [Flag.Resting, 'resting'],
  [Flag.Hunting, 'hunting'],
  [Flag.Recovering, 'recovering'],
  [Flag.Avoiding, 'avoiding'],
  [Flag.UnderFire, 'under-fire'],
  [Flag.Leaving, 'leaving'],
  [Flag.Winded, 'winded'],
  [Flag.Tired, 'tired'],
];

class Notes implements Recorder {
  readonly lines: Line[] = [];
  private findings: Finding[] = [];
  private readonly world: World;

  constructor(world: World) {
    this.world = world;
  }

  compared(what: string, measure: Measure, value: number, limit: number): void {
    const { unit, size } = UNITS[measure];
    const [shown, against] = [value, limit].map((figure) => Math.round((100 * figure) / size) / 100);
    this.findings.push({ what, value: shown, limit: against, ...(unit && { unit }) });
  }

  found(what: string, other: Creature): void {
    this.findings.push({ what, value: idOrNull(this.world, other) });
  }

  noted(what: string, value: boolean): void {
    this.findings.push({ what, value });
  }

  line(rule: Rule, holds: boolean): void {
    this.lines.push({ rule: this.world.rulebook.names.rule[rule], holds, findings: this.findings });
    this.findings = [];
  }

  /** A ladder's last line has no condition. What was found after a line had won chose between its actions. */
  close(rule: Rule): void {
    const last = this.lines.at(-1);
    if (!last?.holds || last.rule !== this.world.rulebook.names.rule[rule]) this.line(rule, true);
    else last.findings.push(...this.findings.filter(({ what }) => !last.findings.some((known) => known.what === what)));
  }
}

/** Returns a function that puts the row back as it is now. */
function keepRow(table: Record<string, ColumnArray>, row: number): () => void {
  const columns = row === NONE ? [] : Object.values(table);
  const values = columns.map((column) => column[row]);
  return () => {
    for (const [index, column] of columns.entries()) column[row] = values[index];
  };
}

function flagsOf(world: World, me: Creature): string[] {
  const { flags, grazePhase, herd, action } = world.creatures;
  return [
    ...FLAG_NAMES.filter(([flag]) => hasFlag(world, me, flag)).map(([, name]) => name),
    ...((flags[me] & Flag.Diving) !== 0 && isFighting(action[me]) ? ['diving'] : []),
    ...(hasTask(world, me) ? [`order: ${ORDERS[world.orders.task[world.creatures.orders[me]]].name}`] : []),
    ...(designatedBy(world, me) === NOBODY ? [] : [`designated target: ${idOrNull(world, designatedBy(world, me))}`]),
    ...(herd[me] === NONE ? [] : [`graze phase: ${ACTION_NAMES[grazePhase[me]]}`]),
  ];
}

/**
 * Runs the creature's ladder again with a recorder on. Deciding is the last thing in a tick, so it sees what it saw
 * then. It writes only the creature's own rows, which are put back: nothing else may use the world meanwhile.
 */
export function whyOf(world: World, me: Creature): Why {
  const { creatures } = world;
  world.shards?.loadAreas([areaAround(creatures.x[me], creatures.z[me], haloOf(world.settings, speciesOf(world)))]);
  world.shards?.loadRows(IN_MIND.map((name) => creatures[name][me]));
  const notes = new Notes(world);
  const putBack = [
    keepRow(creatures, me),
    keepRow(world.orders, creatures.orders[me]),
    keepRow(world.routes, creatures.route[me]),
  ];
  if (creatures.life[me] === Life.Alive) recording(notes, () => think(world, me));
  notes.close(creatures.rule[me]);
  const [rule, action] = [world.rulebook.names.rule[creatures.rule[me]], ACTION_NAMES[creatures.action[me]]];
  for (const undo of putBack) undo();
  const brain = brainOfCreature(world, me);
  return {
    rule,
    action,
    brain: brain.name,
    lines: notes.lines,
    ladder: ladderOf(brain, notes.lines),
    flags: flagsOf(world, me),
    target: idOrNull(world, creatures.target[me]),
    threat: idOrNull(world, creatures.threat[me]),
    quarry: idOrNull(world, creatures.quarry[me]),
    route: routeAhead(world, me),
    ...(creatures.sneak[me] !== Sneak.Off && {
      detectedBy: detectorsOf(world, me).map((other) => creatures.id[other]),
    }),
  };
}

/** The creature with that id or name and why it acts, or null if there is none. */
export function explainCreature(world: World, address: number | string): (CreatureReport & { why: Why }) | null {
  const me = rowOf(world, address);
  return me === NOBODY ? null : { ...reportOf(world, me), why: whyOf(world, me) };
}
