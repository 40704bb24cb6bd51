import { chmod } from 'node:fs/promises'
import { resolve } from 'node:path'
import react from '@vitejs/plugin-react'
import { defineConfig } from 'electron-vite'
import { libraryTypes } from './tooling/library-types.ts'
import { pageScript } from './tooling/page-script.ts'
import { pdfCMaps } from './tooling/pdf-cmaps.ts'

/** Bundling drops the packages' own licence files, so each build gathers them. */
const license = { fileName: 'third-party-licenses.md' }

// One CommonJS build serves Electron's main process and plain Node alike, with ESM-only packages bundled in.
export default defineConfig({
  main: {
    // npm marks the command as executable only when it first links it, and each build writes it anew.
    plugins: [
      pageScript(),
      libraryTypes(),
      pdfCMaps(),
      { name: 'executable', writeBundle: () => chmod('out/main/cli.cjs', 0o755) },
    ],
    build: {
      target: 'node18',
      license,
      // The optional dependencies bring binaries, which cannot be bundled.
      externalizeDeps: { include: ['keytar', 'node-notifier'] },
      // Electron's ES module loader cannot read inside app.asar, so a lazy import must be a `require` too.
      rolldownOptions: { output: { dynamicImportInCjs: false } },
      lib: {
        entry: {
          desktop: 'app/desktop/main.ts',
          cli: 'app/cli/main.ts',
          library: 'app/library/main.ts',
          'script-process': 'app/script-process.ts',
          'pdf-process': 'app/pdf-process.ts',
          'model-process': 'app/model-process.ts',
          'engine-process': 'app/cli/engine/engine-process.ts',
          'keeper-process': 'app/cli/shell/keeper-process.ts',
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
    // It is read from the disk or from this machine, so one chunk is the quickest.
    build: {
      target: 'chrome114',
      license,
      minify: true,
      chunkSizeWarningLimit: 1500,
      rolldownOptions: { input: resolve('renderer/index.html') },
    },
  },
})
