import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { WebSocket } from 'ws'
import { socketChannel } from '#main/base/loopback/sockets'
import { Client } from '#shared/commands/client'

const CLI = join(import.meta.dirname, '../../out/main/cli.cjs')

/** The built product, as `wheelhouse serve` in a process of its own. */
export async function serveBuilt(home: string, passphrase: string, cli = CLI) {
  const child = spawn(process.execPath, [cli, 'serve', '--json'], {
    env: { ...process.env, WHEELHOUSE_HOME: home, WHEELHOUSE_VAULT_KEY: passphrase },
    stdio: ['ignore', 'pipe', 'inherit'],
  })
  const exited = once(child, 'exit')
  const { url, token } = JSON.parse((await once(createInterface(child.stdout), 'line'))[0])
  const socket = new WebSocket(`${url.replace('http', 'ws')}/ws`, { headers: { authorization: `Bearer ${token}` } })
  await once(socket, 'open')
  const client = new Client(socketChannel(socket))

  async function close() {
    client.close()
    child.kill()
    await exited
  }

  /** As a crash would. */
  async function kill() {
    child.kill('SIGKILL')
    await exited
  }
  return { client, pid: child.pid!, close, kill, isKilled: () => child.killed }
}
