import { join } from 'node:path'
import { build } from 'esbuild'
import { expect, test } from 'vitest'
import { browse } from '#test/support/session'

test('fills in a page of controlled React components, with their portals and modal layers', async () => {
  const { outputFiles } = await build({
    entryPoints: [join(import.meta.dirname, 'react-page.tsx')],
    bundle: true,
    minify: true,
    jsx: 'automatic',
    write: false,
  })
  const { act, click, type, refused, text } = await browse({
    '/': '<body><script src=/page.js></script>',
    '/page.js': (_, response) =>
      response.writeHead(200, { 'content-type': 'text/javascript' }).end(outputFiles[0]!.text),
  })
  await type('"Filter"', 'tart')
  expect(text()).toContain('Listing Pear tart.')
  await type('"Filter"', '')
  expect(text()).toContain('Listing Apple, Pear, Pear tart.')

  expect(await act({ type: 'select', on: '"Fruit"', option: 'Pear' })).toContain('now shows "Pear"')
  expect(await act({ type: 'like', on: '"Gift"' })).toContain('now on')
  await click('"More"')
  await click('"Hurry"')
  await click('"Review"')
  expect(text()).toContain('Pear true urgent')
  expect(await refused({ type: 'click', on: '"More"' })).toMatch(/covered by/)
})
