import { readBookmark, writeBookmark } from '../net/address.ts';
import type { Session } from './session.ts';

/** Safari refuses more than 100 changes in 30 s. */
const EVERY_MS = 500;

function fragmentOf({ camera, inspection }: Session): string {
  const { x, z, scale } = camera.aim;
  return writeBookmark({
    at: [x, z],
    feetPerPixel: 1 / scale,
    follow: inspection.isFollowing ? inspection.id : undefined,
  });
}

/** Keeps the address and the view in step, both ways. */
export class AddressBar {
  private writtenAt = 0;
  private written: string | undefined;

  sync(session: Session, now: number): void {
    if (location.hash !== '' && location.hash !== this.written) this.applyAddress(session);
    else if (now - this.writtenAt < EVERY_MS) return;
    this.writtenAt = now;
    this.written = fragmentOf(session);
    if (this.written !== location.hash) history.replaceState(null, '', this.written);
  }

  async copy(session: Session): Promise<void> {
    const { notices, access } = session;
    const link = access.base + fragmentOf(session);
    try {
      await navigator.clipboard.writeText(link);
      notices.say('Link copied. It shows this place, and holds no token.');
    } catch {
      // Without HTTPS there is no clipboard.
      notices.say(`Copy the address bar, which holds no token: ${link}`);
    }
  }

  private applyAddress({ camera, inspection, notices, welcome }: Session): void {
    const { at, feetPerPixel, follow, isValid } = readBookmark(location.hash, welcome.size);
    const { x, z, scale } = camera.aim;
    camera.lookAt(...(at ?? [x, z]), feetPerPixel ? 1 / feetPerPixel : scale);
    if (follow) inspection.pick(follow, { follow: true });
    else inspection.stopFollowing();
    if (!isValid) notices.warn('Part of this link makes no sense, or points outside the world, so it was left out.');
  }
}
