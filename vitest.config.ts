import { join } from 'node:path'
import { configDefaults, defineConfig } from 'vitest/config'
import { failureList } from './tooling/failure-list.ts'
import { pageScript } from './tooling/page-script.ts'

/** They mock a module or end a keyring, which the next file in their process would notice. */
const LONERS = [
  'test/main/models/back-off.test.ts',
  'test/main/accounts/{keychain,vault}.test.ts',
  'test/main/runs/memory.test.ts',
]

/** They need all of a browser, with its windows and its own pages, or use the product as a whole. */
const WHOLE = [
  'test/e2e/**/*.test.ts',
  'test/app/manual.test.ts',
  'test/app/cli/{company,processes,run}.test.ts',
  'test/main/actions/windows.test.ts',
  'test/main/writes/connections.test.ts',
  'test/main/browser/{isolated-frames,launch,profiles,prompts,real-window}.test.ts',
  'test/main/routines/record/capture/browser.test.ts',
]

/** The others can use Chromium's headless shell, in which a fresh context costs a third as much. */
const { WHEELHOUSE_TEST_SHELL: shell } = process.env
const env = shell ? { CHROME_PATH: shell } : {}

export default defineConfig({
  plugins: [pageScript()],
  test: {
    reporters: [...configDefaults.reporters, failureList],
    globalSetup: ['test/support/keyring-setup.ts'],
    setupFiles: ['test/support/file-setup.ts'],
    // Loading the engine anew for each file would take longer than most of their tests.
    projects: [
      { extends: true, test: { name: 'whole', include: WHOLE, isolate: false } },
      {
        extends: true,
        test: { name: 'parts', include: ['test/**/*.test.ts'], exclude: [...WHOLE, ...LONERS], isolate: false, env },
      },
      { extends: true, test: { name: 'apart', include: LONERS, env } },
    ],
    env: { NODE_COMPILE_CACHE: join(import.meta.dirname, 'node_modules', '.cache', 'compiled') },
    // The cache would not notice a change in what a page script imports.
    fsModuleCache: false,
    // Each drives a real browser, and spends part of its time waiting for it.
    maxWorkers: 3,
    // Only to end a test that hangs. The longest takes about a minute.
    testTimeout: 240_000,
    hookTimeout: 90_000,
    expect: { poll: { timeout: 30_000, interval: 20 } },
  },
})
