import { readdir, readFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { LocalModels } from '#main/models/local/local-models'
import { startModelProcess } from '#test/support/script-process'
import { temporaryFolder } from '#test/support/temporary-folder'
import { REPOSITORY, serveHub } from './hub.ts'

const { signal } = new AbortController()

async function setUp() {
  const hub = await serveHub()
  vi.stubEnv('HF_ENDPOINT', hub.origin)
  onTestFinished(() => void vi.unstubAllEnvs())
  const dataFolder = await temporaryFolder()
  const models = new LocalModels({ dataFolder, startModelProcess })
  const status = (name = REPOSITORY) => models.status(name, signal)
  return { hub, dataFolder, models, status, download: () => Array.fromAsync(models.download(REPOSITORY, signal)) }
}

test('a model is downloaded only when asked for, once, and then needs no hub', async () => {
  const { hub, models, status, download } = await setUp()
  expect(await status()).toMatchObject({ bytes: 300_000, receivedBytes: 0, isReady: false })
  await expect(models.open(REPOSITORY)).rejects.toThrow(`wheelhouse model download ${REPOSITORY}`)
  expect(hub.ranges).toEqual([])

  const last = (await download()).at(-1)!
  expect(last).toMatchObject({ receivedBytes: 300_000, isReady: true })
  expect(hub.content.equals(await readFile(last.path))).toBe(true)
  vi.stubEnv('HF_ENDPOINT', `${hub.origin}/gone`)
  expect(await download()).toEqual([last])
})

test.each([true, false])('a paused download goes on (the server takes ranges: %s)', async (takesRanges) => {
  const { hub, models, status, download } = await setUp()
  const { send } = hub
  hub.send = (response, body) => response.write(body.subarray(0, 100_000))
  const stop = new AbortController()
  async function pauseMidway() {
    for await (const { receivedBytes } of models.download(REPOSITORY, stop.signal)) {
      if (receivedBytes < 99_000) continue
      await expect(download()).rejects.toThrow('is already being downloaded')
      stop.abort(new Error('Paused'))
    }
  }
  await expect(pauseMidway()).rejects.toThrow('Paused')
  const { receivedBytes, isReady, path } = await status()
  expect(isReady).toBe(false)

  Object.assign(hub, { send, takesRanges })
  await download()
  expect(hub.ranges).toEqual([undefined, `bytes=${receivedBytes}-`])
  expect(hub.content.equals(await readFile(path))).toBe(true)
})

test('a download that ends early is kept, and one that is damaged is deleted', async () => {
  const { hub, status, download } = await setUp()
  hub.send = (response, body) => response.end(body.subarray(0, 1000))
  await expect(download()).rejects.toThrow('The download broke off')
  expect(await status()).toMatchObject({ receivedBytes: 1000 })
  hub.send = (response, body) => response.end(body.toReversed())
  await expect(download()).rejects.toThrow("does not match the hub's checksum")
  expect(await readdir(dirname((await status()).path))).toEqual([])
})

test('a name that leads to no file says why', async () => {
  const { dataFolder, status } = await setUp()
  const cases: [string, string][] = [
    ['../../escape', 'names no embedded model'],
    ['maker/Absent', 'has no public model maker/Absent'],
    ['maker/Tiny', 'holds no model as one GGUF file'],
    [`${REPOSITORY}:F16`, 'after a colon: Tiny-Q2_K.gguf, Tiny-Q8_0.gguf, Tiny-Q4_K_M.gguf'],
    [`${REPOSITORY}:Q2_K`, 'gives no checksum'],
    [join(dataFolder, 'absent.gguf'), 'There is no model file'],
  ]
  for (const [name, problem] of cases) await expect(status(name)).rejects.toThrow(problem)
})

test('a hub that does not answer in time is given up on', async () => {
  const { status } = await setUp()
  const timeout = vi.spyOn(AbortSignal, 'timeout').mockReturnValueOnce(AbortSignal.abort())
  onTestFinished(() => timeout.mockRestore())
  await expect(status()).rejects.toThrow('did not answer in time')
})
