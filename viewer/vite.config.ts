import { defineConfig } from 'vite';

export default defineConfig({
  // Relative URLs let a reverse proxy serve the viewer under a sub-path.
  base: './',
  worker: { format: 'es' },
  build: {
    outDir: '../dist/viewer',
    emptyOutDir: true,
    // The content security policy allows no data: URLs.
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 1000,
  },
});
