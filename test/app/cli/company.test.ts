import { expect, test } from 'vitest'
import { beyondProxy, needsCompanyNetwork, startCompanyNetwork, useVariables } from '#test/support/company-network'
import { serveDecider } from '#test/support/decide-endpoint'
import { serveSite } from '#test/support/site'
import { terminal } from './command.ts'

needsCompanyNetwork()

// Elsewhere, and on a desktop, the browser goes by the system's settings.
test.runIf(process.platform === 'linux')(
  'the command and its browser sign in to the proxy of the variables',
  async () => {
    const network = await startCompanyNetwork({ login: 'ana hunter2' })
    const site = await serveSite({ '/': '<h1>Beyond the proxy</h1>' })
    const decider = await serveDecider(() => ({ type: 'complete' }))
    const proxy = `http://ana:hunter2@${network.host}`
    useVariables({ HTTP_PROXY: proxy, HTTPS_PROXY: proxy, SSL_CERT_FILE: network.authority })
    const { wheelhouse } = await terminal()

    const places = ['--url', beyondProxy(site.url, 'plain'), '--decider', beyondProxy(decider.url, 'secure')]
    const run = wheelhouse(['run', '--goal', 'Look', ...places], { XDG_CURRENT_DESKTOP: '', DESKTOP_SESSION: '' })
    expect(await run.exited).toMatchObject({ code: 0 })
    expect(decider.requests).toMatchObject([{ observation: expect.stringContaining('Beyond the proxy') }])
  },
)
