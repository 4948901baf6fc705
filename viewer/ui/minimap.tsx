import { useEffect, useRef } from 'preact/hooks';
import type { Session } from '../play/session.ts';
import { BAND_COLOR, cssColor, DARK_COLOR, DENSITY_COLORS } from '../scene/palette.ts';
import type { PanelProps } from './parts.tsx';
import { scaleBarFor } from './scale-bar.ts';

const PIXELS = 288;
const LEAST_FRAME_PIXELS = 14;

function draw(canvas: CanvasRenderingContext2D, { scene, camera, band, tour }: Session, scale: number): void {
  const { overall } = scene.land;
  canvas.reset();
  if (overall) canvas.drawImage(overall.picture, 0, 0, overall.span * scale, overall.span * scale);
  const mark = (x: number, z: number, outline: string, color: number) => {
    const path = new Path2D(`M${x * scale} ${z * scale}${outline}`);
    Object.assign(canvas, { fillStyle: cssColor(color), strokeStyle: DARK_COLOR, lineWidth: 2 });
    canvas.fill(path);
    canvas.stroke(path);
  };
  for (const { x, z } of tour.clashes) mark(x, z, 'm0-6l6 10h-12z', DENSITY_COLORS.predators);
  if (band.place) mark(band.place.x, band.place.z, 'm0-8l8 8-8 8-8-8z', BAND_COLOR);
  const [x0, z0, x1, z1] = camera.view.map((edge) => edge * scale);
  const [width, height] = [x1 - x0, z1 - z0].map((side) => Math.max(side, LEAST_FRAME_PIXELS));
  for (const [strokeStyle, lineWidth] of [
    [DARK_COLOR, 5],
    ['#fff', 2.5],
  ]) {
    Object.assign(canvas, { strokeStyle, lineWidth });
    canvas.strokeRect((x0 + x1 - width) / 2, (z0 + z1 - height) / 2, width, height);
  }
}

export function Minimap({ viewer, session }: PanelProps) {
  const element = useRef<HTMLCanvasElement>(null);
  const [width, depth] = session.welcome.size;
  const scale = PIXELS / Math.max(width, depth);
  useEffect(() => {
    const canvas = element.current?.getContext('2d');
    if (canvas) draw(canvas, session, scale);
  });
  const jump = ({ buttons, offsetX, offsetY }: PointerEvent) => {
    const { clientWidth = 1, clientHeight = 1 } = element.current ?? {};
    if (buttons === 1)
      viewer.goTo({ x: (offsetX / clientWidth) * width, z: (offsetY / clientHeight) * depth }, session.camera.scale);
  };
  const bar = scaleBarFor(session.camera.scale);
  return (
    <div class="bearings">
      <div class="scale">
        {bar.label}
        <div style={{ width: `${bar.pixels}px` }} />
      </div>
      <canvas
        class="minimap"
        ref={element}
        width={Math.ceil(width * scale)}
        height={Math.ceil(depth * scale)}
        aria-label="Minimap"
        title="The whole world. Triangles are the nearest hunts and fights."
        onPointerDown={jump}
        onPointerMove={jump}
      />
    </div>
  );
}
