/** See the README beside this file. */

import { appendFile, mkdir, writeFile } from 'node:fs/promises'
import { dirname, join, resolve } from 'node:path'
import { Command, InvalidArgumentError, Option } from 'commander'
import { messageOf } from '#shared/errors'
import { Vision } from '#shared/model/runs'
import { deciderOf, optionsOf } from '../../app/cli/runs/run-request.ts'
import { startWheelhouse } from '../bench/wheelhouse.ts'
import { CHORES, evaluateChores } from './chores/main.ts'
import { type Episode, play } from './episode.ts'
import { FORM_EPISODE } from './form.ts'
import { miniwobEpisodes } from './miniwob.ts'
import { startProxy, tokensOf } from './proxy.ts'
import { printEpisode, printHeading, printReport, printTotals, type Result } from './report.ts'
import { siteEpisodes } from './sites.ts'
import { compareTokens } from './tokens.ts'

const SUITES: Record<string, (seed: number) => Promise<Episode[]>> = {
  sites: siteEpisodes,
  miniwob: miniwobEpisodes,
  form: async () => [FORM_EPISODE],
}
const DAY_MINUTES = 1440

interface Selection {
  suite: string[]
  only?: string[]
  shard?: { index: number; count: number }
  seed: number
}

interface Flags extends Selection {
  model: string
  baseUrl?: string
  vision?: Vision
  maxSteps: number
  decisionTimeout: number
  out: string
}

function whole(text: string) {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('Give a whole number.')
  return Number(text)
}

function shardOf(text: string) {
  const [index = 0, count = 0] = /^(\d+)\/(\d+)$/.exec(text)?.slice(1).map(Number) ?? []
  if (index < 1 || index > count) throw new InvalidArgumentError('Write 2/4 for the second share of four.')
  return { index, count }
}

async function select({ suite, only, shard, seed }: Selection) {
  const all = (await Promise.all(suite.map((name) => SUITES[name]!(seed)))).flat()
  const unknown = only?.find((wanted) => !all.some(({ name }) => name === wanted))
  if (unknown) throw new Error(`There is no episode ${unknown}. See: npm run eval -- list`)
  return all
    .filter(({ name }) => only?.includes(name) ?? true)
    .filter((_, index) => !shard || index % shard.count === shard.index - 1)
}

async function evaluate(flags: Flags) {
  const { model, vision, maxSteps } = flags
  const episodes = await select(flags)
  const proxy = flags.baseUrl && model.startsWith('openai-compatible:') ? await startProxy(flags.baseUrl) : undefined
  const baseUrl = proxy?.baseUrl ?? flags.baseUrl
  const options = optionsOf({ model, baseUrl, vision, maxSteps, maxMinutes: DAY_MINUTES, approve: 'all' })
  const out = resolve(flags.out)
  await mkdir(dirname(out), { recursive: true })

  const results: Result[] = []
  const wheelhouse = await startWheelhouse()
  try {
    await wheelhouse.client.call('settings.update', { decisionTimeoutSeconds: flags.decisionTimeout })
    printHeading()
    for (const episode of episodes) {
      const trace = join(dirname(out), 'traces', `${episode.name}-${Date.now()}`)
      const played = await play(wheelhouse, episode, options, trace)
      const exchanges = proxy?.take()
      if (exchanges) await writeFile(join(trace, 'requests.json'), JSON.stringify(exchanges, null, 2))
      const counted = played.inputTokens === 0 && exchanges && tokensOf(exchanges)
      const result: Result = { ...played, ...counted, model, tokensFrom: counted ? 'proxy' : 'provider' }
      await appendFile(out, `${JSON.stringify(result)}\n`)
      results.push(result)
      printEpisode(result)
    }
  } finally {
    printTotals(results)
    await wheelhouse.close()
  }
}

const selecting = (command: Command) =>
  command
    .addOption(new Option('--suite <names...>').choices(Object.keys(SUITES)).default(Object.keys(SUITES)))
    .option('--only <episodes...>', 'these episodes, by name')
    .option('--shard <share>', 'a share of the episodes, such as 2/4', shardOf)
    .option('--seed <number>', 'draws the MiniWoB++ types and their episodes', whole, 7)

const program = new Command('npm run eval --')
selecting(program.command('run', { isDefault: true }))
  .description('run episodes against a model')
  .requiredOption('--model <provider:name>')
  .option('--base-url <url>')
  .addOption(new Option('--vision <when>').choices(Vision.options))
  .option('--max-steps <number>', 'for each episode', whole, 100)
  .option('--decision-timeout <seconds>', 'for each reply of the model', whole, 3600)
  .option('--out <file>', 'gets a JSON line for each episode, and their traces beside it', 'eval-results/results.jsonl')
  .action(evaluate)
selecting(program.command('list'))
  .description('name the episodes')
  .action(async (flags: Selection) => (await select(flags)).forEach(({ suite, name }) => console.log(suite, name)))
program
  .command('chores')
  .description('save five chores from scripted runs, and replay them on changed data')
  .addOption(new Option('--only <chores...>').choices(CHORES.map(({ name }) => name)))
  .option('--model <provider:name>', 'saves them, in place of the scripted one')
  .option('--base-url <url>')
  .action(async ({ only, ...flags }: Pick<Flags, 'only' | 'baseUrl'> & { model?: string }) => {
    const decider = deciderOf(flags)
    if (!(await evaluateChores(only, decider?.kind === 'model' ? decider.model : undefined))) process.exitCode = 1
  })
program.command('report <files...>').description('print the tables for these results').action(printReport)
program.command('tokens').description("compare a step's input tokens with browser-use's").action(compareTokens)

await program.parseAsync().catch((error: unknown) => {
  console.error(messageOf(error))
  process.exitCode = 1
})
