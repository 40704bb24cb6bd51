/** The process of the embedded model: a child of Node's, or a utility process of Electron's. */

import { serveInference } from '#main/models/local/inference'
import { skipBinaryTrials } from '#main/models/local/without-trial'

// The build turns a plain `import()` into a `require`, which cannot load a module that awaits at its top level.
const LIBRARY = 'node-llama-cpp'

const { parentPort } = process as Partial<Pick<NodeJS.Process, 'parentPort'>>
const take = serveInference(
  () => import(/* @vite-ignore */ LIBRARY),
  (message) => (parentPort ? parentPort.postMessage(message) : process.send?.(message)),
)

if (parentPort) {
  skipBinaryTrials()
  parentPort.on('message', ({ data }) => take(String(data)))
} else {
  process.on('message', (message) => take(String(message)))
  // The engine has died. An orderly exit would wait for the computation under way.
  process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'))
}
