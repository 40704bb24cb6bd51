import type { ElectronApplication } from 'playwright-core'

const PARENT_PORT = `process.parentPort = {
  postMessage: (message) => process.send(message),
  on: (event, listener) => process.on(event, (data) => listener({ data })),
}`

/**
 * node-llama-cpp needs a newer Node than Electron had before 30. There, the Node of the tests stands in for the model's
 * utility process, with the port that such a process has.
 */
export function lendNodeToModel(app: ElectronApplication) {
  const node = {
    execPath: process.execPath,
    execArgv: ['--import', `data:text/javascript,${encodeURIComponent(PARENT_PORT)}`],
  }
  return app.evaluate(({ utilityProcess }, node) => {
    if (Number.parseInt(process.versions.electron) >= 30) return
    const fork = utilityProcess.fork.bind(utilityProcess)
    utilityProcess.fork = (file, args, options) => {
      if (options?.serviceName !== 'Model') return fork(file, args, options)
      const child = process.getBuiltinModule('node:child_process').fork(file, { ...node, env: options.env })
      return Object.assign(child, { postMessage: child.send.bind(child) }) as unknown as Electron.UtilityProcess
    }
  }, node)
}
