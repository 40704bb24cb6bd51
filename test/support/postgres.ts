import { execFile, spawn } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { chown, mkdtemp, readdir, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { delimiter, dirname, join } from 'node:path'
import { createInterface } from 'node:readline'
import { promisify } from 'node:util'
import pg from 'pg'
import which from 'which'
import { freePort } from './free-port.ts'
import { unprivilegedUser } from './unprivileged-user.ts'

const DEBIAN = '/usr/lib/postgresql'

async function findPrograms() {
  const versions = await readdir(DEBIAN).catch(() => [])
  const path = [...versions.map((version) => join(DEBIAN, version, 'bin')), process.env.PATH].join(delimiter)
  const initdb = await which('initdb', { path, nothrow: true })
  if (!initdb) throw new Error('PostgreSQL is not installed: there is no initdb.')
  return dirname(initdb)
}

/** A cluster of its own, on loopback. Without `syncs` it outlives its own crash, but not the machine's. */
export async function startPostgres({ syncs = false } = {}) {
  const [programs, port] = await Promise.all([findPrograms(), freePort()])
  const folder = await mkdtemp(join(tmpdir(), 'wheelhouse-postgres-'))
  const user = unprivilegedUser()
  if (user) await chown(folder, user.uid, user.gid)
  const options = { ...user, cwd: folder }
  const setUp = ['-D', folder, '-U', 'tests', '--auth=trust', '--no-sync', '--encoding=UTF8', '--locale=C']
  await promisify(execFile)(join(programs, 'initdb'), setUp, options)

  let ended: Promise<unknown>
  async function start() {
    const settings = ['listen_addresses=127.0.0.1', `port=${port}`, 'unix_socket_directories=', `fsync=${syncs}`]
    const child = spawn(
      join(programs, 'postgres'),
      ['-D', folder, ...settings.flatMap((each) => ['-c', each])],
      options,
    )
    ended = once(child, 'close')
    const log: string[] = []
    await new Promise((resolve, reject) => {
      createInterface(child.stderr).on('line', (line) =>
        line.includes('ready to accept') ? resolve(line) : log.push(line),
      )
      void ended.then(() => reject(new Error(log.join('\n'))))
    })
  }

  /** As a crash does it, with no checkpoint and no goodbye. */
  async function kill() {
    await promisify(execFile)(join(programs, 'pg_ctl'), ['stop', '-D', folder, '-m', 'immediate'], options)
    await ended
  }

  const urlOf = (name: string) => `postgres://tests@127.0.0.1:${port}/${name}`
  await start()
  return {
    folder,
    start,
    kill,
    async newDatabase() {
      const name = `db_${randomUUID().slice(0, 8)}`
      await query(urlOf('postgres'), `CREATE DATABASE ${name}`)
      return urlOf(name)
    },
    close: () => kill().finally(() => rm(folder, { recursive: true, force: true })),
  }
}

export type Postgres = Awaited<ReturnType<typeof startPostgres>>

export async function query(url: string, text: string, values: unknown[] = []) {
  const client = new pg.Client(url)
  await client.connect()
  try {
    return (await client.query(text, values)).rows
  } finally {
    await client.end()
  }
}
