import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { playwrightScript } from '#main/routines/export/playwright/script'
import { readRoutineFile, writeRoutineFile } from '#main/routines/export/routine-file'
import { validated } from '#main/routines/validate'
import { damaged, noise, oneOf, runs, unlessRefused } from './fuzz.ts'

const FILE = `format: wheelhouse-routine
version: 1
name: Invoices
url: https://shop.example/{{month}}
parameters:
  - { name: month, type: date, default: today, format: dd.MM.yyyy }
steps:
  - kind: action
    action: { type: type, text: "{{month}}" }
    target: { role: textbox, name: Month }
  - kind: repeat
    sample: { role: link, name: PDF, row: [LF-1] }
    steps:
      - { kind: action, action: { type: press, key: Control+a } }
  - kind: check
    text: Done
`
const marks = oneOf(
  ': |- |? |*a|&a |!!binary |!!set |!!omap |!!timestamp |!x |<<: |[|]|{|}|,|#|>|~|.inf|\n|  |---\n',
  '|',
)
const scalars = oneOf(
  '~ "" [] {} [[]] .nan -1 1e999 true "{{x}}" "{{secret:a}}" !!set{} "\\0" "\\ud800" "d d" Tab+Enter',
)
const VALUES = [...FILE.matchAll(/(?<=: )(?:"[^"]*"|[^\s{[][^,}\n]*)/g)]
const withOtherValue = fc
  .tuple(fc.constantFrom(...VALUES), scalars)
  .map(([{ 0: old, index }, value]) => FILE.slice(0, index) + value + FILE.slice(index + old.length))

test('a damaged routine file is refused, or can be checked, exported and read again', async () => {
  expect(validated(readRoutineFile(FILE).procedure).steps).toHaveLength(3)
  const property = fc.asyncProperty(fc.oneof(damaged(FILE, fc.oneof(marks, noise)), withOtherValue), async (text) => {
    const routine = await unlessRefused(() => readRoutineFile(text))
    const procedure = routine && (await unlessRefused(() => validated(routine.procedure)))
    if (!procedure) return
    expect(readRoutineFile(writeRoutineFile(routine))).toEqual(routine)
    await unlessRefused(() => playwrightScript({ ...routine, procedure }))
  })
  await fc.assert(property, { ...runs(200), examples: [[FILE.replace('Control+a', 'Tab+Enter')]] })
})
