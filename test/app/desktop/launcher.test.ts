import { execFileSync } from 'node:child_process'
import { readFile, writeFile } from 'node:fs/promises'
import { expect, onTestFinished, test, vi } from 'vitest'
import { temporaryFolder } from '#test/support/temporary-folder'
import { writeLauncher } from '../../../app/desktop/launcher.ts'

test.skipIf(process.platform === 'win32')('the launcher keeps odd words whole, and replaces only itself', async () => {
  vi.stubEnv('HOME', await temporaryFolder())
  onTestFinished(() => void vi.unstubAllEnvs())

  await writeLauncher(['false'])
  const path = await writeLauncher(['printf', '%s|', "Zoë's $apps"])
  expect(execFileSync(path, ['two words'], { encoding: 'utf8' })).toBe("Zoë's $apps|two words|")

  await writeFile(path, 'from npm')
  await expect(writeLauncher(['false'])).rejects.toThrow('There is another')
  expect(await readFile(path, 'utf8')).toBe('from npm')
})
