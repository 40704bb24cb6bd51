import { canStartKeyring, privateKeyring } from './private-keyring.ts'

/** On Linux, gives the tests an empty, unlocked keyring on a bus of its own. Elsewhere they use the system's. */
export default async function setup() {
  if (!canStartKeyring) return undefined
  const keyring = await privateKeyring()
  process.env.DBUS_SESSION_BUS_ADDRESS = keyring.address
  return () => keyring.close()
}
