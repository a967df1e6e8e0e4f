import react from '@vitejs/plugin-react';
import { defineConfig } from 'vitest/config';

const server = process.env.RUNNEL_SERVER ?? 'http://127.0.0.1:8080';

export default defineConfig({
  // A proxy may offer the server under any path.
  base: './',
  plugins: [react()],
  build: {
    outDir: 'static/app',
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 2000,
    reportCompressedSize: false,
    rolldownOptions: { checks: { moduleLevelDirective: false, pluginTimings: false } },
  },
  server: { proxy: { '/nifi-api': server, '/runnel-api': server } },
  test: {
    projects: [
      { test: { name: 'unit', include: ['src/**/*.test.{ts,tsx}'], testTimeout: 60_000 } },
      {
        test: {
          name: 'browser',
          include: ['e2e/**/*.test.ts'],
          testTimeout: 90_000,
          hookTimeout: 60_000,
          expect: { poll: { timeout: 15_000 } },
        },
      },
      {
        test: {
          name: 'corpus',
          include: ['e2e/*.corpus.ts'],
          testTimeout: 300_000,
          hookTimeout: 60_000,
          expect: { poll: { timeout: 15_000 } },
        },
      },
      { test: { name: 'bench', include: ['e2e/*.bench.ts'], testTimeout: 300_000, hookTimeout: 60_000 } },
    ],
    maxWorkers: 2,
  },
});
