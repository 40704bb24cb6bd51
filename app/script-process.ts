/** The process of one script: a child of Node's, or a utility process of Electron's. */

import { openInterpreter } from '#main/scripts/interpreter'

const { parentPort } = process as Partial<Pick<NodeJS.Process, 'parentPort'>>
const opening = openInterpreter((message) => (parentPort ? parentPort.postMessage(message) : process.send?.(message)))
const take = (message: unknown): void => void opening.then((interpret) => interpret(String(message)))

if (parentPort) parentPort.on('message', ({ data }) => take(data))
else process.on('message', take)
