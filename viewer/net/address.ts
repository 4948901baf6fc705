/** What the address bar holds after its `#`. */
export interface Bookmark {
  at?: [x: number, z: number];
  feetPerPixel?: number;
  follow?: number;
}

const numberIn = (text: string) => (text.trim() === '' ? Number.NaN : Number(text));

/** `isValid` is false if any part had to be left out. */
export function readBookmark(fragment: string, [width, depth]: readonly number[]): Bookmark & { isValid: boolean } {
  const parts = new URLSearchParams(fragment.replace(/^#/, ''));
  const [x, z, ...rest] = (parts.get('at') ?? '').split(',').map(numberIn);
  const [zoom, follow] = [numberIn(parts.get('zoom') ?? ''), numberIn(parts.get('follow') ?? '')];
  const bookmark: Bookmark = {
    ...(rest.length === 0 && x >= 0 && x <= width && z >= 0 && z <= depth && { at: [x, z] }),
    ...(zoom > 0 && Number.isFinite(zoom) && { feetPerPixel: zoom }),
    ...(follow > 0 && Number.isSafeInteger(follow) && { follow }),
  };
  return { ...bookmark, isValid: Object.keys(bookmark).length === [...parts].length };
}

export function writeBookmark({ at, feetPerPixel, follow }: Bookmark): string {
  const parts = [
    at && `at=${at.map(Math.round)}`,
    feetPerPixel && `zoom=${Number(feetPerPixel.toPrecision(3))}`,
    follow && `follow=${follow}`,
  ];
  return `#${parts.filter(Boolean).join('&')}`;
}
