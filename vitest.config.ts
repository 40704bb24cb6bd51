import { defineConfig } from 'vitest/config'
import { pageScript } from './page-script.plugin.ts'

export default defineConfig({
  plugins: [pageScript()],
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: ['test/support/keyring-setup.ts'],
    // The cache would not notice a change in what a page script imports.
    fsModuleCache: false,
    // Each worker drives a real browser.
    maxWorkers: 2,
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 20_000, interval: 20 } },
  },
})
