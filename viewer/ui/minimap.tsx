import { useEffect, useRef } from 'preact/hooks';
import type { Landmark } from '../play/landmarks.ts';
import type { Session } from '../play/session.ts';
import { colorOf } from '../scene/overlays/landmarks.ts';
import { BAND_COLOR, cssColor, DARK_COLOR, DENSITY_COLORS } from '../scene/palette.ts';
import type { PanelProps } from './parts.tsx';
import { scaleBarFor } from './scale-bar.ts';

const PIXELS = 288;
const LEAST_FRAME_PIXELS = 14;

/** A player's shows no more than this, round the band, or its signs would be a single dot. */
const PLAYER_SPAN_FEET = 16_000;
const OUTLINES: Partial<Record<Landmark['kind'], string>> = {
  camp: 'm0-9l9 15h-18z',
  quest: 'm-6-6h12v12h-12z',
  hoard: 'm-6-6h12v12h-12z',
};
const DOT = 'm-4 0a4 4 0 108 0a4 4 0 10-8 0';

/** The part of the world that it shows. */
function areaOf({ welcome: { size, fog }, band: { place } }: Session) {
  if (!fog || !place) return { left: 0, top: 0, width: size[0], depth: size[1] };
  const [width, depth] = size.map((side) => Math.min(side, PLAYER_SPAN_FEET));
  return {
    left: clamp(place.x - width / 2, size[0] - width),
    top: clamp(place.z - depth / 2, size[1] - depth),
    width,
    depth,
  };
}

const clamp = (value: number, most: number) => Math.max(0, Math.min(value, most));

function draw(canvas: CanvasRenderingContext2D, session: Session, scale: number, markScale: number): void {
  const { scene, camera, band, tour, landmarks } = session;
  const { overall } = scene.land;
  const { left, top, width: across, depth: down } = areaOf(session);
  canvas.reset();
  canvas.translate(-left * scale, -top * scale);
  if (overall) canvas.drawImage(overall.picture, 0, 0, overall.span * scale, overall.span * scale);
  // What lies beyond it is held at its edge.
  const mark = (x: number, z: number, outline: string, fillStyle: string) => {
    const path = new Path2D(`M0 0${outline}`);
    canvas.save();
    canvas.transform(
      markScale,
      0,
      0,
      markScale,
      (left + clamp(x - left, across)) * scale,
      (top + clamp(z - top, down)) * scale,
    );
    Object.assign(canvas, { fillStyle, strokeStyle: DARK_COLOR, lineWidth: 2 });
    canvas.fill(path);
    canvas.stroke(path);
    canvas.restore();
  };
  for (const one of landmarks.all.reverse()) mark(one.x, one.z, OUTLINES[one.kind] ?? DOT, colorOf(one));
  for (const { x, z } of tour.clashes) mark(x, z, 'm0-6l6 10h-12z', cssColor(DENSITY_COLORS.predators));
  if (band.place) mark(band.place.x, band.place.z, 'm0-8l8 8-8 8-8-8z', cssColor(BAND_COLOR));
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
  const { left, top, width, depth } = areaOf(session);
  const scale = PIXELS / Math.max(width, depth);
  useEffect(() => {
    const canvas = element.current?.getContext('2d');
    if (canvas) draw(canvas, session, scale, viewer.layout === 'desktop' ? 1.25 : 2.5);
  });
  const jump = ({ buttons, offsetX, offsetY }: PointerEvent) => {
    const { clientWidth = 1, clientHeight = 1 } = element.current ?? {};
    if (buttons === 1)
      viewer.goTo(
        { x: left + (offsetX / clientWidth) * width, z: top + (offsetY / clientHeight) * depth },
        session.camera.scale,
      );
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
        title={
          session.welcome.fog
            ? 'The land round your band. Dots are signs, squares are quests, and the blue triangle is your camp.'
            : 'The whole world. Red triangles are the nearest hunts and fights.'
        }
        onPointerDown={jump}
        onPointerMove={jump}
      />
    </div>
  );
}
