import { type Browser, type BrowserContextOptions, chromium, type Locator, type Page } from 'playwright-core';
import { expect } from 'vitest';
import { findChromium } from '../../scripts/find-chromium.mjs';
import { layoutOf, MAP_CENTRES } from '../../viewer/layout.ts';
import type { DrawnCreature, ViewerProbe } from '../../viewer/probe-types.ts';

/** The page's own global, for functions that are sent there to run. */
declare const steppe: ViewerProbe;

export const SCREEN = { width: 900, height: 600 };

const TAB: BrowserContextOptions = {
  viewport: SCREEN,
  // The camera then cuts, so it is never caught half-way.
  reducedMotion: 'reduce',
  // A quarter of the pixels, each of which is drawn in software.
  deviceScaleFactor: 0.5,
};

const phone = (width: number, height: number) => ({ viewport: { width, height }, hasTouch: true, isMobile: true });

/** A desktop with a mouse, and phones with touch. */
export const SIZES: [string, BrowserContextOptions][] = [
  ['desktop', { viewport: { width: 1200, height: 700 } }],
  ['390x720', phone(390, 720)],
  ['375x553', phone(375, 553)],
  ['844x340', phone(844, 340)],
];

/** Names a folder in which `expectGoodLayout` leaves a screenshot each time. */
const SCREENSHOTS = process.env.STEPPE_SCREENSHOTS;

/** Only a failing test waits this long. */
export const SOON = { timeout: 60_000 };

export function launchChromium(): Promise<Browser> {
  const executablePath = findChromium();
  if (!executablePath) {
    throw new Error('The browser tests need Chromium. Install it, or set STEPPE_CHROMIUM to where it is.');
  }
  // Software WebGL draws the same on every machine, with a GPU or without. The rest of the page is cheaper without it.
  return chromium.launch({ executablePath, args: ['--use-angle=swiftshader-webgl', '--enable-unsafe-swiftshader'] });
}

/** The viewer in a tab of its own. */
export class ViewerTab {
  /** Console errors, uncaught exceptions, and requests to other hosts. */
  readonly faults: string[] = [];

  private constructor(
    readonly page: Page,
    readonly isTouch: boolean,
  ) {}

  /** Unless `isNewcomer`, the guide and the offer to be remembered have been turned down already. */
  static async open(
    browser: Browser,
    link: string,
    { isNewcomer = false, ...options }: BrowserContextOptions & { isNewcomer?: boolean } = {},
  ): Promise<ViewerTab> {
    const context = await browser.newContext({ ...TAB, ...(SCREENSHOTS && { deviceScaleFactor: 1 }), ...options });
    if (!isNewcomer)
      await context.addInitScript(() => {
        localStorage.setItem('steppe-guide', 'offered');
        sessionStorage.setItem('steppe-remember', 'offered');
      });
    const tab = new ViewerTab(await context.newPage(), options.hasTouch ?? false);
    const { page, faults } = tab;
    page.setDefaultTimeout(SOON.timeout);
    page.on('console', (message) => {
      if (message.type() === 'error') faults.push(message.text());
    });
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('request', (request) => {
      if (new URL(request.url()).origin !== new URL(link).origin) faults.push(`Requested ${request.url()}`);
    });
    await page.goto(link);
    await page.waitForFunction(() => 'steppe' in globalThis);
    return tab;
  }

  renderer(): Promise<string> {
    return this.page.evaluate(() => steppe.renderer);
  }

  creatures(): Promise<DrawnCreature[]> {
    return this.page.evaluate(() => steppe.creatures());
  }

  densityTotal(): Promise<number> {
    return this.page.evaluate(() => steppe.densityTotal());
  }

  destination(): Promise<{ x: number; z: number } | null> {
    return this.page.evaluate(() => steppe.destination());
  }

  toScreen(x: number, z: number): Promise<{ x: number; y: number }> {
    return this.page.evaluate((point) => steppe.toScreen(point.x, point.z), { x, z });
  }

