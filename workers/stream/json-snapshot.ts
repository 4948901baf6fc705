import type { JsonSnapshot, Rect, SnapshotCreature } from '../../proto/messages.ts';
import { reportOf } from '../queries/inspect.ts';
import { type Creature, FOOT, idOrNull, Kind, POINT, type World } from '../sim/index.ts';
import { inUnits, isInside, sortById } from './area.ts';
import { threatShown, velocityEast, velocitySouth } from './details.ts';
import { type Fog, isConfided, visibleTo } from './fog.ts';

const toHundredths = (value: number) => Math.round(value * 100) / 100;

const inFeet = (speed: number) => Math.round((speed * 1000) / FOOT) / 1000;

function describe(world: World, me: Creature, fog: Fog, visible: Set<Creature> | null): SnapshotCreature {
  const report = reportOf(world, me);
  return {
    id: report.id,
    name: report.name ?? undefined,
    species: report.species,
    role: report.role,
    band: report.band,
    x: toHundredths(report.x),
    y: toHundredths(report.y),
    z: toHundredths(report.z),
    lift: toHundredths(world.creatures.lift[me] / FOOT),
    heading: report.heading,
    action: report.action,
    alive: report.alive,
    health: Math.ceil(report.health * 10_000) / 10_000,
    velocity: [inFeet(velocityEast(world, me)), inFeet(velocitySouth(world, me))],
    meat: report.alive ? undefined : Math.max(0, world.creatures.meat[me]) / POINT,
    ...(isConfided(world, me, fog) && {
      sneak: report.sneak,
      fatigue: report.fatigue,
      threat: idOrNull(world, threatShown(world, me, visible)),
    }),
  };
}

function rowsShown(world: World, rect: Rect | null, visible: Set<Creature> | null): Iterable<Creature> {
  const { x, z } = world.creatures;
  if (rect === null) return [];
  if (visible === null) return world.directory.within(inUnits(rect), Kind.Any);
  return [...visible].filter((me) => isInside(rect, x[me] / FOOT, z[me] / FOOT));
}

/** As UTF-8, so that the main thread only passes it on. */
export function encodeJsonSnapshot(world: World, { rect, fog }: { rect: Rect | null; fog: Fog }): Uint8Array {
  const visible = fog === null ? null : visibleTo(world, fog);
  const creatures = sortById(world, rowsShown(world, rect, visible)).map((me) => describe(world, me, fog, visible));
  const snapshot: JsonSnapshot = { type: 'snapshot', tick: world.tick, creatures };
  return new TextEncoder().encode(JSON.stringify(snapshot));
}
