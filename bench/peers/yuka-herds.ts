/**
 * The nearest that Yuka comes to Steppe's herds, from its own behaviours: leaders wander, the rest keep their places
 * by them, all keep apart, hunters pursue the closest prey in range, and prey flee the closest hunter.
 */
import {
  CellSpacePartitioning,
  EntityManager,
  FleeBehavior,
  OffsetPursuitBehavior,
  PursuitBehavior,
  SeparationBehavior,
  Vector3,
  Vehicle,
  WanderBehavior,
} from 'yuka';
import { FOOT, Life, NONE, pairOf, TICKS_PER_SECOND, type World } from '../../workers/sim/index.ts';

class Animal extends Vehicle {
  private readonly species: number;
  private readonly eats: Uint8Array;
  private readonly searchEvery: number;
  private readonly flee: FleeBehavior;
  private readonly pursue = new PursuitBehavior();
  private age: number;

  constructor(world: World, row: number, searchEvery: number) {
    super();
    const { x, z, species } = world.creatures;
    this.species = species[row];
    this.eats = world.relations.eats;
    this.searchEvery = searchEvery;
    this.age = row;
    // Yuka's index is centred on the origin.
    this.position.set((x[row] - world.terrain.width / 2) / FOOT, 0, (z[row] - world.terrain.depth / 2) / FOOT);
    this.maxSpeed = (world.species.walk[this.species] * TICKS_PER_SECOND) / FOOT;
    this.neighborhoodRadius = world.settings.sightRange / FOOT;
    this.flee = new FleeBehavior(new Vector3(), this.neighborhoodRadius);
    this.flee.active = false;
    this.pursue.active = false;
    this.steering.add(this.flee).add(this.pursue).add(new SeparationBehavior());
  }

  override update(delta: number): this {
    if (this.updateNeighborhood) this.pickTargets();
    this.updateNeighborhood = ++this.age % this.searchEvery === 0;
    return super.update(delta);
  }

  private pickTargets(): void {
    let [toHunter, toPrey] = [Number.POSITIVE_INFINITY, Number.POSITIVE_INFINITY];
    for (const other of this.neighbors as Animal[]) {
      const distance = this.position.squaredDistanceTo(other.position);
      if (this.eats[pairOf(other.species, this.species)] && distance < toHunter) {
        toHunter = distance;
        this.flee.target = other.position;
      } else if (this.eats[pairOf(this.species, other.species)] && distance < toPrey) {
        toPrey = distance;
        this.pursue.evader = other;
      }
    }
    this.flee.active = Number.isFinite(toHunter);
    this.pursue.active = Number.isFinite(toPrey);
  }
}

/** The world's living creatures, where they stand. Each looks for neighbours every `searchEvery` ticks. */
export function yukaHerdsOf(world: World, cellsAcross: number, searchEvery: number): EntityManager {
  const { life, herd } = world.creatures;
  const [width, depth] = [world.terrain.width / FOOT, world.terrain.depth / FOOT];
  const entities = new EntityManager();
  entities.spatialIndex = new CellSpacePartitioning(width, 1, depth, cellsAcross, 1, cellsAcross);
  const animals = new Map<number, Animal>();
  for (let row = 0; row < world.totals.rows[0]; row++) {
    if (life[row] === Life.Alive) animals.set(row, new Animal(world, row, searchEvery));
  }
  for (const [row, animal] of animals) {
    const leader = (herd[row] !== NONE && animals.get(world.herds.leader[herd[row]])) || animal;
    const offset = animal.position.clone().sub(leader.position);
    animal.steering.add(leader === animal ? new WanderBehavior() : new OffsetPursuitBehavior(leader, offset));
    entities.add(animal);
  }
  return entities;
}
