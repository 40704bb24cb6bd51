import { execFile } from 'node:child_process'
import { mkdir, readFile, symlink, writeFile } from 'node:fs/promises'
import { join, resolve } from 'node:path'
import { promisify } from 'node:util'
import { expect, onTestFinished, test } from 'vitest'
import { findOwner } from '#main/base/store/lock'
import { openEngine } from '#main/engine'
import { Client } from '#shared/commands/client'
import { serveAgent, toolCall } from '#test/e2e/operator'
import { testHost } from '#test/main/api/engine'
import { serveSite } from '#test/support/site'
import { temporaryFolder } from '#test/support/temporary-folder'

/** Somebody else's project, with the built package and Zod installed. */
async function project(home: string) {
  const cwd = await temporaryFolder()
  await mkdir(join(cwd, 'node_modules'))
  await symlink(resolve('.'), join(cwd, 'node_modules/wheelhouse'), 'junction')
  await symlink(resolve('node_modules/zod'), join(cwd, 'node_modules/zod'), 'junction')
  const env = { ...process.env, WHEELHOUSE_HOME: home }
  const node = async (...args: string[]) => (await promisify(execFile)(process.execPath, args, { cwd, env })).stdout
  const write = (file: string, code: string) => writeFile(join(cwd, file), code)
  return { cwd, node, write, run: (file: string, code: string) => write(file, code).then(() => node(file)) }
}

test('the examples of the reference run, and their types need nothing else', async () => {
  const reference = await readFile('app/library/README.md', 'utf8')
  const site = await serveSite({
    '/': `<form action="/results"><input name="q" aria-label="Search"></form>`,
    '/results': `<h1>Found</h1><script>report(location.search)</script>`,
  })
  const examples = Array.from(reference.matchAll(/```js\n(.*?)```/gs), ([, code]) =>
    code!.replaceAll('https://shop.example/', site.url),
  )
  const host = await testHost()
  const engine = await openEngine(host)
  onTestFinished(() => engine.close())
  const client = new Client(engine.connect())
  const { model } = await serveAgent(() => toolCall('complete', { result: '12 euros' }))
  await client.call('settings.update', { model })
  const registration = client.watch('actions.serve', {
    name: 'search_shop',
    description: 'For as long as it takes to save the routine',
    fields: { type: 'object', properties: { product: { type: 'string' } } },
  })
  await registration.next()
  const steps = [{ kind: 'action' as const, id: '1', action: { type: 'search_shop', product: '{{product}}' } }]
  const procedure = { url: site.url, parameters: [{ name: 'product' }], steps }
  await client.call('routines.create', { name: 'Look up', procedure })
  await registration.return()

  const { cwd, node, write, run } = await project(host.dataFolder)
  const printed: string[] = []
  for (const [index, code] of examples.entries()) printed.push(await run(`example-${index}.mjs`, code))

  expect(printed).toEqual([
    expect.stringContaining('heading "Found"'),
    expect.stringContaining('succeeded 12 euros'),
    expect.stringContaining("status: 'succeeded'"),
  ])
  expect(site.reports).toEqual(['?q=kettle', '?q=teapot'])
  expect(await readFile(join(cwd, 'results.png'), 'latin1')).toMatch(/^.PNG/)
  expect(await client.call('runs.list', {})).toMatchObject([{}, { client: 'A program' }, { client: 'Stock check' }])

  await write('imports.mts', examples.at(-1)!)
  await write('requires.cts', `import library = require('wheelhouse')\nexport type Session = library.BrowserSession`)
  const options = ['--noEmit', '--strict', '--module', 'nodenext', '--target', 'es2022', 'imports.mts', 'requires.cts']
  const compiler = node(resolve('node_modules/typescript/bin/tsc'), ...options)
  expect(await compiler.catch((error: { stdout: string }) => error.stdout || error)).toBe('')
})

test('with no engine it starts one, keeps to one driver, and leaves none behind', async () => {
  const home = await temporaryFolder()
  const site = await serveSite({ '/': `<script>onclick = (e) => report([e.isTrusted, e.clientX, e.clientY])</script>` })
  const { run } = await project(home)
  const printed = await run(
    'program.cjs',
    `require('wheelhouse').connect().then(async (wheelhouse) => {
      const tell = (work) => work.then(() => 'done', (error) => error.message).then(console.log)
      const session = await wheelhouse.openSession({ url: ${JSON.stringify(site.url)} })
      await session.handControlTo('person')
      await tell(session.click({ x: 1, y: 2 }))
      await tell(session.screenshot())
      await session.handControlTo('agent')
      await tell(session.click({ x: 30, y: 40 }))
      await tell(wheelhouse.runRoutine('Nothing'))
      await wheelhouse.close()
      await tell(session.stop())
      console.log((await session.ended()).status)
    })`,
  )

  const refusal = 'The person is driving this session.'
  expect(printed.trim().split('\n')).toEqual([
    refusal,
    refusal,
    'done',
    expect.stringContaining('Nothing'),
    'done',
    'succeeded',
  ])
  expect(site.reports).toEqual(['true,30,40'])
  expect(await findOwner(home)).toBeNull()
})
