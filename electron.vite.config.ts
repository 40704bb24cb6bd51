import react from '@vitejs/plugin-react'
import { defineConfig } from 'electron-vite'
import { pageScript } from './page-script.plugin.ts'

// One CommonJS build serves Electron's main process and plain Node alike, with ESM-only packages bundled in.
export default defineConfig({
  main: {
    plugins: [pageScript()],
    build: {
      target: 'node18',
      lib: {
        entry: { desktop: 'app/desktop/main.ts', cli: 'app/cli/main.ts' },
        formats: ['cjs'],
      },
    },
  },
  preload: {
    build: { target: 'chrome114', lib: { entry: { preload: 'app/desktop/preload.ts' }, formats: ['cjs'] } },
  },
  renderer: {
    root: 'renderer',
    plugins: [react()],
    build: { target: 'chrome114', minify: true, rolldownOptions: { input: 'renderer/index.html' } },
  },
})
