import { Buffer, BufferUsage, Geometry, Mesh, Shader, type Texture } from 'pixi.js';

/** A sprite's colours are packed alpha, blue, green, red. */
export function tintOf(rgb: number, opacity = 1): number {
  return (Math.round(255 * opacity) << 24) | ((rgb & 255) << 16) | (rgb & 0xff00) | (rgb >> 16);
}

export const UNTINTED = tintOf(0xffffff);

const PROGRAM = {
  vertex: `
    in vec2 aPosition; in vec2 aUV; in vec4 aTint;
    out vec2 vUV; out vec4 vTint;
    uniform mat3 uProjectionMatrix;
    void main() {
      gl_Position = vec4((uProjectionMatrix * vec3(aPosition, 1.0)).xy, 0.0, 1.0);
      vUV = aUV;
      vTint = vec4(aTint.rgb * aTint.a, aTint.a);
    }`,
  fragment: `
    in vec2 vUV; in vec4 vTint;
    uniform sampler2D uAtlas;
    void main() { gl_FragColor = texture2D(uAtlas, vUV) * vTint; }`,
};

/** x, y, u, v and tint, for each of four corners. */
const CORNER_WORDS = 5;
const SPRITE_WORDS = 4 * CORNER_WORDS;
const TRIANGLES = [0, 1, 2, 0, 2, 3];
const FIRST_ROOM = 64;

/**
 * A layer of pictures from one atlas, laid out afresh each frame in screen pixels. It writes vertices directly:
 * a ParticleContainer needs an object for each picture, and under a strict CSP walks them once for each property.
 */
export class SpriteBatch {
  readonly mesh: Mesh<Geometry, Shader>;
  private floats = new Float32Array(FIRST_ROOM * SPRITE_WORDS);
  private tints = new Int32Array(this.floats.buffer);
  private readonly corners = new Buffer({ data: this.floats, usage: BufferUsage.VERTEX | BufferUsage.COPY_DST });
  private readonly indices = new Buffer({ data: new Uint32Array(6), usage: BufferUsage.INDEX | BufferUsage.COPY_DST });
  private used = 0;
  /** How many sprites are drawn. It moves in steps, and those beyond `used` are left with no area. */
  private drawn = 0;

  constructor(atlas: Texture) {
    const layout = { buffer: this.corners, stride: 4 * CORNER_WORDS };
    const geometry = new Geometry({
      attributes: {
        aPosition: { ...layout, format: 'float32x2', offset: 0 },
        aUV: { ...layout, format: 'float32x2', offset: 8 },
        aTint: { ...layout, format: 'unorm8x4', offset: 16 },
      },
      indexBuffer: this.indices,
    });
    const shader = Shader.from({ gl: PROGRAM, resources: { uAtlas: atlas.source } });
    this.mesh = new Mesh({ geometry, shader });
    this.mesh.once('destroyed', () => {
      geometry.destroy(true);
      shader.destroy();
    });
  }

  /** Places a picture by its centre, turned clockwise by `turn` radians. */
  add(texture: Texture, x: number, y: number, width: number, tint = UNTINTED, turn = 0, height = width): void {
    if ((this.used + 1) * SPRITE_WORDS > this.floats.length) this.grow();
    const cos = turn === 0 ? 0.5 : 0.5 * Math.cos(turn);
    const sin = turn === 0 ? 0 : 0.5 * Math.sin(turn);
    const rightX = width * cos;
    const rightY = width * sin;
    const downX = -height * sin;
    const downY = height * cos;
    const { x0, y0, x2, y2 } = texture.uvs;
    const at = this.used++ * SPRITE_WORDS;
    this.corner(at, x - rightX - downX, y - rightY - downY, x0, y0, tint);
    this.corner(at + CORNER_WORDS, x + rightX - downX, y + rightY - downY, x2, y0, tint);
    this.corner(at + 2 * CORNER_WORDS, x + rightX + downX, y + rightY + downY, x2, y2, tint);
    this.corner(at + 3 * CORNER_WORDS, x - rightX + downX, y - rightY + downY, x0, y2, tint);
  }

  /** Shows what has been added since the last call. */
  show(): void {
    const { used } = this;
    this.used = 0;
    this.mesh.visible = used > 0;
    if (used === 0) return;
    if (used > this.drawn || 2 * used + FIRST_ROOM < this.drawn) {
      this.drawn = Math.min(this.floats.length / SPRITE_WORDS, Math.ceil(1.2 * used) + 16);
      const indices = new Uint32Array(6 * this.drawn);
      for (let at = 0; at < indices.length; at++) indices[at] = 4 * Math.floor(at / 6) + TRIANGLES[at % 6];
      this.indices.data = indices;
    }
    this.floats.fill(0, used * SPRITE_WORDS, this.drawn * SPRITE_WORDS);
    this.corners.update(4 * this.drawn * SPRITE_WORDS);
  }

  private corner(at: number, x: number, y: number, u: number, v: number, tint: number): void {
    const { floats } = this;
    floats[at] = x;
    floats[at + 1] = y;
    floats[at + 2] = u;
    floats[at + 3] = v;
    this.tints[at + 4] = tint;
  }

  private grow(): void {
    const tints = new Int32Array(2 * this.tints.length);
    tints.set(this.tints);
    this.tints = tints;
    this.floats = new Float32Array(tints.buffer);
    this.corners.data = this.floats;
  }
}
