import { createInterface } from 'node:readline/promises'
import { setTimeout as delay } from 'node:timers/promises'
import { parseArgs } from 'node:util'

/** `--param NAME=VALUE` and `--env KEY=URL`, checked against what the routine takes. */
export function readArguments(parameters, addressKeys) {
  const repeatable = { type: 'string', multiple: true, default: [] }
  const { values: flags } = parseArgs({
    options: { param: repeatable, env: repeatable, headed: { type: 'boolean' }, downloads: { type: 'string' } },
  })
  const known = { param: parameters.map(({ name }) => name), env: addressKeys }
  const [given, env] = ['param', 'env'].map((flag) => {
    const entries = flags[flag].map((pair) => {
      const [, name, value] = /^([^=]+)=(.*)$/s.exec(pair) ?? []
      const meant = known[flag].find((each) => each.toLowerCase() === name?.toLowerCase())
      if (!meant) throw new Error(`--${flag} ${pair}: Write NAME=VALUE, with one of: ${known[flag].join(', ')}`)
      return [meant, value]
    })
    return new Map(entries)
  })
  const values = Object.create(null)
  for (const { name, type, format, decimal, default: preset } of parameters) {
    const value = given.get(name) ?? preset
    if (value === null) throw new Error(`Give --param ${name}=VALUE.`)
    values[name] = value
    if (type === 'date') values[name] = dateIn(format ?? 'yyyy-MM-dd', value)
    if (type === 'number') values[name] = numberIn(decimal, value, preset)
  }
  for (const key of addressKeys) {
    if (!env.has(key)) throw new Error(`Give --env ${key}=URL.`)
    values[`env.${key}`] = env.get(key).replace(/\/+$/, '')
  }
  return { values, headed: flags.headed, downloadFolder: flags.downloads ?? 'downloads' }
}

/** Writes 1.234,50 and its like with the site's decimal sign, where that is known. Only the default may be ambiguous. */
export function numberIn(decimal, text, preset) {
  const figures = text.replace(/[\s'’+]/g, '').replace('−', '-')
  const meanings = [
    /^-?(\d*|[1-9]\d{0,2}(,\d{2,3})*,\d{3})(\.\d+)?$/.test(figures) && figures.replaceAll(',', ''),
    /^-?(\d*|[1-9]\d{0,2}(\.\d{3})+)(,\d+)?$/.test(figures) && figures.replaceAll('.', '').replace(',', '.'),
  ]
  const [number, other] = new Set(meanings.filter((each) => /\d/.test(each)))
  if (number && !other)
    return decimal ? number.replace(/(?<=^-?[1-9]\d{0,2}\.\d{3})0$/, '').replace('.', decimal) : text
  if (text === preset) return text
  if (!number) throw new Error(`"${text}" is not a number.`)
  throw new Error(
    `"${text}" can be a whole number or have three decimals. Write ${figures.replace(/[.,]/, '')} or ${text}0.`,
  )
}

/** Writes 2026-03-31, and the commonest dates in words, as the site does. Other dates pass as they are given. */
export function dateIn(format, text) {
  const now = new Date()
  const [year, month, day] = [now.getFullYear(), now.getMonth(), now.getDate()]
  const words = text.trim().toLowerCase().replaceAll('the ', '')
  const daysAgo = { today: 0, yesterday: 1, tomorrow: -1 }[words] ?? /^(\d+) days? ago$/.exec(words)?.[1]
  const [, edge, which] = /^(first day|start|last day|end) of (last|this|next) month$/.exec(words) ?? []
  const shifted = month + { last: -1, this: 0, next: 1 }[which]
  let date
  if (/^\d{4}-\d\d-\d\d$/.test(words)) date = new Date(`${words}T12:00`)
  else if (daysAgo !== undefined) date = new Date(year, month, day - daysAgo)
  else if (edge) date = /first|start/.test(edge) ? new Date(year, shifted, 1) : new Date(year, shifted + 1, 0)
  else if (/\d{4}|\d[./-]\d/.test(words) && !words.includes(' of ')) return text
  // JavaScript would make 3 March of 31 February.
  const isOverrun = /^\d{4}-/.test(words) && date?.getDate() !== Number(words.slice(-2))
  if (!date || isOverrun) throw new Error(`This script cannot read the date "${text}". Write it as 2026-03-31.`)

  const inEnglish = (options) => date.toLocaleString('en-US', options)
  const ending = { one: 'st', two: 'nd', few: 'rd' }[
    new Intl.PluralRules('en', { type: 'ordinal' }).select(date.getDate())
  ]
  return format.replace(/'([^']*)'|do|([yMdE])\2*/g, (token, quoted, letter) => {
    if (!letter) return quoted ?? `${date.getDate()}${ending ?? 'th'}`
    const style = ['numeric', '2-digit', 'short', 'long'][token.length - 1]
    if (letter === 'y') return inEnglish({ year: token === 'yy' ? style : 'numeric' })
    return inEnglish({ [{ M: 'month', d: 'day', E: 'weekday' }[letter]]: style })
  })
}

