const SHOWN_MS = 8000;

export type Tone = 'plain' | 'warning';

/** The one short message that is on screen. */
export class Notices {
  private latest: { text: string; tone: Tone; until?: number } | undefined;

  get current(): { text: string; tone: Tone } | undefined {
    if (!this.latest) return undefined;
    // Its time runs from when it is first shown, so one that comes to a hidden tab waits to be read.
    this.latest.until ??= performance.now() + SHOWN_MS;
    return performance.now() < this.latest.until ? this.latest : undefined;
  }

  say(text: string, tone: Tone = 'plain'): void {
    this.latest = { text, tone };
  }

  warn(text: string): void {
    this.say(text, 'warning');
  }

  clear(): void {
    this.latest = undefined;
  }
}
