import { mkdir, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { findBrowser } from '#main/browser/launch/find-browser'
import { temporaryFolder } from '#test/support/temporary-folder'

test.skipIf(process.platform === 'win32')('CHROME_PATH may name an app as the Finder does', async () => {
  const app = join(await temporaryFolder(), 'Google Chrome Beta.app')
  const program = join(app, 'Contents', 'MacOS', 'Google Chrome Beta')
  await mkdir(dirname(program), { recursive: true })
  await writeFile(program, '', { mode: 0o755 })
  vi.stubEnv('CHROME_PATH', `${app}/`)
  onTestFinished(() => void vi.unstubAllEnvs())
  expect(await findBrowser()).toBe(program)
})
