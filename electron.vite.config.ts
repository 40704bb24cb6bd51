import react from '@vitejs/plugin-react'
import { defineConfig } from 'electron-vite'
import { pageScript } from './page-script.plugin.ts'

// One CommonJS build serves Electron's main process and plain Node alike, with ESM-only packages bundled in.
export default defineConfig({
  main: {
    plugins: [pageScript()],
    build: {
      target: 'node18',
      // The optional dependencies bring binaries, which cannot be bundled.
      externalizeDeps: { include: ['keytar', 'node-notifier'] },
      // Electron's ES module loader cannot read inside app.asar, so a lazy import must be a `require` too.
      rolldownOptions: { output: { dynamicImportInCjs: false } },
      lib: {
        entry: {
          desktop: 'app/desktop/main.ts',
          cli: 'app/cli/main.ts',
          'engine-process': 'app/cli/engine-process.ts',
        },
        formats: ['cjs'],
      },
    },
  },
  preload: {
    build: { target: 'node18', lib: { entry: { preload: 'app/desktop/preload.ts' }, formats: ['cjs'] } },
  },
  renderer: {
    root: 'renderer',
    plugins: [react()],
    build: { target: 'chrome114', minify: true, rolldownOptions: { input: 'renderer/index.html' } },
  },
})
