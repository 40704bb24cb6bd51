import { execFile } from 'node:child_process'
import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { Changes } from '#main/base/changes'
import { temporaryFolder } from '#test/support/temporary-folder'

vi.mock('node:child_process', { spy: true })

// Only macOS can show the attribute. This shows the call, and that a download survives where the call fails.
test('on macOS a download is quarantined before it gets its name, and so is its copy', async () => {
  vi.resetModules()
  const { Downloads } = await import('#main/browser/network/downloads')
  const { keepIn } = await import('#main/fleet/worker/artifacts')
  const [folder, kept] = [await temporaryFolder(), await temporaryFolder()]
  const platform = vi.spyOn(process, 'platform', 'get').mockReturnValue('darwin')
  onTestFinished(() => platform.mockRestore())
  const downloads = new Downloads({ folder, changes: new Changes(), currentPage: () => '' })
  const saveAs = (path: string) => writeFile(path, 'Hello')
  await downloads.save({ suggestedFilename: () => 'setup.dmg', saveAs, delete: async () => {} }, 'setup.dmg')
  const download = { name: 'setup.dmg', path: join(folder, 'setup.dmg'), bytes: 5 }
  expect(downloads.all).toMatchObject([{ status: 'saved', ...download }])
  await keepIn(kept, [download])

  const mark = ['-w', 'com.apple.quarantine', expect.stringMatching(/^0081;[\da-f]{8};Wheelhouse;[\dA-F-]{36}$/)]
  expect(vi.mocked(execFile).mock.calls.map((call) => call.slice(0, 2))).toEqual([
    ['/usr/bin/xattr', [...mark, expect.stringMatching(/\.part$/)]],
    ['/usr/bin/xattr', [...mark, join(kept, 'setup.dmg')]],
  ])
})
