// Swaps Pixi's generated code for plain functions, which a strict content security policy needs.
import 'pixi.js/unsafe-eval';
import { Application, isWebGLSupported, type WebGLRenderer } from 'pixi.js';
import { takeAccess, tokenInAddress } from './net/access.ts';
import { exposeProbe } from './probe.ts';
import { CameraKeys, isBrowserShortcut } from './scene/keys.ts';
import { BEYOND_THE_EDGE } from './scene/palette.ts';
import { showObstacle } from './ui/hud.tsx';
import { Viewer } from './viewer.ts';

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
    background: BEYOND_THE_EDGE,
    resolution: Math.min(devicePixelRatio, SHARPEST_RESOLUTION),
    autoDensity: true,
    // Figures and tiles have smooth edges of their own, and multisampling is dear without a GPU.
    antialias: false,
  });
  if (drawsInSoftware(app.renderer)) app.ticker.maxFPS = SOFTWARE_FRAME_RATE;
  document.getElementById('map')?.append(app.canvas);
  return app;
}

function takeCommands(viewer: Viewer, canvas: HTMLCanvasElement): void {
  canvas.addEventListener('contextmenu', (event) => {
    event.preventDefault();
    const point = viewer.camera.viewport.toWorld(event.offsetX, event.offsetY);
    void viewer.sendBand(point.x, point.y);
  });
  addEventListener('keydown', (event) => {
    if (isBrowserShortcut(event)) return;
    if (event.key.toLowerCase() === 'b') viewer.showBand();
    if (event.key.toLowerCase() === 'm') viewer.camera.showWorld();
  });
}

async function start(): Promise<void> {
  const access = takeAccess();
  // Pasting a new link over this page changes only the fragment, which loads nothing by itself.
  addEventListener('hashchange', () => {
    if (tokenInAddress()) location.reload();
  });
  if (!isWebGLSupported()) {
    return showObstacle('This browser has no WebGL', 'Turn on graphics acceleration, or try another browser.');
  }

  const app = await openCanvas();
  const viewer = new Viewer(app, access);
  const keys = new CameraKeys(viewer.camera);
  takeCommands(viewer, app.canvas);
  exposeProbe(viewer, app.renderer);
  app.ticker.add(({ deltaMS }) => {
    keys.advance(deltaMS);
    viewer.camera.stayOverWorld();
    viewer.scene?.draw(performance.now());
  });
}

void start();
