// Swaps Pixi's generated code for plain functions, which a strict content security policy needs.
import 'pixi.js/unsafe-eval';
import { Application, isWebGLSupported, type WebGLRenderer } from 'pixi.js';
import { CameraKeys } from './input/camera-keys.ts';
import { listenForHotkeys } from './input/hotkeys.ts';
import { Invitation, tokenInAddress } from './net/invitation.ts';
import { exposeProbe } from './probe.ts';
import { BACKGROUND_COLOR } from './scene/palette.ts';
import { showError, showHud } from './ui/hud.tsx';
import { Viewer } from './viewer.ts';

const REFRESH_MS = 200;
const SHARPEST_RESOLUTION = 2;
/** Without a GPU, drawing takes the cores that a server on the same machine needs. */
const SOFTWARE_FRAME_RATE = 15;

function drawsInSoftware({ gl }: WebGLRenderer): boolean {
  const name = gl.getParameter(gl.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
  return /swiftshader|llvmpipe|software/i.test(name);
}

async function openCanvas(): Promise<Application> {
  const app = new Application<WebGLRenderer>();
  await app.init({
    preference: 'webgl',
    resizeTo: window,
    background: BACKGROUND_COLOR,
    resolution: Math.min(devicePixelRatio, SHARPEST_RESOLUTION),
    autoDensity: true,
    // Figures and tiles have smooth edges of their own, and multisampling is expensive without a GPU.
    antialias: false,
  });
  // The style sheet sets the cursor.
  app.renderer.events.cursorStyles.default = () => undefined;
  if (drawsInSoftware(app.renderer)) app.ticker.maxFPS = SOFTWARE_FRAME_RATE;
  document.getElementById('map')?.append(app.canvas);
  return app;
}

function watchGraphics(viewer: Viewer, canvas: HTMLCanvasElement): void {
  // Pixi asks for the context back, and then uploads everything again.
  for (const type of ['webglcontextlost', 'webglcontextrestored']) {
    canvas.addEventListener(type, () => {
      viewer.hasLostGraphics = type === 'webglcontextlost';
      viewer.invalidate();
    });
  }
}

function keepHudUpdated(viewer: Viewer): void {
  const refresh = () => {
    viewer.refresh(performance.now());
    if (!document.hidden) showHud(viewer);
  };
  setInterval(refresh, REFRESH_MS);
  // These bubble to the window after whatever they did, so the answer to a click or a key shows at once.
  for (const type of ['click', 'keydown', 'pointerup', 'change', 'hashchange', 'visibilitychange', 'resize'])
    addEventListener(type, () => {
      viewer.invalidate();
      refresh();
    });
  refresh();
}

async function start(): Promise<void> {
  const invitation = new Invitation();
  // Pasting a new link over this page changes only the fragment, which loads nothing by itself.
  addEventListener('hashchange', () => {
    if (tokenInAddress()) location.reload();
  });
  if (!isWebGLSupported()) {
    return showError('This browser has no WebGL', 'Turn on graphics acceleration, or try another browser.');
  }

  // Started first, so that it loads while the canvas opens.
  const feedWorker = new Worker(new URL('./net/feed-worker.ts', import.meta.url), { type: 'module' });
  const app = await openCanvas();
  const viewer = new Viewer(app, invitation, feedWorker);
  listenForHotkeys(viewer);
  const keys = new CameraKeys(viewer.camera);
  watchGraphics(viewer, app.canvas);
  keepHudUpdated(viewer);
  exposeProbe(viewer, app.renderer);
  app.ticker.remove(app.render, app);
  app.ticker.add(({ deltaMS }) => {
    keys.advance(deltaMS);
    if (viewer.draw(performance.now())) app.render();
  });
}

void start();
