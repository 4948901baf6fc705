import type { PackedTerrain } from '../../../proto/terrain.ts';
import { Quad } from './prepared-terrain.ts';

/** Finds the cover at a point by the simulation's own rule, and how near the next kind is, for a smooth edge. */
export class CoverProbe {
  readonly quad: Quad;
  kind = 0;
  /** The kind across the nearest edge, and about how many feet away that is: infinite with no edge in the quad. */
  neighbour = 0;
  edgeFeet = Infinity;

  constructor(private readonly terrain: PackedTerrain) {
    this.quad = new Quad(terrain.cover);
  }

  moveTo(x: number, z: number): void {
    this.quad.moveTo(x, z);
    this.weighSamples();
    for (const { rect, cover } of this.terrain.patches) {
      const inset = Math.min(x - rect[0], rect[2] - x, z - rect[1], rect[3] - z);
      if (inset < 0) continue;
      this.kind = cover;
      this.neighbour = cover;
      this.edgeFeet = Infinity;
    }
  }

  private weighSamples(): void {
    const { values, columns, cell } = this.terrain.cover;
    const { corner, east, south } = this.quad;
    const northWest = values[corner];
    const northEast = values[corner + 1];
    const southWest = values[corner + columns];
    const southEast = values[corner + columns + 1];
    this.kind = northWest;
    this.neighbour = northWest;
    this.edgeFeet = Infinity;
    if (northWest === northEast && northWest === southWest && northWest === southEast) return;

    let most = 0;
    let nextMost = 0;
    for (let kind = 0; kind < this.terrain.coverNames.length; kind++) {
      const north = (northWest === kind ? 1 - east : 0) + (northEast === kind ? east : 0);
      const below = (southWest === kind ? 1 - east : 0) + (southEast === kind ? east : 0);
      const weight = north * (1 - south) + below * south;
      if (weight > most) {
        this.neighbour = this.kind;
        nextMost = most;
        this.kind = kind;
        most = weight;
      } else if (weight > nextMost) {
        this.neighbour = kind;
        nextMost = weight;
      }
    }
    if (nextMost === 0) return;

    // The edge is where the winner's lead falls to nothing, so the lead over its gradient is the distance.
    const northRise = this.vote(northEast) - this.vote(northWest);
    const westRise = this.vote(southWest) - this.vote(northWest);
    const twist = this.vote(southEast) - this.vote(southWest) - northRise;
    const eastward = (northRise + twist * south) / cell[0];
    const southward = (westRise + twist * east) / cell[1];
    this.edgeFeet = (most - nextMost) / (Math.sqrt(eastward * eastward + southward * southward) + 1e-9);
  }

  private vote(sample: number): number {
    return sample === this.kind ? 1 : sample === this.neighbour ? -1 : 0;
  }
}