  async pixelsPerFoot(): Promise<number> {
    return this.page.evaluate(() => steppe.toScreen(1, 0).x - steppe.toScreen(0, 0).x);
  }

  /** Every panel is on screen, and none covers another. */
  async expectPanelsApart(): Promise<void> {
    const faults = await this.page.evaluate(() => {
      const panels = [...document.querySelectorAll('.panel, .minimap')]
        .map((panel) => ({ name: panel.className, box: panel.getBoundingClientRect() }))
        .filter(({ box }) => box.width > 0);
      return panels.flatMap(({ name, box }, place) => [
        ...(box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight
          ? [`${name} is cut off`]
          : []),
        ...panels
          .slice(0, place)
          .filter(
            (other) =>
              box.left < other.box.right &&
              box.right > other.box.left &&
              box.top < other.box.bottom &&
              box.bottom > other.box.top,
          )
          .map((other) => `${name} covers ${other.name}`),
      ]);
    });
    expect(faults).toEqual([]);
  }

  /** Panels are apart. On a phone, half of the screen is map, and whatever can be pressed has words and is 44 px each way. */
  async expectGoodLayout(moment: string): Promise<void> {
    const { width, height } = this.page.viewportSize() ?? SCREEN;
    if (SCREENSHOTS) {
      await this.page.waitForFunction(() => steppe.landIsComplete());
      await this.page.screenshot({ path: `${SCREENSHOTS}/${width}x${height}-${moment}.png` });
    }
    await this.expectPanelsApart();
    if (!this.isTouch) return;
    const { mapShare, poorControls } = await this.page.evaluate(() => {
      const points = Array.from({ length: 400 }, (_, place) => [
        ((place % 20) + 0.5) / 20,
        (Math.floor(place / 20) + 0.5) / 20,
      ]);
      const onMap = points.filter(([x, y]) =>
        document.elementFromPoint(x * innerWidth, y * innerHeight)?.closest('#map'),
      );
      const isPoor = (control: HTMLElement) => {
        const box = control.getBoundingClientRect();
        return Math.min(box.width, box.height) < 44 || (!control.textContent && control.dataset.icon !== 'close');
      };
      const controls = [...document.querySelectorAll<HTMLElement>('button, summary, label')];
      return {
        mapShare: onMap.length / points.length,
        poorControls: controls.filter((one) => one.checkVisibility() && isPoor(one)).map((one) => one.outerHTML),
      };
    });
    expect(mapShare, moment).toBeGreaterThanOrEqual(0.5);
    expect(poorControls, moment).toEqual([]);
  }

  /** All of it can be read without scrolling. */
  async expectInView(locator: Locator): Promise<void> {
    const share = await locator.evaluate(
      (element) =>
        new Promise((resolve) =>
          new IntersectionObserver(([entry]) => resolve(entry.intersectionRatio)).observe(element),
        ),
    );
    expect(share).toBeGreaterThan(0.99);
  }

  /** With a finger or the mouse, as the tab has. */
  async use(control: string | Locator): Promise<void> {
    const locator =
      typeof control === 'string'
        ? this.page.getByRole('button', { name: new RegExp(`^${control}`) }).first()
        : control;
    await (this.isTouch ? locator.tap() : locator.click());
  }

  async choose(...items: string[]): Promise<void> {
    for (const name of items) await this.use(this.page.getByRole('menuitem', { name }).first());
  }

  /** A tap or a click on a point of the world. */
  async pick(x: number, z: number): Promise<void> {
    const point = await this.toScreen(x, z);
    await (this.isTouch ? this.page.touchscreen.tap(point.x, point.y) : this.page.mouse.click(point.x, point.y));
  }

