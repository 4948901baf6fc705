import { CanvasSource, Mesh, MeshGeometry, Texture } from 'pixi.js';
import type { SightField } from '../../../proto/answers.ts';
import type { Session } from '../../play/session.ts';
import { CONE_COLOR, cssColor, FOG_COLOR, SIGHT_COLOR } from '../palette.ts';

/** Drawn small and stretched, which is cheap and softens the edges. */
const RESOLUTION = 1 / 4;

const radiansOf = (heading: number) => ((heading - 90) * Math.PI) / 180;

const outlines = new WeakMap<SightField, Path2D>();

/** In feet from the creature. */
function outlineOf(field: SightField): Path2D {
  const known = outlines.get(field);
  if (known) return known;
  const path = new Path2D();
  const radiansAt = (sector: number) => radiansOf(field.start + sector * field.width);
  for (let first = 0, end = 1; first < field.sectors.length; first = end++) {
    const edges = field.sectors[first];
    while (end < field.sectors.length && field.sectors[end].join() === edges.join()) end++;
    for (let edge = 0; edge < edges.length; edge += 2) {
      const [from, to] = [radiansAt(first), radiansAt(end)];
      path.moveTo(edges[edge] * Math.cos(from), edges[edge] * Math.sin(from));
      path.arc(0, 0, edges[edge + 1], from, to);
      path.arc(0, 0, edges[edge], to, from, true);
    }
  }
  outlines.set(field, path);
  return path;
}

/**
 * Fields of sight: the fog round the band's, the cones of those it hides from, and the inspected creature's own. It
 * lies under the creatures.
 */
export class FogLayer {
  readonly mesh: Mesh;
  private readonly source = new CanvasSource({ width: 1, height: 1 });
  private readonly canvas = this.source.resource.getContext('2d', {
    willReadFrequently: true,
  }) as CanvasRenderingContext2D;

  constructor() {
    const geometry = new MeshGeometry({});
    geometry.batchMode = 'no-batch';
    this.mesh = new Mesh({ geometry, texture: new Texture({ source: this.source }), eventMode: 'none' });
  }

  draw(session: Session): void {
    const { mesh, source, canvas } = this;
    mesh.visible = session.welcome.fog || session.sight.cones.length + session.sight.inspectedSight.length > 0;
    if (!mesh.visible) return;
    source.resize(Math.ceil(innerWidth * RESOLUTION), Math.ceil(innerHeight * RESOLUTION));
    mesh.scale.set(source.width / RESOLUTION, source.height / RESOLUTION);
    canvas.reset();
    canvas.scale(RESOLUTION, RESOLUTION);
    this.paint(session);
    source.update();
  }

  private paint({ welcome, sight, scene, camera }: Session): void {
    const { bandSight, cones, inspectedSight } = sight;
    const { canvas } = this;
    const { scale, viewport } = camera;
    const fill = (fields: SightField[], color: number, opacity: number) => {
      // As one path, so that overlaps are no darker. A field moves with its creature until the next comes.
      const union = new Path2D();
      for (const field of fields) {
        const { x, z } = scene.find.byId(field.creature) ?? field;
        union.addPath(outlineOf(field), { a: scale, d: scale, e: viewport.x + x * scale, f: viewport.y + z * scale });
      }
      canvas.fillStyle = cssColor(color);
      canvas.globalAlpha = opacity;
      canvas.fill(union);
    };
    // One who sees everything has the rest dimmed too, since a pale wash over the field hardly shows on grass.
    if (welcome.fog || inspectedSight.length > 0) {
      canvas.fillStyle = cssColor(FOG_COLOR);
      canvas.globalAlpha = welcome.fog ? 0.38 : 0.28;
      canvas.fillRect(0, 0, this.mesh.scale.x, this.mesh.scale.y);
      canvas.globalCompositeOperation = 'destination-out';
      fill(welcome.fog ? bandSight : inspectedSight, 0, 1);
      canvas.globalCompositeOperation = 'source-over';
    }
    fill(cones, CONE_COLOR, 0.13);
    // A herd's cones run together, so each also gets a small fan to show which way that one looks.
    canvas.beginPath();
    for (const { creature, start, width, sectors } of cones) {
      const one = scene.find.byId(creature);
      if (!one) continue;
      const [x, y] = [viewport.x + one.x * scale, viewport.y + one.z * scale];
      canvas.moveTo(x, y);
      canvas.arc(x, y, 3.6 * one.radius, radiansOf(start), radiansOf(start + width * sectors.length));
    }
    canvas.globalAlpha = 0.2;
    canvas.fill();
    if (welcome.fog) fill(inspectedSight, SIGHT_COLOR, 0.2);
  }
}
