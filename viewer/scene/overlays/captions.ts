import type { Welcome } from '../../../proto/messages.ts';
import type { Session } from '../../play/session.ts';
import { doing, kindOf } from '../../play/words.ts';
import type { Drawn } from '../creatures/finder.ts';
import { type Group, groupsOf } from './groups.ts';
import type { OverlayCanvas } from './overlay-canvas.ts';

const FROM_SCALE = 0.15;
const REGROUP_MS = 1000;
const CELL_PIXELS = 70;
const MAX_CAPTIONS = 12;
/** More than this on screen leave no room for words. */
const MAX_CREATURES = 1500;
/** A caption follows the middle of this many of its group. */
const ANCHORS = 6;

const meanOf = (some: Drawn[], axis: 'x' | 'z') => some.reduce((sum, one) => sum + one[axis], 0) / some.length;

/** Says under each herd or pack what it is and what it is doing, so that the scene needs no legend. */
export class Captions {
  private captions: { text: string; anchors: number[]; south: number; radius: number }[] = [];
  private groupedAt = -Infinity;

  draw(overlay: OverlayCanvas, { scene, camera, welcome, pace }: Session, now: number): void {
    if (camera.scale < FROM_SCALE) return;
    // A world that stands still is seldom drawn, so each picture of it must be right.
    if (now - this.groupedAt > REGROUP_MS || pace.paused || pace.lockstep) {
      this.groupedAt = now;
      const shown = scene.find
        .inside(camera.view)
        .filter(({ alive, band }) => alive && (band === null || band !== welcome.band));
      const groups = shown.length > MAX_CREATURES ? [] : groupsOf(shown, Math.max(40, CELL_PIXELS / camera.scale));
      this.captions = groups.slice(0, MAX_CAPTIONS).map((group) => captionOf(group, welcome));
    }
    for (const { text, anchors, south, radius } of this.captions) {
      const found = anchors.flatMap((id) => scene.find.byId(id) ?? []);
      if (found.length < anchors.length) continue;
      overlay.label(text, { x: meanOf(found, 'x'), z: meanOf(found, 'z') + south }, 2 * radius + 12);
    }
  }
}

function captionOf({ members, action }: Group, welcome: Welcome) {
  const anchors = members.toSorted((a, b) => b.z - a.z).slice(0, ANCHORS);
  const count = members.length > 1 ? ` ×${members.length}` : '';
  return {
    text: `${kindOf(members[0])}${count} · ${doing(welcome, action)}`,
    anchors: anchors.map(({ id }) => id),
    south: anchors[0].z - meanOf(anchors, 'z'),
    radius: members[0].radius,
  };
}
