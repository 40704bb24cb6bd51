import { randomUUID } from 'node:crypto'
import { mkdir, readFile } from 'node:fs/promises'
import { get } from 'node:https'
import { list } from 'tar'
import { expect, test } from 'vitest'
import { z } from 'zod'
import { Gone } from '#main/browser/errors'
import { readYaml } from '#main/routines/export/read-yaml'
import { explainIssues, messageOf } from '#shared/errors'
import { explain } from '#shared/text/explain'
import { serveSite } from '#test/support/site'
import { temporaryFolder } from '#test/support/temporary-folder'

const failureOf = async (work: () => unknown) =>
  Promise.resolve()
    .then(work)
    .then(() => 'It worked', messageOf)

const errorOf = (emitter: NodeJS.EventEmitter) =>
  new Promise<string>((resolve) => emitter.on('error', (error) => resolve(messageOf(error))))

test('what the system and the libraries really say becomes a cause and a remedy', async () => {
  const folder = await temporaryFolder()
  expect(explain(`Could not read a.csv: ${await failureOf(() => readFile(`${folder}/a.csv`))}`)).toBe(
    'Could not read a.csv. The file or its folder is not there. Check that it was not moved, and that its drive is connected.',
  )
  expect(explain(await failureOf(() => mkdir(folder)))).toMatch(/^A file and a folder have been mixed up/)

  const archive = await failureOf(() => list({ strict: true }).end(Buffer.alloc(1024, 'x')))
  expect(explain(`The file cannot be read as a backup: ${archive}`)).toBe(
    'The file cannot be read as a backup. It is damaged, or is another kind of file. Choose another file, or copy this one again.',
  )
  expect(explain(await failureOf(() => readYaml('name: a\nsteps: b: c', new Set())))).toBe(
    'The file cannot be read as a routine, from line 2 on. Correct that line, or export the routine again.',
  )
  expect(explain(await failureOf(() => JSON.parse('{"a": 1,}')))).toMatch(/^A bracket, a comma/)

  const Limits = z.object({ limits: z.object({ maxSteps: z.int().min(1), name: z.string() }) })
  const flawOf = (limits: object) =>
    explain(`The file is not valid. ${explainIssues(Limits.safeParse({ limits }).error!)}`)
  expect(flawOf({ maxSteps: 0 })).toBe(
    'The file is not valid. “max steps” must be at least 1. Correct that, and try again.',
  )
  expect(flawOf({ maxSteps: 1 })).toBe('The file is not valid. “name” is missing. Correct that, and try again.')

  const site = await serveSite({})
  expect(explain(await errorOf(get(site.url.replace('http', 'https'))))).toMatch(
    /^A secure connection could not be made\. Check/,
  )
})

test.for([
  [
    'The proxy at p:8 cannot be used (connect ECONNREFUSED 10.0.0.1:8). Check that you are on its network.',
    'The proxy at p:8 cannot be used. Nothing answers at that address. Check that you are on its network.',
  ],
  [
    'Could not open https://a.test/: there is no site of that name (net::ERR_NAME_NOT_RESOLVED).',
    'Could not open https://a.test/: there is no site of that name. Check its spelling, and that this computer is online.',
  ],
  [`There is no run ${randomUUID()}.`, 'That run is no longer there. It may have been deleted.'],
  ['The site shows an error page (HTTP 503).', 'The site shows an error page: it is busy or down.'],
  ['OpenAI answered with error 500: Sorry', 'OpenAI answered that it has a fault of its own: Sorry'],
  ['{{item.Price}} is empty, and not "{{price}}".', '“Price of item” is empty, and not "{{price}}".'],
  [new Gone().message, 'That element is no longer on the page.'],
  ['Only the person can answer this. Use ask_person.', 'Only you can answer this.'],
  ['"Pay" is covered by the dialog [ref=e7]. Deal with that first.', '"Pay" is covered by the dialog.'],
  [
    'The agent gave 3 unusable replies in a row. The last: Your reply held no tool call. Reply with exactly one.',
    'The agent gave 3 unusable replies in a row. Try again, or choose another model in Settings.',
  ],
])('%s', ([message, plain]) => {
  expect(explain(message!)).toBe(plain)
})

test.for([
  'The page shows "Error: ECONNREFUSED. Use ask_person.", and not the list.',
  'The site said: Invalid email address',
  `Order ${randomUUID()} is not in the list.\nUse a passphrase of at least 8 characters. `,
])('the words of a page, and those that are plain, stay: %s', (message) => {
  expect(explain(message)).toBe(message)
})
