export function clamp01(value: number): number {
  return Math.max(0, Math.min(value, 1));
}

/** A colour being mixed, with channels from 0 to 255. */
export class RgbColor {
  red = 0.5;
  green = 0.5;
  blue = 0.5;

  set(color: number): void {
    this.red = color >> 16;
    this.green = (color >> 8) & 255;
    this.blue = color & 255;
  }

  mix(color: number, share: number): void {
    if (share <= 0) return;
    const part = Math.min(share, 1);
    this.red += ((color >> 16) - this.red) * part;
    this.green += (((color >> 8) & 255) - this.green) * part;
    this.blue += ((color & 255) - this.blue) * part;
  }

  mixWith(other: RgbColor, share: number): void {
    this.red += (other.red - this.red) * share;
    this.green += (other.green - this.green) * share;
    this.blue += (other.blue - this.blue) * share;
  }

  /** Brightens or, below 0, darkens. Blue changes least, so that light is warm and shade is cool. */
  light(amount: number): void {
    this.red *= 1 + amount;
    this.green *= 1 + amount * 0.9;
    this.blue *= 1 + amount * 0.68;
  }
}