  /** A long press or a right-click. With times of their own, touches mean the same however slowly they are delivered. */
  async command(x: number, z: number): Promise<void> {
    if (!this.isTouch) return this.rightClick(x, z);
    const session = await this.page.context().newCDPSession(this.page);
    const [timestamp, touchPoints] = [Date.now() / 1000, [await this.toScreen(x, z)]];
    await session.send('Input.dispatchTouchEvent', { type: 'touchStart', timestamp: timestamp - 1, touchPoints });
    await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', timestamp, touchPoints: [] });
    await session.detach();
  }

  /** By the address, as a link would. */
  async lookAt(x: number, z: number, feetPerPixel: number): Promise<void> {
    await this.page.evaluate((hash) => Object.assign(location, { hash }).hash, `at=${x},${z}&zoom=${feetPerPixel}`);
    await expect.poll(() => this.offCentre({ x, z }), SOON).toBeLessThan(1);
  }

  notice(text: string | RegExp): Promise<void> {
    return this.page.locator('.notice', { hasText: text }).waitFor();
  }

  labels(): Promise<ReturnType<ViewerProbe['labels']>> {
    return this.page.evaluate(() => steppe.labels());
  }

  hudText(): Promise<string> {
    return this.page.innerText('#hud');
  }

  async untilDrawn(): Promise<void> {
    await this.page.waitForFunction(() => steppe.landIsComplete() && steppe.creatures().length > 0);
  }

  /** Turns the wheel over a point until there are at least this many pixels to the foot, and waits for the land. */
  async zoomInTo(pixelsPerFoot: number, x: number, z: number): Promise<void> {
    const point = await this.toScreen(x, z);
    await this.page.mouse.move(point.x, point.y);
    while ((await this.pixelsPerFoot()) < pixelsPerFoot) {
      const before = await this.pixelsPerFoot();
      await this.page.mouse.wheel(0, -60);
      await this.page.waitForFunction((scale) => steppe.toScreen(1, 0).x - steppe.toScreen(0, 0).x > scale, before);
    }
    // Whatever the pointer rests on has a label over it.
    await this.page.mouse.move(1, 1);
    await this.page.keyboard.press('Shift');
    await this.page.waitForFunction(() => steppe.landIsComplete());
  }

  probe<Name extends 'missiles' | 'cones' | 'soundsPlayed' | 'tick'>(name: Name): Promise<number | null> {
    return this.page.evaluate((asked: Name) => steppe[asked](), name as never);
  }

  async untilTick(tick: number): Promise<void> {
    await this.page.waitForFunction((wanted) => steppe.tick() === wanted, tick);
  }

  /** How far a point of the world is from the middle of the map, in pixels. */
  async offCentre({ x, z }: { x: number; z: number }): Promise<number> {
    const { width, height } = this.page.viewportSize() ?? SCREEN;
    const point = await this.toScreen(x, z);
    const [across, down] = MAP_CENTRES[layoutOf(width, height)];
    return Math.hypot(point.x - width * across, point.y - height * down);
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  panel(name: string): Locator {
    return this.page.getByRole('region', { name, exact: true });
  }

  async click(x: number, z: number, button: 'left' | 'right' = 'left'): Promise<void> {
    const point = await this.toScreen(x, z);
    await this.page.mouse.click(point.x, point.y, { button });
  }

  rightClick(x: number, z: number): Promise<void> {
    return this.click(x, z, 'right');
  }

  /** The red, green and blue on screen over a point of the world. The browser decodes its own screenshot. */
  async colorAt(x: number, z: number): Promise<number[]> {
    const png = await this.page.screenshot({ clip: { ...(await this.toScreen(x, z)), width: 2, height: 2 } });
    return this.page.evaluate(
      async (bytes) => {
        const canvas = new OffscreenCanvas(1, 1).getContext('2d') as OffscreenCanvasRenderingContext2D;
        canvas.drawImage(await createImageBitmap(new Blob([Uint8Array.from(bytes)])), 0, 0);
        return [...canvas.getImageData(0, 0, 1, 1).data.subarray(0, 3)];
      },
      [...png],
    );
  }
}
