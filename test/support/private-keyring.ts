import { type ChildProcess, execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtemp, rm, writeFile } from 'node:fs/promises'
import { connect } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import which from 'which'

/** A session bus that starts no services of its own. */
const busConfig = (folder: string) => `<busconfig>
  <type>session</type>
  <listen>unix:dir=${folder}</listen>
  <policy context="default"><allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy>
</busconfig>`

const PASSWORD = 'throwaway'

export const canStartKeyring =
  process.platform === 'linux' &&
  ['dbus-daemon', 'gnome-keyring-daemon'].every((name) => which.sync(name, { nothrow: true }))

async function end(child: ChildProcess | undefined) {
  if (child?.kill('SIGKILL')) await once(child, 'exit')
}

/** An empty, unlocked GNOME keyring on a bus of its own, where nothing can prompt. */
export async function privateKeyring() {
  const folder = await mkdtemp(join(tmpdir(), 'wheelhouse-keyring-'))
  const config = join(folder, 'bus.conf')
  await writeFile(config, busConfig(folder))
  const bus = spawn('dbus-daemon', [`--config-file=${config}`, '--nofork', '--print-address'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  })
  const [address] = (await once(createInterface(bus.stdout), 'line')) as [string]
  const env = {
    ...process.env,
    DBUS_SESSION_BUS_ADDRESS: address,
    XDG_DATA_HOME: folder,
    XDG_RUNTIME_DIR: folder,
    GNOME_KEYRING_CONTROL: undefined,
  }
  let daemon: ChildProcess | undefined

  /** Starts it again, with the items that it had. */
  async function start() {
    await end(daemon)
    const started = spawn('gnome-keyring-daemon', ['--foreground', '--unlock', '--components=secrets'], {
      env,
      stdio: ['pipe', 'pipe', 'ignore'],
    })
    daemon = started
    started.stdin.end(PASSWORD)
    // It closes its output once it listens. The second call returns once it serves secrets.
    await once(started.stdout.resume(), 'end')
    execFileSync('gnome-keyring-daemon', ['--start', '--components=secrets'], { env, stdio: 'ignore' })
  }

  function lock() {
    const service = ['--dest=org.freedesktop.secrets', '/org/freedesktop/secrets']
    const call = ['org.freedesktop.Secret.Service.Lock', 'array:objpath:/org/freedesktop/secrets/collection/login']
    execFileSync('dbus-send', ['--session', '--print-reply', ...service, ...call], { env, stdio: 'ignore' })
  }

  /** Through the daemon's control socket, as signing in to a desktop does: a zero, the length, operation 1, the text. */
  async function unlock() {
    const header = Buffer.alloc(13)
    header.writeUInt32BE(12 + PASSWORD.length, 1)
    header.writeUInt32BE(1, 5)
    header.writeUInt32BE(PASSWORD.length, 9)
    const socket = connect(join(folder, 'keyring', 'control'))
    socket.write(Buffer.concat([header, Buffer.from(PASSWORD)]))
    await once(socket, 'data')
    socket.destroy()
  }

  await start()
  return {
    address,
    start,
    lock,
    unlock,
    stop: () => end(daemon),
    freeze: () => daemon?.kill('SIGSTOP'),
    thaw: () => daemon?.kill('SIGCONT'),
    async close() {
      await end(daemon)
      await end(bus)
      await rm(folder, { recursive: true, force: true, maxRetries: 5 })
    },
  }
}
