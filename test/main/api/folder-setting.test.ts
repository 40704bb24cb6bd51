import { homedir } from 'node:os'
import { expect, test } from 'vitest'
import { testEngine } from './engine.ts'

test('the download folder understands ~, and refuses what is no folder', async () => {
  const { client } = await testEngine()
  const choose = (downloadFolder: string | null) => client.call('settings.update', { downloadFolder })

  expect(await choose('~/')).toMatchObject({ downloadFolder: homedir() })
  await expect(choose('Downloads')).rejects.toThrow('Give the whole path')
  await expect(choose(import.meta.filename)).rejects.toThrow('is a file')
  await expect(choose(`${import.meta.dirname}/nothing`)).rejects.toThrow('There is no folder')
  expect(await client.call('settings.update', { maxSteps: 5 })).toMatchObject({ downloadFolder: homedir() })
  expect(await choose(null)).toMatchObject({ downloadFolder: null })
})
