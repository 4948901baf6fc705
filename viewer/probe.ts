import type { Renderer } from 'pixi.js';
import type { ViewerProbe } from './probe-types.ts';
import type { Viewer } from './viewer.ts';

export function exposeProbe(viewer: Viewer, renderer: Renderer): void {
  const probe: ViewerProbe = {
    renderer: renderer.name,
    tick: () => {
      const playback = viewer.session?.scene.playback;
      return playback?.frame ? playback.playhead : null;
    },
    creatures: () =>
      (viewer.session?.scene.find.inside(viewer.camera.view) ?? []).map(
        ({ id, species, alive, band, x, z, radius }) => ({
          id,
          species,
          alive,
          inBand: band !== null && band === viewer.session?.welcome.band,
          x,
          z,
          radius,
        }),
      ),
    labels: () => viewer.overlays.labels,
    landmarks: () => viewer.overlays.landmarks.map(({ landmark: { title }, at: [x, y] }) => ({ title, x, y })),
    framesDrawn: () => viewer.framesDrawn,
    missiles: () => viewer.session?.scene.playback.frame?.missiles.length ?? 0,
    cones: () => viewer.session?.sight.cones.length ?? 0,
    soundsPlayed: () => viewer.sounds.played,
    densityTotal: () => {
      const { grazers = [], predators = [], people = [] } = viewer.session?.scene.overview ?? {};
      return [...grazers, ...predators, ...people].reduce((sum, count) => sum + count, 0);
    },
    hasPicture: () => viewer.session?.scene.hasPicture ?? false,
    landIsComplete: () => viewer.session?.scene.isLandComplete ?? false,
    destination: () => {
      const standing = viewer.session?.band.members
        .flatMap(({ orders }) => orders)
        .find(({ at, status }) => at && status !== 'done');
      const [flag] = viewer.session?.sender.flags ?? [];
      return flag ? { x: flag.x, z: flag.z } : standing?.at ? { x: standing.at[0], z: standing.at[1] } : null;
    },
    toScreen: (x, z) => {
      const point = viewer.camera.viewport.toScreen(x, z);
      return { x: point.x, y: point.y };
    },
  };
  Object.defineProperty(window, 'steppe', { value: Object.freeze(probe) });
}
