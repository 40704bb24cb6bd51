import { expect, test } from 'vitest'
import { terminal } from './command.ts'

// Elsewhere there is always a display.
test.runIf(process.platform === 'linux')('`app` with no display says so, and what works without one', async () => {
  const { wheelhouse } = await terminal()
  const { code, stderr } = await wheelhouse(['app', '--hidden'], { DISPLAY: '', WAYLAND_DISPLAY: '' }).exited
  expect(stderr).toMatch(/no display.*wheelhouse run/)
  expect(code).toBe(3)
})
