import type { Session } from '../../play/session.ts';
import { doing, kindOf } from '../../play/words.ts';
import type { Drawn } from '../creatures/finder.ts';
import { groupsOf } from './groups.ts';
import type { OverlayCanvas } from './overlay-canvas.ts';

const FROM_SCALE = 0.15;
const REGROUP_MS = 1000;
const CELL_PIXELS = 70;
const MAX_CAPTIONS = 12;
/** More than this on screen leave no room for words. */
const MAX_CREATURES = 1500;

/** Says beside each herd or pack what it is and what it is doing, so that the scene needs no legend. */
export class Captions {
  isOn = true;
  private captions: { text: string; ids: number[] }[] = [];
  private groupedAt = -Infinity;
  private isCrowded = false;
  private shown: Drawn[] = [];

  /** Finds who is on screen, and keeps every label of this frame off them. */
  prepare(overlay: OverlayCanvas, { scene, camera, welcome, pace }: Session, now: number): void {
    // A world that stands still is seldom drawn, so each picture of it must be right.
    const regroups = now - this.groupedAt > REGROUP_MS || pace.paused || pace.lockstep;
    const found = camera.scale >= FROM_SCALE && (regroups || !this.isCrowded) ? scene.find.inside(camera.view) : [];
    if (regroups) this.isCrowded = found.length > MAX_CREATURES;
    this.shown = this.isCrowded ? [] : found;
    overlay.avoid(this.shown);
    if (!regroups) return;
    this.groupedAt = now;
    const others = this.shown.filter(({ alive, band }) => alive && (band === null || band !== welcome.band));
    this.captions = groupsOf(others, Math.max(40, CELL_PIXELS / camera.scale))
      .slice(0, MAX_CAPTIONS)
      .map(({ members, action }) => ({
        text: `${kindOf(members[0])}${members.length > 1 ? ` ×${members.length}` : ''} · ${doing(welcome, action)}`,
        ids: members.map(({ id }) => id),
      }));
  }

  draw(overlay: OverlayCanvas): void {
    if (!this.isOn) return;
    const living = new Map(this.shown.filter(({ alive }) => alive).map((one) => [one.id, one]));
    for (const { text, ids } of this.captions) {
      const members = ids.flatMap((id) => living.get(id) ?? []);
      if (members.length > 0) overlay.labelBeside(text, members);
    }
  }
}
