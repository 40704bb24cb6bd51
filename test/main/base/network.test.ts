import { X509Certificate } from 'node:crypto'
import { once } from 'node:events'
import { readFile, writeFile } from 'node:fs/promises'
import { type AddressInfo, connect, createServer } from 'node:net'
import { pipeline } from 'node:stream'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { describe, expect, onTestFinished, test } from 'vitest'
import { WebSocketServer } from 'ws'
import { z } from 'zod'
import { postJson } from '#main/alerts/channels/post-json'
import { exemptThisComputer, followSystemProxies, routesTo } from '#main/base/network/proxies'
import { request } from '#main/base/network/requests'
import { attachToBrowser } from '#main/browser/launch/launch'
import { ServerApi } from '#main/fleet/client/server-api'
import { LocalModels } from '#main/models/local/local-models'
import { testModel } from '#main/models/model'
import { beyondProxy, needsCompanyNetwork, startCompanyNetwork, useVariables } from '#test/support/company-network'
import { freePort } from '#test/support/free-port'
import { keySources } from '#test/support/key-sources'
import { serveModel } from '#test/support/model-server'
import { startModelProcess } from '#test/support/script-process'
import { serveSite } from '#test/support/site'
import { temporaryFolder } from '#test/support/temporary-folder'
import { REPOSITORY, serveHub } from '../models/local/hub.ts'

const { signal } = new AbortController()
const serveHello = () => serveSite({ '/': (_, response) => response.end('"Hello"') })

function useSystemProxies(answer: string) {
  followSystemProxies(async () => answer)
  onTestFinished(() => followSystemProxies(async () => 'DIRECT'))
}

test.for([
  ['https://a.test', { HTTPS_PROXY: 'proxy.test:3128' }, 'http://proxy.test:3128/'],
  ['https://a.test', { ALL_PROXY: 'socks5h://all.test', HTTP_PROXY: 'web.test' }, 'socks5h://all.test'],
  ['https://a.test', { HTTP_PROXY: 'web.test' }, 'https://system.test:1/ socks4://next.test:2 direct'],
  ['https://a.b.test', { NO_PROXY: 'c.test, b.test' }, 'direct'],
  ['https://ab.test', { NO_PROXY: '.b.test,ab.test:80', HTTPS_PROXY: 'p.test' }, 'http://p.test/'],
  ['http://10.1.2.3', { NO_PROXY: '10.0.0.0/99,10.0.0.0/8' }, 'direct'],
  ['http://11.1.2.3', { NO_PROXY: '10.0.0.0/8,2.3', HTTP_PROXY: 'p.test' }, 'http://p.test/'],
  ...['localhost', 'a.localhost', '127.0.0.2', '[::1]'].map((host) => [
    `http://${host}:1`,
    { ALL_PROXY: 'p.test' },
    'direct',
  ]),
] as [string, Record<string, string>, string][])('%s with %j goes by %s', async ([target, variables, routes]) => {
  useVariables(variables)
  useSystemProxies('HTTPS system.test:1;SOCKS next.test:2;DIRECT')
  expect((await routesTo(new URL(target))).join(' ')).toBe(routes)
})

test('a body can still be given up after a garbage collection', async () => {
  const hungUp = Promise.withResolvers<void>()
  const { url } = await serveSite({ '/': (_, response) => response.on('close', hungUp.resolve).write('More') })
  const stop = new AbortController()
  const reader = (await request(url, { signal: stop.signal, redirect: 'error' })).body!.getReader()
  await reader.read()
  setFlagsFromString('--expose-gc')
  await nextTurn()
  runInNewContext('gc()')
  await nextTurn()
  stop.abort(new Error('Cancelled'))
  await expect(reader.read()).rejects.toThrow('Cancelled')
  await hungUp.promise
})

test('a browser on this computer is not looked for through the proxy', async () => {
  const { origin } = await serveSite({ '/json/version/': (_, response) => response.writeHead(418).end() })
  useVariables({ HTTP_PROXY: `http://127.0.0.1:${await freePort()}`, no_proxy: 'a.test' })
  exemptThisComputer()
  await expect(attachToBrowser(origin)).rejects.toThrow('status 418')
  expect(await routesTo(new URL('http://a.test'))).toEqual(['direct'])
})

