import type { Renderer } from 'pixi.js';
import type { DrawnCreature, ViewerProbe } from './probe-types.ts';
import type { Scene } from './scene/scene.ts';
import type { Viewer } from './viewer.ts';

function drawnCreatures(scene: Scene | undefined): DrawnCreature[] {
  const frame = scene?.playback.frame;
  if (!scene || !frame) return [];
  const drawn: DrawnCreature[] = [];
  scene.drawCrowd((place, x, z) => {
    drawn.push({
      id: frame.id[place],
      species: scene.welcome.species[frame.species[place]].name,
      alive: frame.alive[place] === 1,
      inBand: frame.band[place] === scene.band.code,
      x,
      z,
    });
  });
  return drawn;
}

export function exposeProbe(viewer: Viewer, renderer: Renderer): void {
  const probe: ViewerProbe = {
    renderer: renderer.name,
    creatures: () => drawnCreatures(viewer.scene),
    densityTotal: () => {
      const { grazers = [], predators = [], people = [] } = viewer.scene?.overview ?? {};
      return [...grazers, ...predators, ...people].reduce((sum, count) => sum + count, 0);
    },
    landIsComplete: () => viewer.scene?.isLandComplete ?? false,
    destination: () => {
      const place = viewer.scene?.destination.place;
      return place ? { ...place } : null;
    },
    toScreen: (x, z) => {
      const point = viewer.camera.viewport.toScreen(x, z);
      return { x: point.x, y: point.y };
    },
  };
  Object.defineProperty(window, 'steppe', { value: Object.freeze(probe) });
}
