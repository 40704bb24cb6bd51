// The files of this folder run inside QuickJS as one scope, before the script. They are a convenience and no guard:
// the engine checks each call for itself.

const { parse, stringify } = JSON
const waiting = new Map()
let lastId = 0
let calls = []
let ending
/** What the engine last said: `now` on the script's clock, the `pages` and the `downloads`. */
let world
let defaultTimeout = 15_000

const lineOf = (error) => Number(/\bscript:(\d+)/.exec(error?.stack)?.[1]) || null

/** Made while the script's own line is still on the stack, and thrown later. */
const here = () => new Error()

function failure(origin, message, name = 'Error') {
  return Object.assign(origin, { message, name })
}

/** Whatever `members` lacks fails by name. */
function surface(name, members) {
  return new Proxy(members, {
    get(target, key) {
      if (key in target || typeof key === 'symbol' || key === 'then' || key === 'toJSON') return target[key]
      throw new TypeError(`${name}.${key} is not available in scripts. ${name} has: ${Object.keys(members).join(', ')}`)
    },
  })
}

function encode(value) {
  const json = stringify(value, (_, each) => {
    if (each instanceof RegExp) return { regExp: each.source, flags: each.flags }
    return places.has(each) ? { chain: places.get(each).chain } : each
  })
  return parse(json)
}

function timeoutOf(options) {
  const timeout = options?.timeout ?? defaultTimeout
  if (!(timeout >= 0)) throw new TypeError('A timeout is a number of milliseconds.')
  return Math.min(timeout || Infinity, Number.MAX_SAFE_INTEGER)
}

function call(method, { page, chain = [] }, args = [], origin = here()) {
  const id = ++lastId
  const given = args.slice(0, args.findLastIndex((each) => each !== undefined) + 1)
  calls.push({ id, method, page, chain, args: encode(given), timeoutMs: timeoutOf(args.at(-1)), line: lineOf(origin) })
  return new Promise((resolve, reject) => waiting.set(id, { resolve, reject, origin }))
}

const sleep = (ms, origin) => call('page.waitForTimeout', { page: 0 }, [ms], origin)

/** The script's own patterns and predicates are tried in here, where they cannot hold up the engine. */
async function until(what, options, look) {
  const origin = here()
  const timeout = timeoutOf(options)
  for (const start = world.now; ; await sleep(50, origin)) {
    const found = look()
    if (found) return found
    if (world.now - start > timeout) throw failure(origin, `${what}: Timeout ${timeout}ms exceeded.`, 'TimeoutError')
  }
}

function show(value) {
  if (typeof value !== 'object' || value instanceof Error || value instanceof RegExp) return String(value)
  try {
    return stringify(value)
  } catch {
    return String(value)
  }
}

function fail(error) {
  const words = error instanceof Error && error.name === 'Error' ? String(error.message) : show(error)
  ending ??= { error: words, line: lineOf(error) }
}

const timers = new Set()

Object.assign(globalThis, {
  console: surface(
    'console',
    Object.fromEntries(
      ['debug', 'info', 'log', 'warn', 'error'].map((level) => [
        level,
        (...all) => log(level, all.map(show).join(' ')),
      ]),
    ),
  ),
  setTimeout(callback, ms = 0, ...args) {
    const timer = lastId + 1
    timers.add(timer)
    sleep(ms)
      .then(() => timers.delete(timer) && callback(...args))
      .catch(fail)
    return timer
  },
  clearTimeout: (timer) => void timers.delete(timer),
})

function helpersOf({ outputs, params, values, env }) {
  return surface('helpers', {
    params,
    values: parse(values),
    env,
    getStepOutput(order) {
      if (Number.isInteger(order) && order < outputs.length && order >= -outputs.length) return parse(outputs.at(order))
      throw new RangeError(
        `helpers.getStepOutput(${show(order)}): there is no such earlier step. This is step ${outputs.length}.`,
      )
    },
  })
}

function receive(text) {
  const { start, dialog, replies = [], ...rest } = parse(text)
  world = rest
  if (start) Object.assign(globalThis, { page: pageOf(start.page), context, helpers: helpersOf(start) })
  if (dialog) announceDialog(dialog)
  for (const reply of replies) {
    const { resolve, reject, origin } = waiting.get(reply.id)
    waiting.delete(reply.id)
    if ('error' in reply) reject(failure(origin, reply.error, reply.name))
    else resolve(reply.value)
  }
}

/** With the script's function, or with the error that compiling it gave. */
function begin(script) {
  if (typeof script !== 'function') return fail(script)
  Promise.resolve()
    .then(script)
    .then((value) => {
      const json = stringify(value) ?? 'null'
      ending ??= { json }
    })
    .catch(fail)
}

function flush() {
  const answer = stringify({ calls, ending })
  calls = []
  return answer
}
