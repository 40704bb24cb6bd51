import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtemp, rm, writeFile } from 'node:fs/promises'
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

/** On Linux, gives the tests an empty, unlocked keyring on a bus of its own. Elsewhere they use the system's. */
export default async function setup() {
  const programs = ['dbus-daemon', 'gnome-keyring-daemon']
  if (process.platform !== 'linux' || !programs.every((name) => which.sync(name, { nothrow: true }))) return undefined

  const folder = await mkdtemp(join(tmpdir(), 'wheelhouse-keyring-'))
  const config = join(folder, 'bus.conf')
  await writeFile(config, busConfig(folder))
  const bus = spawn('dbus-daemon', [`--config-file=${config}`, '--nofork', '--print-address'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  })
  const [address] = await once(createInterface(bus.stdout), 'line')
  process.env.DBUS_SESSION_BUS_ADDRESS = address

  // The daemon goes into the background, and ends with the bus. The second call returns once it serves secrets.
  const env = { ...process.env, XDG_DATA_HOME: folder, XDG_RUNTIME_DIR: folder, GNOME_KEYRING_CONTROL: undefined }
  execFileSync('gnome-keyring-daemon', ['--unlock', '--components=secrets'], {
    env,
    input: 'throwaway',
    stdio: ['pipe', 'ignore', 'ignore'],
  })
  execFileSync('gnome-keyring-daemon', ['--start', '--components=secrets'], { env, stdio: 'ignore' })

  return async () => {
    bus.kill()
    await once(bus, 'exit')
    await rm(folder, { recursive: true, force: true, maxRetries: 5 })
  }
}
