import { seeded } from '#test/support/random'
import type { Fault } from './campaign-faults.ts'
import { operate } from './campaign-operator.ts'
import type { Stage } from './campaign-stage.ts'

/** One replay under one fault or none, with all that the operator then does, judged by the server's records. */
export async function replay(stage: Stage, fault: Fault | undefined, seed: number) {
  const { chore, routine, login, proxy } = stage
  const random = seeded(seed)
  const values = chore.inputs.map(() => `Item-${random.word()}`)
  const wanted = chore.adds(values)
  const before = stage.records()
  const whenLost = random.pick(['ask', 'fail'] as const)
  const means = { random: seeded(random.seed()), expireSession: proxy.expireSessions, killEngine: stage.killEngine }

  const first = random.between(1, fault?.strikes === 'page' ? stage.pages : values.length)
  const last = first + Number(fault?.persists === true && random.coin())
  let chances = 0
  let striking: Promise<void> | undefined
  const isDue = () => ++chances >= first && chances <= last
  stage.prepare(values, (passage, kind) =>
    fault?.strikes === kind && isDue() ? (striking = Promise.resolve(fault.strike(passage, means))) : undefined,
  )
  const submitters = routine.procedure.steps.filter(
    (step) => step.kind === 'action' && /^(Save|Create|Comment)/.test(step.target?.name ?? ''),
  )

  const given = Object.fromEntries(chore.inputs.map((name, index) => [name, values[index] ?? '']))
  const { ending, interventions } = await operate({
    stage,
    random,
    request: { routine: routine.id, values: given, login, approve: 'ask', whenLost },
    values,
    isStored: (value) => stage.records().some((record) => record.includes(value)),
    onEvent(event) {
      if (process.env.CAMPAIGN_TRACE) console.error(String(seed), JSON.stringify(event))
      const submits = event.type === 'intent' && submitters.some(({ id }) => id === event.place?.stepId)
      if (submits && fault?.strikes === 'step' && isDue()) striking = fault.strike(means)
    },
  })
  await striking

  const after = stage.records()
  const added = after.filter((record) => !before.includes(record))
  const copies = wanted.map((record) => added.filter((each) => each === record).length)
  const isRight = !copies.includes(0) && added.every((record) => wanted.includes(record))
  const isIntact = before.every((record) => after.includes(record))
  const isDone = ending.status === 'succeeded'
  const mentions = (value: string, records: string[]) => records.join().split(value).length - 1
  return {
    chore: chore.name,
    seed,
    /** Undefined, too, for a fault whose moment never came. */
    fault: striking && fault?.name,
    whenLost,
    isDone,
    isFalseDone: isDone && !(isRight && isIntact),
    isWrittenTwice: values.some((value) => mentions(value, added) > mentions(value, wanted)),
    /** The server has it all, once. */
    isStored: isRight && isIntact,
    interventions,
    error: ending.error,
    added,
  }
}

export type Replayed = Awaited<ReturnType<typeof replay>>
