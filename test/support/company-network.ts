import { execFile } from 'node:child_process'
import { once } from 'node:events'
import { readFile, writeFile } from 'node:fs/promises'
import { createServer, request as forward } from 'node:http'
import { type AddressInfo, connect } from 'node:net'
import { join } from 'node:path'
import { pipeline } from 'node:stream'
import { TLSSocket } from 'node:tls'
import { promisify } from 'node:util'
import { onTestFinished, vi } from 'vitest'
import { freePort } from './free-port.ts'
import { needsServerProgram, runServerProgram } from './server-program.ts'
import { temporaryFolder } from './temporary-folder.ts'

export function needsCompanyNetwork() {
  needsServerProgram('tinyproxy')
  needsServerProgram('openssl')
}

/** Until the test ends, these take the place of the developer's own variables for proxies and authorities. */
export function useVariables(variables: Record<string, string>) {
  for (const name of Object.keys(process.env))
    if (/_proxy$|^(SSL_CERT_FILE|NODE_EXTRA_CA_CERTS)$/i.test(name)) vi.stubEnv(name, undefined)
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value)
  onTestFinished(() => void vi.unstubAllEnvs())
}

async function makeAuthority(folder: string) {
  const fresh = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2'
  const openssl = (more: string) => promisify(execFile)('openssl', `${fresh} ${more}`.split(' '), { cwd: folder })
  await openssl('-subj /CN=Company -keyout authority.key -out authority.pem')
  const names = '-addext subjectAltName=DNS:secure.test,DNS:plain.test -addext basicConstraints=CA:FALSE'
  await openssl(`-subj /CN=Server -CA authority.pem -CAkey authority.key ${names} -keyout server.key -out server.pem`)
  return {
    authority: join(folder, 'authority.pem'),
    certificate: join(folder, 'server.pem'),
    key: join(folder, 'server.key'),
  }
}

/**
 * A real proxy and a private authority, until the test ends. Only through the proxy, each port of this computer is at
 * `plain.test`, and with that authority's TLS at `secure.test` and, under the wrong name, at `misnamed.test`.
 * The proxy forbids `blocked.test`, and leads nowhere else. `login` is `USER PASSWORD`, which it then asks for.
 */
export async function startCompanyNetwork({ login = '' } = {}) {
  const [folder, port] = await Promise.all([temporaryFolder(), freePort()])
  const files = await makeAuthority(folder)
  const [cert, key] = await Promise.all([readFile(files.certificate), readFile(files.key)])
  /** The method and the host of all that has come through for a name under `.test`. */
  const passed: string[] = []

  const beyond = createServer((request, response) => {
    const { method, headers } = request
    const target = new URL(request.url!, 'http://nowhere')
    if (target.hostname !== 'plain.test') return void response.writeHead(502).end()
    passed.push(`${method} ${target.hostname}`)
    const onward = forward({
      host: '127.0.0.1',
      port: target.port,
      path: target.pathname + target.search,
      method,
      headers,
    })
    onward.on('response', (answer) => answer.pipe(response.writeHead(answer.statusCode!, answer.headers)))
    pipeline(request, onward, () => {})
  })
  beyond.on('connect', (request, socket) => {
    const target = new URL(`http://${request.url}`)
    socket.on('error', () => {})
    if (!target.hostname.endsWith('.test')) return void socket.end('HTTP/1.1 502 Bad Gateway\r\n\r\n')
    passed.push(`CONNECT ${target.hostname}`)
    socket.write('HTTP/1.1 200 OK\r\n\r\n')
    const near = target.hostname === 'plain.test' ? socket : new TLSSocket(socket, { isServer: true, cert, key })
    const far = connect(Number(target.port), '127.0.0.1')
    pipeline(near, far, near, () => {})
  })
  await once(beyond.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => beyond.close().closeAllConnections())

  const settings = [
    `Port ${port}`,
    'Listen 127.0.0.1',
    `Upstream http 127.0.0.1:${(beyond.address() as AddressInfo).port}`,
    `Filter "${join(folder, 'forbidden')}"`,
    ...(login ? [`BasicAuth ${login}`] : []),
  ]
  await writeFile(join(folder, 'forbidden'), 'blocked.test\n')
  await writeFile(join(folder, 'settings'), `${settings.join('\n')}\n`)
  const host = `127.0.0.1:${port}`
  await runServerProgram('tinyproxy', ['-d', '-c', join(folder, 'settings')], `http://${host}`)
  return { ...files, host, passed }
}

/** The address of a local server, as it is known beyond the proxy. */
export function beyondProxy(address: string, name: 'plain' | 'secure' | 'misnamed' | 'blocked') {
  return address.replace('http://127.0.0.1', `${name === 'plain' ? 'http' : 'https'}://${name}.test`)
}
