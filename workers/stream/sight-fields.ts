import type { SightField } from '../../proto/answers.ts';
import {
  COVERS,
  type Creature,
  coverAt,
  eyeHeightOf,
  FOOT,
  groundAt,
  isLineClear,
  Life,
  NOBODY,
  roomToEdge,
  rowOf,
  speciesOf,
  toDegrees,
  traitsOfPlan,
  type World,
} from '../sim/index.ts';
import { type Fog, visibleTo } from './fog.ts';

/** Sight lines tested for one request, so that asking about many gives coarser fields and no longer a wait. */
const LINES_A_REQUEST = 7000;
const SECTORS_A_RING = 5;
const HALVINGS = 4;
const FALLBACK_EYE = 5 * FOOT;

export interface SightRequest {
  ids: number[];
  /** Only the arc in which it would detect a sneaker. */
  ahead: boolean;
  fog: Fog;
}

function eyeOfPerson(world: World): number {
  const person = speciesOf(world).findIndex((species) => traitsOfPlan(species).isPerson);
  return person < 0 ? FALLBACK_EYE : world.species.eye[person];
}

/** The simulation's own test, for a person who stands at a distance along a heading. */
function sightAlong(world: World, me: Creature, degrees: number, theirEye: number): (distance: number) => boolean {
  const { terrain, settings } = world;
  const [x, z, eye] = [world.creatures.x[me], world.creatures.z[me], eyeHeightOf(world, me)];
  const [east, south] = [Math.sin((degrees * Math.PI) / 180), -Math.cos((degrees * Math.PI) / 180)];
  return (distance) => {
    const atX = Math.round(x + east * distance);
    const atZ = Math.round(z + south * distance);
    if (roomToEdge(terrain, atX, atZ) < 0) return false;
    if (distance > settings.coverSightRange && COVERS[coverAt(terrain, atX, atZ)].conceals) return false;
    return isLineClear(terrain, x, eye, z, atX, groundAt(terrain, atX, atZ) + theirEye, atZ);
  };
}

function edgesOf(sees: (distance: number) => boolean, range: number, rings: number): number[] {
  const edges = [0];
  for (let ring = 1; ring <= rings; ring++) {
    let [near, far] = [(range * (ring - 1)) / rings, (range * ring) / rings];
    const wasSeen = edges.length % 2 === 1;
    if (sees(far) === wasSeen) continue;
    for (let halving = 0; halving < HALVINGS; halving++) {
      const middle = (near + far) / 2;
      if (sees(middle) === wasSeen) near = middle;
      else far = middle;
    }
    edges.push((near + far) / 2);
  }
  if (edges.length % 2 === 1) edges.push(range);
  return edges.map((edge) => Math.round(edge / FOOT));
}

function fieldOf(world: World, me: Creature, halfArc: number, rings: number): SightField {
  const { id, x, z, heading } = world.creatures;
  const count = rings * SECTORS_A_RING;
  // A whole circle starts at north, so that its edges hold still while the creature turns.
  const start = halfArc < 180 ? toDegrees(heading[me]) - halfArc : 0;
  const width = (2 * halfArc) / count;
  const theirEye = eyeOfPerson(world);
  const sectors = Array.from({ length: count }, (_, sector) =>
    edgesOf(sightAlong(world, me, start + (sector + 0.5) * width, theirEye), world.settings.sightRange, rings),
  );
  return { creature: id[me], x: x[me] / FOOT, z: z[me] / FOOT, start, width, sectors };
}

/** A field follows from the land and from where its creature stands and faces, so under fog it tells nothing new. */
export function sightFields(world: World, { ids, ahead, fog }: SightRequest): SightField[] {
  const visible = fog === null ? null : visibleTo(world, fog);
  const rows = ids
    .map((id) => rowOf(world, id))
    .filter((me) => me !== NOBODY && world.creatures.life[me] === Life.Alive && (!visible || visible.has(me)));
  const rings = Math.floor(Math.sqrt(LINES_A_REQUEST / SECTORS_A_RING / Math.max(1, rows.length)));
  return rows.map((me) => fieldOf(world, me, ahead ? toDegrees(world.settings.detectAngle) : 180, rings));
}
