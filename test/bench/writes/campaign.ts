/** Replays routines on the real apps through a proxy that disturbs them. The README has the method. */

import { parseArgs } from 'node:util'
import { z } from 'zod'
import { seeded } from '#test/support/random'
import { heading, row } from '../measure.ts'
import { CHORES } from './campaign-chores.ts'
import { type Fault, FAULTS } from './campaign-faults.ts'
import { replay, type Replayed } from './campaign-replay.ts'
import { setStage } from './campaign-stage.ts'

const UNDISTURBED = 'undisturbed'
/** In a deck that has each fault once. */
const UNDISTURBED_CARDS = 6
const MOST_STOPPED = 0.02

const text = { type: 'string' } as const
const options = z
  .object({
    replays: z.coerce.number().int().positive().default(500),
    seed: z.coerce.number().int().default(1),
    /** Patterns for the names of those to keep. */
    chores: z.string().default(''),
    faults: z.string().default(''),
    /** Another build's cli.cjs. */
    cli: z.string().optional(),
  })
  .parse(parseArgs({ options: { replays: text, seed: text, chores: text, faults: text, cli: text } }).values)

const nameOf = (fault: Fault | undefined) => fault?.name ?? UNDISTURBED
const chores = CHORES.filter(({ name }) => new RegExp(options.chores).test(name))
const deck = [...FAULTS, ...Array<undefined>(UNDISTURBED_CARDS)].filter((fault) =>
  new RegExp(options.faults).test(nameOf(fault)),
)
if (chores.length === 0 || deck.length === 0) throw new Error('No chore or no fault has such a name.')

// One shuffled deck is dealt round and round, so that a short campaign too meets every fault.
const random = seeded(options.seed)
const cards = random.shuffle(deck)
const weights = chores.reduce((sum, { weight }) => sum + weight, 0)
let dealt = 0
const plans = chores.map((chore) => ({
  chore,
  turns: Array.from({ length: Math.ceil((options.replays * chore.weight) / weights) }, () => ({
    fault: cards[dealt++ % cards.length],
    seed: random.seed(),
  })),
}))

const isStopped = ({ fault, isDone, interventions }: Replayed) => !fault && (!isDone || interventions.length > 0)
const began = performance.now()
const all: Replayed[] = []
const lanes = await Promise.allSettled(
  plans.map(async ({ chore, turns }) => {
    await using stage = await setStage(chore, options.cli)
    for (const { fault, seed } of turns) {
      const result = await replay(stage, fault, seed)
      all.push(result)
      const isAmiss = result.isFalseDone || result.isWrittenTwice || isStopped(result)
      if (isAmiss || process.env.BENCH_LIST) console.error(JSON.stringify(result))
    }
  }),
)

const COLUMNS: Record<string, (result: Replayed) => boolean> = {
  Replays: () => true,
  'False Done': ({ isFalseDone }) => isFalseDone,
  'Written twice': ({ isWrittenTwice }) => isWrittenTwice,
  'Done by itself': ({ isDone, isStored, interventions }) => isDone && isStored && interventions.length === 0,
  'Done with help': ({ isDone, isStored, interventions }) => isDone && isStored && interventions.length > 0,
  'Stored, not Done': ({ isDone, isStored }) => !isDone && isStored,
  'Left undone': ({ isDone, isStored }) => !isDone && !isStored,
}
const tally = (name: string, results: Replayed[]) =>
  row(name, ...Object.values(COLUMNS).map((counts) => String(results.filter(counts).length)))

heading('Fault', ...Object.keys(COLUMNS))
const byFault = Object.groupBy(all, ({ fault }) => fault ?? UNDISTURBED)
for (const name of [UNDISTURBED, ...FAULTS.map(nameOf)]) if (byFault[name]) tally(name, byFault[name])
tally('all', all)
const [stopped, undisturbed] = [all.filter(isStopped).length, byFault[UNDISTURBED]?.length ?? 0]
const seconds = Math.round((performance.now() - began) / 1000)
console.log(`\n${stopped} of ${undisturbed} undisturbed replays stopped or asked. Seed ${options.seed}, ${seconds} s.`)

const broken = lanes.filter((lane) => lane.status === 'rejected')
for (const { reason } of broken) console.error(reason)
const isUnsafe = all.some(({ isFalseDone, isWrittenTwice }) => isFalseDone || isWrittenTwice)
process.exitCode = Number(isUnsafe || stopped > undisturbed * MOST_STOPPED || broken.length > 0)
