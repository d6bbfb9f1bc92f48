import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

export default defineConfig({
  root: 'renderer',
  // The same bundle is loaded from the app's own files and from the loopback host.
  base: './',
  plugins: [react()],
  build: {
    outDir: '../dist/renderer',
    emptyOutDir: true,
    // Nothing crosses a network, so one large script costs nothing.
    chunkSizeWarningLimit: 3000,
  },
});
