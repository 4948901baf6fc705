import type { CoverSummary } from '../../../proto/messages.ts';
import { CLIFF_COLOR } from '../palette.ts';
import { CoverProbe } from './cover-probe.ts';
import { noiseAt } from './noise.ts';
import { type PreparedTerrain, Quad } from './prepared-terrain.ts';
import { clamp01, RgbColor } from './rgb-color.ts';

const LOWLAND = 0xa3b06e;
const UPLAND = 0xcbb994;
const GREEN_GRASS = 0x8a9c55;
const DRY_GRASS = 0xd4c78c;
const SAND = 0xdccf9f;
const SHALLOWS = 0x7fb6bb;
const DEEPS = 0x35688f;
const FOAM = 0xe3f0e8;

const CONTOUR_FEET = 20;
/** A world with less relief than this is all lowland. */
const LEAST_RELIEF_FEET = 300;
/** Slopes are exaggerated less in a world with more relief than this, or its mountains would be black and white. */
const HILLY_FEET = 1500;
/** Steep ground that can be walked is tinted no more than this towards a cliff's colour. */
const SCREE = 0.35;
const BEACH_FEET = 12;

/** Works out the colour of the ground, point by point, at one scale. */
export class GroundShader {
  readonly color = new RgbColor();
  private readonly across = new RgbColor();
  private readonly cover: CoverProbe;
  private readonly ground: Quad;
  private readonly steepGround: Quad;
  /** Two sizes of blotch that suit the scale. Powers of 2 would all change at every level; these change in turn. */
  private readonly grainFeet: number;
  private readonly blotchFeet: number;
  /** Slopes are exaggerated when seen from afar, where they would otherwise average out flat. */
  private readonly relief: number;

  constructor(
    private readonly terrain: PreparedTerrain,
    private readonly covers: CoverSummary[],
    private readonly pixelFeet: number,
  ) {
    this.cover = new CoverProbe(terrain);
    this.ground = new Quad(terrain.heights);
    this.steepGround = new Quad(terrain.heights);
    const level = Math.log2(pixelFeet);
    this.grainFeet = 2 * pixelFeet;
    this.blotchFeet = 32 * 4 ** Math.floor(level / 2);
    const steepening = Math.max(1.2, 3 * Math.min(1, HILLY_FEET / (terrain.maxHeight - terrain.minHeight)));
    this.relief = steepening + 0.25 * Math.max(0, level);
  }

  moveTo(x: number, z: number): void {
    const { cover, color, terrain } = this;
    cover.moveTo(x, z);
    this.ground.moveTo(x, z);
    // A quad's steepness belongs at its centre, half a cell from the sample that stores it.
    this.steepGround.moveTo(x - terrain.heights.cell[0] / 2, z - terrain.heights.cell[1] / 2);
    this.paint(color, cover.kind, cover.neighbour, x, z);
    const spill = 0.5 - cover.edgeFeet / this.pixelFeet;
    if (spill <= 0) return;
    this.paint(this.across, cover.neighbour, cover.kind, x, z);
    color.mixWith(this.across, spill);
  }

  private paint(color: RgbColor, kind: number, neighbour: number, x: number, z: number): void {
    const { name, color: base } = this.covers[kind];
    color.set(base);
    if (name === 'water') this.paintWater(color, x, z);
    else this.paintLand(color, name, this.covers[neighbour].name === 'water', x, z);
  }

  private paintWater(color: RgbColor, x: number, z: number): void {
    const { cover, pixelFeet } = this;
    const wetness = cover.quad.blend(this.terrain.wetness);
    color.mix(SHALLOWS, (0.8 - wetness) * 2);
    color.mix(DEEPS, (wetness - 0.8) * 2.5);
    if (pixelFeet < 8) color.mix(FOAM, 0.7 - cover.edgeFeet / (2 + 2 * pixelFeet));
    color.light(0.035 * noiseAt(x, 3 * z, 14 * pixelFeet));
  }

