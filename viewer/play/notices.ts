const SHOWN_MS = 8000;
/** For news that keeps other news waiting. */
const HURRIED_MS = 3500;

export type Tone = 'plain' | 'good' | 'warning';

export interface Notice {
  key: string;
  text: string;
  tone: Tone;
  shownAt?: number;
}

/** Short messages. A reply to the user replaces the last one. News queues up, so none of it is missed. */
export class Notices {
  private reply: Notice | undefined;
  private news: Notice[] = [];

  /** A notice's time runs from when it is first shown, so one that comes to a hidden tab waits to be read. */
  show(now: number, mostNews: number): Notice[] {
    const lasts = ({ shownAt = now }: Notice, limit: number) => now - shownAt < limit;
    this.news = this.news.filter((one, _, all) => lasts(one, all.length > mostNews ? HURRIED_MS : SHOWN_MS));
    if (this.reply && !lasts(this.reply, SHOWN_MS)) this.reply = undefined;
    const shown = [...this.news.slice(0, mostNews), ...(this.reply ? [this.reply] : [])];
    for (const notice of shown) notice.shownAt ??= now;
    return shown;
  }

  say(text: string, tone: Tone = 'plain'): void {
    this.reply = { key: 'reply', text, tone };
  }

  warn(text: string): void {
    this.say(text, 'warning');
  }

  /** Takes away the reply, or only one with this text. */
  clear(text = this.reply?.text): void {
    if (text === this.reply?.text) this.reply = undefined;
  }

  /** It takes the place of any news with the same key. */
  announce(key: string, text: string, tone: Tone): void {
    const place = this.news.findIndex((one) => one.key === key);
    this.news[place < 0 ? this.news.length : place] = { key, text, tone };
  }

  has(key: string): boolean {
    return this.news.some((one) => one.key === key);
  }

  clearAll(): void {
    this.reply = undefined;
    this.news = [];
  }
}
