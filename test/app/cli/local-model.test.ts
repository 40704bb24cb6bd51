import { expect, test } from 'vitest'
import { REPOSITORY, serveHub } from '#test/main/models/local/hub'
import { terminal } from './command.ts'

test('a download needs a yes, shows its size and its progress, and says how to use the model', async () => {
  const [hub, { wheelhouse }] = await Promise.all([serveHub(), terminal()])
  const download = (...flags: string[]) =>
    wheelhouse(['model', 'download', REPOSITORY, ...flags], { HF_ENDPOINT: hub.origin }).exited

  expect(await download()).toMatchObject({ code: 2, stderr: expect.stringMatching(/download of 1 MB.*Add --yes/) })
  expect(hub.ranges).toEqual([])
  expect(await download('--yes')).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('Downloaded 100% of 1 MB'),
    stdout: expect.stringContaining(`--model local:${REPOSITORY}`),
  })
})