test('goes through a SOCKS proxy, which finds the name', async () => {
  const { url } = await serveHello()
  const names: string[] = []
  const proxy = createServer((socket) =>
    socket.once('data', () => {
      socket.write(Buffer.from([5, 0]))
      socket.once('data', (wish) => {
        names.push(wish.subarray(5, -2).toString())
        socket.write(Buffer.from([5, 0, 0, 1, 0, 0, 0, 0, 0, 0]))
        pipeline(socket, connect(wish.readUInt16BE(wish.length - 2), '127.0.0.1'), socket, () => {})
      })
    }),
  )
  await once(proxy.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void proxy.close())
  useVariables({ ALL_PROXY: `socks5://127.0.0.1:${(proxy.address() as AddressInfo).port}` })
  expect(await (await request(beyondProxy(url, 'plain'))).json()).toBe('Hello')
  expect(names).toEqual(['plain.test'])
})

describe('in a company', () => {
  needsCompanyNetwork()

  test('models, downloads, alerts and a fleet go through its proxy and trust its authority', async () => {
    const network = await startCompanyNetwork({ login: 'ana hunter2' })
    const proxy = `http://ana:hunter2@${network.host}`
    const hub = await serveHub()
    const HF_ENDPOINT = beyondProxy(hub.origin, 'secure')
    useVariables({ HTTPS_PROXY: proxy, HTTP_PROXY: proxy, NODE_EXTRA_CA_CERTS: network.authority, HF_ENDPOINT })

    const { model } = await serveModel('anthropic', () => ({ tool: 'confirm', args: '{"ok":true}' }))
    const sources = { ...(await keySources()), apiKey: 'marker-api-key' }
    await testModel({ ...model, baseUrl: beyondProxy(model.baseUrl!, 'secure') }, sources, signal)

    const models = new LocalModels({ dataFolder: await temporaryFolder(), startModelProcess })
    expect((await Array.fromAsync(models.download(REPOSITORY, signal))).at(-1)).toMatchObject({ isReady: true })

    const site = await serveHello()
    await postJson({ url: beyondProxy(`${site.origin}/report`, 'plain'), body: 'News', service: 'It', signal })
    expect(site.reports).toEqual(['"News"'])
    expect(network.passed.at(-1)).toBe('POST plain.test')
    expect(await new ServerApi(beyondProxy(site.origin, 'secure'), 'token').ask('GET /', z.string())).toBe('Hello')

    const sockets = new WebSocketServer({ host: '127.0.0.1', port: 0 }).on('connection', (each) => each.send('Hello'))
    await once(sockets, 'listening')
    onTestFinished(() => sockets.close())
    for (const name of ['secure', 'plain'] as const) {
      const address = beyondProxy(`http://127.0.0.1:${(sockets.address() as AddressInfo).port}`, name)
      const socket = await new ServerApi(address, 'token').openSocket('/')
      socket.resume()
      expect(String(await once(socket, 'message'))).toContain('Hello')
      socket.terminate()
    }
  })

  test('each obstacle is named with its remedy, and an alert that met one counts as not sent', async () => {
    const network = await startCompanyNetwork({ login: 'ana hunter2' })
    const site = await serveHello()
    const good = `ana:hunter2@${network.host}`
    const obstacles = [
      [network.host, 'secure', `asks for a sign-in. Set HTTPS_PROXY to http://USERNAME:PASSWORD@${network.host}`],
      [network.host, 'plain', 'asks for a sign-in'],
      [`ana:hunter3@${network.host}`, 'secure', 'did not accept the username and password'],
      [good, 'blocked', 'does not allow blocked.test'],
      [good, 'secure', 'does not trust the certificate of secure.test'],
      [good, 'secure', 'SSL_CERT_FILE names mistyped.pem'],
      [good, 'misnamed', 'is for another name'],
      [`127.0.0.1:${await freePort()}`, 'plain', 'cannot be used'],
      ['ftp://ana:hunter2@proxy.test', 'secure', 'ALL_PROXY is not the address of a proxy'],
    ] as const
    for (const [ALL_PROXY, name, advice] of obstacles) {
      useVariables({ ALL_PROXY, SSL_CERT_FILE: name === 'misnamed' ? network.authority : 'mistyped.pem' })
      const posting = postJson({ url: beyondProxy(`${site.origin}/report`, name), body: '', service: 'It', signal })
      await expect(posting).rejects.toMatchObject({ outcome: 'not_taken', message: expect.stringContaining(advice) })
      await expect(posting).rejects.not.toThrow('hunter')
    }
    expect(site.reports).toEqual([])
  })

  test("the next of the system's proxies is tried when the first is down, and an authority may be in binary", async () => {
    const network = await startCompanyNetwork()
    const binary = `${network.authority}.cer`
    await writeFile(binary, new X509Certificate(await readFile(network.authority)).raw)
    useVariables({ SSL_CERT_FILE: binary })
    useSystemProxies(`PROXY 127.0.0.1:${await freePort()};PROXY ${network.host}`)
    expect(await (await request(beyondProxy((await serveHello()).url, 'secure'))).json()).toBe('Hello')
  })
})
