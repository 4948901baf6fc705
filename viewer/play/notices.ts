const SHOWN_MS = 6000;

export type Tone = 'plain' | 'warning';

/** The one short message that is on screen. */
export class Notices {
  private latest: { text: string; tone: Tone; until: number } | undefined;

  get current(): { text: string; tone: Tone } | undefined {
    return this.latest && performance.now() < this.latest.until ? this.latest : undefined;
  }

  say(text: string, tone: Tone = 'plain'): void {
    this.latest = { text, tone, until: performance.now() + SHOWN_MS };
  }

  warn(text: string): void {
    this.say(text, 'warning');
  }

  clear(): void {
    this.latest = undefined;
  }
}
