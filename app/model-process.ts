/** The process of the embedded model: a child of Node's, or a utility process of Electron's. */

import { type LoadLibrary, serveInference } from '#main/models/local/inference'
import { skipBinaryTrials } from '#main/models/local/without-trial'

// The build turns each `import()` that it sees into a `require`, which cannot load a module that awaits at its top level.
// oxlint-disable-next-line no-implied-eval
const loadLibrary = new Function("return import('node-llama-cpp')") as LoadLibrary

const { parentPort } = process as Partial<Pick<NodeJS.Process, 'parentPort'>>
const take = serveInference(loadLibrary, (message) =>
  parentPort ? parentPort.postMessage(message) : process.send?.(message),
)

if (parentPort) {
  skipBinaryTrials()
  parentPort.on('message', ({ data }) => take(String(data)))
} else {
  process.on('message', (message) => take(String(message)))
  // The engine has died. An orderly exit would wait for the computation under way.
  process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'))
}
