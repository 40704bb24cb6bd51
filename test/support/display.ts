import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createInterface } from 'node:readline'
import which from 'which'
import { needs } from './needs.ts'

/** On Linux without a desktop, starts a display. Returns what stops it. */
async function openDisplay() {
  if (process.platform !== 'linux' || process.env.DISPLAY || process.env.WAYLAND_DISPLAY) return undefined
  if (!(await which('Xvfb', { nothrow: true }))) throw new Error('There is no display. Install xvfb.')
  const server = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', '1600x1000x24'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  })
  const [display] = await once(createInterface(server.stdout), 'line')
  process.env.DISPLAY = `:${display}`
  return () => {
    delete process.env.DISPLAY
    server.kill()
  }
}

export function needsDisplay() {
  needs('real windows', openDisplay)
}
