import { defineConfig } from 'vitest/config'
import { pageScript } from '../../tooling/page-script.ts'

// These install or package the product, which takes minutes and the network. So they are no part of `npm test`.
export default defineConfig({
  plugins: [pageScript()],
  test: {
    include: ['test/install/*.check.ts'],
    globalSetup: ['test/support/keyring-setup.ts'],
    testTimeout: 180_000,
    hookTimeout: 600_000,
    expect: { poll: { timeout: 30_000, interval: 20 } },
  },
})
