/**
 * Runs the app that its argument names, until its standard input closes. That happens however its parent ends, even by
 * SIGKILL, so no server or data folder is left behind. It prints one line of JSON, once the app is ready or has failed.
 */

import { messageOf } from '#shared/errors'
import { findInstalled } from './installations.ts'
import { createInstance } from './instance.ts'

const stopping = new AbortController()
const stop = () => stopping.abort()
process.stdin.on('close', stop).resume()
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, stop)

const name = process.argv[2]!
let isReady = false
try {
  const { app, installation } = await findInstalled(name)
  await using instance = await createInstance(installation, app.signInPath, stopping.signal)
  await app.start(instance)
  console.log(JSON.stringify({ url: instance.url, password: instance.password, data: instance.folder }))
  isReady = true
  await instance.untilServerEnds()
} catch (error) {
  if (!isReady) console.log(JSON.stringify({ error: messageOf(error) }))
  else if (!stopping.signal.aborted) console.error(`${name} has stopped. ${messageOf(error)}`)
} finally {
  stop()
  process.stdin.destroy()
}