  private paintLand(color: RgbColor, cover: string, byWater: boolean, x: number, z: number): void {
    const { terrain, ground, pixelFeet } = this;
    const height = ground.blend(terrain.heights.values);
    const altitude = (height - terrain.minHeight) / Math.max(terrain.maxHeight - terrain.minHeight, LEAST_RELIEF_FEET);
    const grain = noiseAt(x, z, this.grainFeet);
    const blotch = noiseAt(x, z, this.blotchFeet);
    let light = 0.045 * grain + 0.035 * blotch;

    if (cover === 'open') {
      color.mix(LOWLAND, (0.3 - altitude) * 1.4 + 0.3 * noiseAt(x, z, 260) * clamp01(2 - pixelFeet / 64));
      color.mix(UPLAND, (altitude - 0.35) * 2);
      if (pixelFeet < 16) this.paintGrass(color, x, z, grain);
    } else if (cover === 'tall-grass') {
      light += 0.09 * noiseAt(3 * x + z / 2, z, 6 * pixelFeet);
    } else {
      light += 0.06 * grain;
    }
    if (byWater && pixelFeet < 32) color.mix(SAND, 1.6 * (1 - this.cover.edgeFeet / BEACH_FEET + 0.12 * grain));

    if (terrain.steepness[ground.corner] > 1) light += this.paintCliff(color, x, z, height);
    else color.mix(CLIFF_COLOR, Math.min(this.steepGround.blend(terrain.steepness) - 0.6, SCREE));

    const facing = ground.blend(terrain.facing) * this.relief;
    light += ((facing > 0 ? 0.36 : 0.6) * facing) / (1 + Math.abs(facing));
    color.light(light - 0.12 * this.contourAt(height));
  }

  /** A quad is a cliff as a whole, as it is for creatures. Returns the light of its strata, and of its dark rim. */
  private paintCliff(color: RgbColor, x: number, z: number, height: number): number {
    const { pixelFeet, terrain } = this;
    const { corner, east, south, grid } = this.ground;
    const feetTo = (neighbour: number, feet: number) => (terrain.steepness[corner + neighbour] > 1 ? Infinity : feet);
    const rimFeet = Math.min(
      feetTo(-1, east * grid.cell[0]),
      feetTo(1, (1 - east) * grid.cell[0]),
      feetTo(-grid.columns, south * grid.cell[1]),
      feetTo(grid.columns, (1 - south) * grid.cell[1]),
    );
    color.set(CLIFF_COLOR);
    const strata = noiseAt((x + z) / 6, height, 4 * pixelFeet);
    return 0.25 * strata - 0.22 * clamp01(1 - rimFeet / (2.5 * pixelFeet)) * clamp01(2 - pixelFeet / 8);
  }

  /** Ragged patches of greener and drier grass, fixed in the world. They are too faint to be taken for cover. */
  private paintGrass(color: RgbColor, x: number, z: number, grain: number): void {
    const strength = clamp01(1.2 - this.pixelFeet / 8);
    const clumps = noiseAt(x, 1.4 * z, 5) * clamp01(2 - this.pixelFeet / 2);
    const lushness = 0.8 * noiseAt(x, 1.4 * z, 110) + 0.5 * noiseAt(x, 1.4 * z, 24) + 0.5 * clumps + 0.22 * grain;
    color.mix(GREEN_GRASS, 0.36 * strength * clamp01((lushness - 0.2) * 4));
    color.mix(DRY_GRASS, 0.3 * strength * clamp01((-lushness - 0.25) * 3));
  }

  /** From 0 to 1. Lines that would crowd together fade out, and close up a lone one would look like a crack. */
  private contourAt(height: number): number {
    if (this.pixelFeet < 2 || this.pixelFeet > 16) return 0;
    const risePerPixel = this.ground.slope(this.terrain.heights.values) * this.pixelFeet;
    if (risePerPixel === 0) return 0;
    const pixelsAway = Math.abs(height - CONTOUR_FEET * Math.round(height / CONTOUR_FEET)) / risePerPixel;
    return clamp01(1.1 - pixelsAway) * clamp01(CONTOUR_FEET / risePerPixel / 12 - 0.3);
  }
}
