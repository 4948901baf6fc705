/** A value that the browser keeps, for the tab or for the device. With storage blocked, it lasts until the page is reloaded. */
export class Stored {
  private fallback: string | null = null;

  constructor(
    private readonly area: 'sessionStorage' | 'localStorage',
    private readonly key: string,
  ) {}

  get value(): string | null {
    try {
      return window[this.area].getItem(this.key) ?? this.fallback;
    } catch {
      return this.fallback;
    }
  }

  set value(value: string | null) {
    this.fallback = null;
    try {
      if (value === null) window[this.area].removeItem(this.key);
      else window[this.area].setItem(this.key, value);
    } catch {
      this.fallback = value;
    }
  }
}
