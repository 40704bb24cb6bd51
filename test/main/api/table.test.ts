import { expect, test } from 'vitest'
import { DEFAULT_SETTINGS } from '#shared/model/settings'
import { realKeychain } from '#test/support/keyring'
import { serveModel } from '#test/support/model-server'
import { testEngine, viewClient, waitingRun } from './engine.ts'

test('changes only the settings that are given', async () => {
  const { client } = await testEngine()

  expect(await client.call('settings.update', { maxSteps: 7, theme: undefined })).toEqual({
    ...DEFAULT_SETTINGS,
    maxSteps: 7,
  })
  await expect(client.call('settings.update', { maxSteps: 0 })).rejects.toMatchObject({ kind: 'usage' })
})

test('a saved key reaches its server, and is hidden when the server repeats it', async (context) => {
  const { client, host } = await testEngine()
  await realKeychain(context, host.dataFolder)
  const apiKey = 'marker-api-key'
  const { model, requests } = await serveModel('openai', () => ({ status: 401, message: `${apiKey} is wrong` }))
  await client.call('settings.update', { model })
  await client.call('settings.setApiKey', { provider: 'openai', apiKey })

  expect(await client.call('settings.hasApiKey', { provider: 'openai' })).toBe(true)
  await expect(client.call('settings.testModel', { model })).rejects.toThrow('It said: [secret] is wrong')
  expect(requests).toMatchObject([{ key: apiKey }])
})

test('a key that is also the name of the model does not corrupt the settings', async () => {
  const { client } = await testEngine()
  const { model } = await serveModel('openai-compatible', () => ({ tool: 'confirm', args: '{}' }))
  await client.call('settings.testModel', { model, apiKey: model.name })

  expect(await client.call('settings.update', { model })).toMatchObject({ model })
  expect(await client.call('settings.get', {})).toMatchObject({ model })
})

test('input that is sent without waiting reaches the page in order', async () => {
  const { client } = await testEngine()
  const { runId, liveViewEndpoint, site } = await waitingRun(client, '<input autofocus oninput="report(this.value)">')
  const view = await viewClient(liveViewEndpoint)
  await view.call('runs.takeControl', { runId })
  const text = 'thequickbrownfox'
  await Promise.all(
    Array.from(text, (letter) => view.call('view.input', { runId, input: { kind: 'insert', text: letter } })),
  )

  await expect.poll(() => site.reports.at(-1)).toBe(text)
})

test('opens no file that the run did not download', async () => {
  const { client, host } = await testEngine()
  const { runId } = await waitingRun(client)

  await expect(client.call('runs.openDownload', { runId, path: import.meta.filename, reveal: false })).rejects.toThrow(
    'did not download that file',
  )
  expect(host.openFile).not.toHaveBeenCalled()
})
