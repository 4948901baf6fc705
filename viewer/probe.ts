import type { Renderer } from 'pixi.js';
import type { ViewerProbe } from './probe-types.ts';
import type { Viewer } from './viewer.ts';

export function exposeProbe(viewer: Viewer, renderer: Renderer): void {
  const probe: ViewerProbe = {
    renderer: renderer.name,
    tick: () => {
      const playback = viewer.visit?.scene.playback;
      return playback?.frame ? playback.playhead : null;
    },
    creatures: () =>
      (viewer.visit?.scene.find.inside(viewer.camera.view) ?? []).map(({ id, species, alive, band, x, z }) => ({
        id,
        species,
        alive,
        inBand: band !== null && band === viewer.visit?.welcome.band,
        x,
        z,
      })),
    framesDrawn: () => viewer.framesDrawn,
    missiles: () => viewer.visit?.scene.playback.frame?.missiles.length ?? 0,
    cones: () => viewer.visit?.lookout.cones.length ?? 0,
    soundsPlayed: () => viewer.sounds.played,
    densityTotal: () => {
      const { grazers = [], predators = [], people = [] } = viewer.visit?.scene.overview ?? {};
      return [...grazers, ...predators, ...people].reduce((sum, count) => sum + count, 0);
    },
    hasPicture: () => viewer.visit?.scene.hasPicture ?? false,
    landIsComplete: () => viewer.visit?.scene.isLandComplete ?? false,
    destination: () => {
      const standing = viewer.visit?.band.members
        .flatMap(({ orders }) => orders)
        .find(({ at, status }) => at && status !== 'done');
      const [flag] = viewer.visit?.commander.flags ?? [];
      return flag ? { x: flag.x, z: flag.z } : standing?.at ? { x: standing.at[0], z: standing.at[1] } : null;
    },
    toScreen: (x, z) => {
      const point = viewer.camera.viewport.toScreen(x, z);
      return { x: point.x, y: point.y };
    },
  };
  Object.defineProperty(window, 'steppe', { value: Object.freeze(probe) });
}
