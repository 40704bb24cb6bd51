import { execFile } from 'node:child_process'
import { mkdir } from 'node:fs/promises'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { expect, test } from 'vitest'
import { beyondProxy, needsCompanyNetwork, startCompanyNetwork, useVariables } from '#test/support/company-network'
import { serveModel } from '#test/support/model-server'
import { needsServerProgram } from '#test/support/server-program'
import { serveSite } from '#test/support/site'
import { temporaryFolder } from '#test/support/temporary-folder'
import { needsElectron, openWindow } from './electron.ts'
import { link, operate, toolCall } from './operator.ts'

needsElectron()
needsCompanyNetwork()
needsServerProgram('certutil')

/** On Linux, Chromium keeps a list of authorities of its own. */
async function homeThatTrusts(authority: string) {
  const home = await temporaryFolder()
  const list = join(home, '.pki/nssdb')
  await mkdir(list, { recursive: true })
  await promisify(execFile)('certutil', ['-d', `sql:${list}`, '-A', '-t', 'C,,', '-n', 'Company', '-i', authority])
  return home
}

// Only there can a test give one program system settings of its own: without a desktop, they are in `auto_proxy`.
test.runIf(process.platform === 'linux')(
  "behind the system's proxy, a model is picked from its list, tested and used, and the browser gets through too",
  async () => {
    const network = await startCompanyNetwork()
    const site = await serveSite({
      '/': '<h1>Total: 12 crates</h1>',
      '/proxy.pac': (_, response) => response.end(`function FindProxyForURL() { return 'PROXY ${network.host}' }`),
    })
    const answers = [null, toolCall('confirm', { ok: true }), toolCall('complete', { result: '12 crates' })]
    const { model, requests } = await serveModel(
      'anthropic',
      (index) => answers[index] ?? new Promise(() => {}),
      undefined,
      { name: 'claude-sonnet-9' },
    )
    useVariables({})
    const { app, page } = await openWindow(await temporaryFolder(), {
      auto_proxy: `${site.origin}/proxy.pac`,
      XDG_CURRENT_DESKTOP: '',
      DESKTOP_SESSION: '',
      SSL_CERT_FILE: network.authority,
      HOME: await homeThatTrusts(network.authority),
      WHEELHOUSE_VAULT_KEY: 'correct horse battery',
    })
    const { button, sees, standing } = operate(page)

    await link(page, 'Settings').click()
    await page.getByLabel('Server address').fill(beyondProxy(model.baseUrl!, 'secure'))
    await app.evaluate(({ clipboard }) => clipboard.writeText('key-that-is-right'))
    await page.getByLabel('API key').press('Control+V')
    await sees('From the provider’s own list')
    expect(await page.getByLabel('Model name').inputValue()).toBe(model.name)

    await button('Test connection').click()
    await expect.poll(() => requests.length).toBe(1)
    await button('Cancel test').click()
    await requests[0]!.closed
    await button('Test connection').click()
    await sees('The connection works')
    await button('Save').click()

    await link(page, 'Go to your goal').click()
    await page.getByLabel('Goal').fill('Count the crates')
    await page.getByLabel('Start address').fill(beyondProxy(site.url, 'secure'))
    await button('Start run').click()
    await standing('Done')
    expect(JSON.stringify(requests[2]!.body)).toContain('Total: 12 crates')
  },
)
