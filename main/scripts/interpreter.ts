/** What runs in a script's own process. QuickJS is given one function, `log`, and otherwise only JSON goes in and out. */

import imported from '@jitl/quickjs-singlefile-cjs-release-sync'
import { newQuickJSWASMModuleFromVariant, newVariant, type QuickJSHandle } from 'quickjs-emscripten-core'
import {
  LOG_CHARACTERS,
  LOG_LINES,
  MEMORY_BYTES,
  MESSAGE_CHARACTERS,
  STACK_BYTES,
  STOPS,
  STRETCH_MS,
} from './limits.ts'

/** Node and the bundler differ on the default of a CommonJS module, and the wrong one would silently have no limit. */
const variant = 'default' in imported ? (imported.default as typeof imported) : imported

const WASM_PAGE = 2 ** 16
const FIRST_PAGES = 256

export interface Program {
  /** A function of `log`, which gives `begin`, `receive` and `flush`. */
  prelude: string
  code: string
}

const stop = (why: keyof typeof STOPS): never => process.exit(STOPS[why].code)

/** A script could catch QuickJS's own "out of memory" and go on. */
function boundedMemory(): WebAssembly.Memory {
  const memory = new WebAssembly.Memory({ initial: FIRST_PAGES, maximum: MEMORY_BYTES / WASM_PAGE })
  const grow = memory.grow.bind(memory)
  memory.grow = (pages) => (memory.buffer.byteLength + pages * WASM_PAGE > MEMORY_BYTES ? stop('memory') : grow(pages))
  return memory
}

/** Returns what takes the engine's messages: first a `Program`, and then news, each of which gets one answer. */
export async function openInterpreter(send: (message: string) => void): Promise<(message: string) => void> {
  const wasmMemory = boundedMemory()
  const quickJs = await newQuickJSWASMModuleFromVariant(newVariant(variant, { wasmMemory }))
  if (quickJs.getWasmMemory() !== wasmMemory) throw new Error('QuickJS has not taken the bounded memory.')
  let deadline = 0
  const runtime = quickJs.newRuntime({
    maxStackSizeBytes: STACK_BYTES,
    interruptHandler: () => performance.now() > deadline && stop('stretch'),
  })
  const vm = runtime.newContext()
  const logged = { lines: 0, characters: 0 }
  let guest: QuickJSHandle | undefined
  let unbegun: string | undefined

  const log = vm.newFunction('log', (level, line) => {
    const text = vm.getString(line)
    if (++logged.lines > LOG_LINES || (logged.characters += text.length) > LOG_CHARACTERS) stop('log')
    send(JSON.stringify({ level: vm.getString(level), text }))
  })

  function take(message: string): void {
    if (!guest) {
      const { prelude, code } = JSON.parse(message) as Program
      guest = vm.callFunction(vm.evalCode(prelude, 'prelude').unwrap(), vm.undefined, log).unwrap()
      unbegun = code
      return
    }
    hand(vm.newString(message), 'receive', guest)
    if (unbegun !== undefined) {
      // On the code's first line, so that the lines keep their numbers.
      const compiled = vm.evalCode(`(async function () {${unbegun}\n})`, 'script')
      unbegun = undefined
      hand(compiled.error ?? compiled.value, 'begin', guest)
    }
    runtime.executePendingJobs().dispose()
    const answer = vm
      .callMethod(guest, 'flush')
      .unwrap()
      .consume((text) => vm.getString(text))
    send(answer.length > MESSAGE_CHARACTERS ? stop('message') : answer)
  }

  function hand(argument: QuickJSHandle, method: string, of: QuickJSHandle): void {
    vm.callMethod(of, method, [argument]).unwrap().dispose()
    argument.dispose()
  }

  return (message) => {
    deadline = performance.now() + STRETCH_MS
    try {
      take(message)
    } catch (error) {
      if (error instanceof RangeError) stop('stack')
      throw error
    }
  }
}
