import { appendFile, readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { temporaryFolder } from '#test/support/temporary-folder'
import { hasAutostart, setAutostart } from '../../../app/desktop/autostart.ts'

test("an autostart entry keeps odd paths whole, and follows the desktop's own switch", async () => {
  const folder = await temporaryFolder()
  const entry = join(folder, 'autostart', 'wheelhouse.desktop')
  vi.stubEnv('XDG_CONFIG_HOME', folder)
  onTestFinished(() => void vi.unstubAllEnvs())

  await setAutostart(['/opt/My Apps/100% "$x"', '--hidden'])
  expect(await readFile(entry, 'utf8')).toContain(String.raw`Exec="/opt/My Apps/100%% \\"\\$x\\"" "--hidden"`)
  expect(await hasAutostart()).toBe(true)
  await appendFile(entry, 'Hidden=true\n')
  expect(await hasAutostart()).toBe(false)
  await setAutostart(null)
  await expect(readFile(entry)).rejects.toThrow('ENOENT')
})
