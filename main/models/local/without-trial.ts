import childProcess from 'node:child_process'
import { EventEmitter } from 'node:events'
import { syncBuiltinESMExports } from 'node:module'

/**
 * node-llama-cpp tries each binary in a forked process before it loads it, and has no option against that. A utility
 * process of a packaged app cannot fork, so no binary would ever pass. This answers for the trial, as version 3.21.1
 * expects. The trial guards against a crash, which the engine survives here, and then does without the GPU.
 */
export function skipBinaryTrials(): void {
  function fork(): EventEmitter {
    const trial = Object.assign(new EventEmitter(), { exitCode: null, kill() {}, send() {} })
    setImmediate(() => {
      trial.emit('message', { type: 'ready' })
      trial.emit('message', { type: 'done' })
      trial.emit('exit', 0)
    })
    return trial
  }
  Object.assign(childProcess, { fork })
  syncBuiltinESMExports()
}
