import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { temporaryFolder } from '#test/support/temporary-folder'
import { pairs } from '../../app/cli/runs/options.ts'
import { readArguments } from '../../app/cli/shell/arguments.ts'
import { ActFlags } from '../../app/cli/shell/flags.ts'
import { lastStep } from '../../app/cli/shell/log.ts'
import { readStep } from '../../app/cli/shell/step.ts'
import { anyText, damaged, oneOf, runs, soup } from './fuzz.ts'

const SESSION = ['--name', 'shop', '--attempt', '1']
/** Without `--out`, which would make folders wherever it is told to. */
const word = fc.oneof(
  oneOf(
    '--selector --text --y --full --full=1 --timeout-ms --y=bottom --no-full -x -xy -- - --= --__proto__ 5 #a {"type":"back"}',
  ),
  anyText,
)

test('arguments are refused in words, or are a step that JSON can carry', async () => {
  const cwd = await temporaryFolder()
  const lines = fc.tuple(oneOf('aria shot click type scroll observe do x'), fc.array(word, { maxLength: 4 }))
  const property = fc.property(lines, ([action, words]) => {
    let step: object
    try {
      ;({ step } = readStep(ActFlags, readArguments([...SESSION, action, ...words]), { cwd, archive: '.' }))
    } catch (error) {
      expect(error).toMatchObject({ name: 'Error', message: expect.not.stringContaining('undefined') })
      return
    }
    expect(JSON.parse(JSON.stringify(step))).toEqual({ ...step, action })
  })
  await fc.assert(property, runs(500))
})

test('any text can be typed, even one that looks like a flag', async () => {
  const cwd = await temporaryFolder()
  const property = fc.property(word, fc.boolean(), (text, isJoined) => {
    const line = [...SESSION, 'type', ...(isJoined ? [`--text=${text}`] : ['--text', text]), '--selector', '#a']
    expect(readStep(ActFlags, readArguments(line), { cwd, archive: '.' }).step).toMatchObject({ text, selector: '#a' })
  })
  await fc.assert(property, runs(100))
})

test('NAME=VALUE keeps any value', async () => {
  const property = fc.property(oneOf('a größe __proto__ constructor'), soup(oneOf('=| |a', '|')), (name, value) => {
    expect(Object.entries(pairs(`${name}=${value}`))).toEqual([[name, value]])
  })
  await fc.assert(property, runs(100))
})

test('the count of a log goes on from its last whole line', async () => {
  const property = fc.property(damaged('{"step":8,"exit":0}\n'), (tail) => {
    const step = lastStep(`{"step":7}\n${tail}`)
    expect(Number.isSafeInteger(step) && step >= 0).toBe(true)
    if (!tail.includes('"step"')) expect(step).toBe(7)
  })
  await fc.assert(property, runs(200))
})