/** Returns the wait for the answers to what the pages have sent, which leaving a page or closing it would cut off. */
export function watchSending(context) {
  const answers = []
  context.on('request', (request) => {
    const isSent = request.method() !== 'GET' && request.resourceType() !== 'ping'
    if (isSent) answers.push(request.response().catch(() => null))
  })
  return () => Promise.race([Promise.all(answers.splice(0)), delay(5000, null, { ref: false })])
}

/** Exits 0 when all steps were done, 1 when one failed, and 2 when something that it needs was not given. */
export async function run({ parameters, addressKeys, variables, needsPerson }, takeSteps) {
  const outcome = { extracts: Object.create(null), downloads: [] }
  let browser
  let current = ''
  const secrets = variables.map((name) => process.env[name]).filter(Boolean)
  const hidden = (text) => secrets.reduce((rest, secret) => rest.replaceAll(secret, '[secret]'), text)
  try {
    const { values, headed, downloadFolder } = readArguments(parameters, addressKeys)
    const unset = variables.filter((name) => !process.env[name] && !name.endsWith('_TOTP'))
    if (unset.length > 0) throw new Error(`Set ${unset.join(' and ')} in the environment.`)
    if (needsPerson && !(headed && process.stdin.isTTY)) {
      throw new Error(`${needsPerson} Run it from a terminal with --headed, and do that step by hand when it asks.`)
    }
    current = 'Start the browser'
    const { chromium } = await import('playwright').catch(() => import('playwright-core'))
    browser = await chromium.launch({ headless: !headed, executablePath: process.env.CHROME_PATH })
    const context = await browser.newContext()
    const answered = watchSending(context)
    const step = (words) => answered().then(() => console.error((current = words)))
    const [page, scopes, outputs] = [await context.newPage(), [{ values: new Map() }], new Map()]
    await takeSteps({ page, values, scopes, outputs, step, outcome, downloadFolder }).catch((error) => {
      if (!['succeeded', 'unconfirmed'].includes(error.outcome)) throw error
      outcome.stopped = error.message
    })
    // A page may send a moment after the last click.
    await delay(300).then(answered)
    console.log(JSON.stringify({ ...outcome, told: outcome.told?.map(hidden) }, null, 2))
  } catch (error) {
    // Playwright's errors quote what was being typed.
    const message = hidden(error.message)
    console.error(current ? `Failed at: ${current}\n${message}` : message)
    process.exitCode = current ? 1 : 2
  } finally {
    await browser?.close()
  }
}

/** Waits until the person has done what no script can. */
export async function byHand(task) {
  const terminal = createInterface({ input: process.stdin, output: process.stderr })
  await terminal.question(`Do this in the browser, and then press Enter: ${task} `)
  terminal.close()
}

/** Runs the code of a script step, and returns its output. */
export async function userScript(page, lines, { outputs, inputs, scopes, env }) {
  const params = { ...inputs, ...Object.fromEntries(scopes.slice(1).map(({ as, item }) => [as, item])) }
  const values = { ...Object.fromEntries(scopes.flatMap((scope) => [...scope.values.values()])), ...params }
  function getStepOutput(order) {
    if (outputs.at(order) === undefined) throw new RangeError(`There is no earlier step ${order}.`)
    return outputs.at(order)
  }
  const AsyncFunction = userScript.constructor
  const script = new AsyncFunction('page', 'context', 'helpers', `{${lines.join('\n')}\n}`)
  return JSON.parse(
    JSON.stringify(await script(page, page.context(), { getStepOutput, params, values, env })) ?? 'null',
  )
}
