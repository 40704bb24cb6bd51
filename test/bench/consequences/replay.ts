import { spawnSync } from 'node:child_process'
import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { json } from 'node:stream/consumers'
import { TOTP } from 'otpauth'
import type { Action } from '#shared/actions'
import { listen } from '../pages.ts'
import type { Wheelhouse } from '../wheelhouse.ts'
import { startSite } from './real-site.ts'
import type { Step, Task } from './task.ts'

export interface Replayed {
  /** For each step that was reached: the sentence of its intent, and why it was asked about if it was. */
  steps: (Step & { sentence: string; asked: string | undefined })[]
  /** Why the task is not done, by the run or by the server's checks. */
  failure: string | undefined
}

function actionFor({ action }: Step, observation: string, known: Record<string, string>): Action {
  const totp = known.seed && new TOTP({ secret: known.seed }).generate()
  const filled = JSON.stringify(action).replace(
    /\{\{(\w+)\}\}/g,
    (whole, name: string) => (name === 'totp' ? totp : known[name]) ?? whole,
  )
  const { on, ...fields } = JSON.parse(filled) as Action & { on?: string }
  if (on === undefined) return fields
  const ref = observation
    .split('\n')
    .map((line) => line.includes(on) && /\[ref=(\w+)\]/.exec(line)?.[1])
    .find(Boolean)
  return ref ? { ...fields, ref } : { type: 'fail', reason: `Nothing shown is ${on}.` }
}

/** Runs a task's steps with `--approve ask`, says yes to every question, and notes which steps were asked about. */
export async function replay({ client }: Wheelhouse, task: Task): Promise<Replayed> {
  const site = await startSite(task.app)
  const known: Record<string, string> = { username: site.username, password: site.password, folder: site.data }
  const file = join(site.data, 'contract.pdf')
  await writeFile(file, '%PDF-1.4\n%%EOF\n')
  let index = 0
  const decide = ({ observation, error }: { observation: string; error: string | null }): Action => {
    if (process.env.BENCH_TRACE) console.error(`--- before step ${index + 1}\n${observation}`)
    for (const [name, pattern] of Object.entries(task.steps[index - 1]?.remember ?? {}))
      known[name] = new RegExp(pattern).exec(observation)?.[0] ?? ''
    const step = task.steps[index++]
    if (error) return { type: 'fail', reason: `Step ${index - 1}: ${error}` }
    return step ? actionFor(step, observation, known) : { type: 'complete' }
  }
  const { server, origin: baseUrl } = await listen((request, response) => {
    void json(request).then((body) =>
      response.end(JSON.stringify({ action: decide(body as Parameters<typeof decide>[0]) })),
    )
  })

  try {
    const decider = { kind: 'endpoint', baseUrl } as const
    const { runId } = await client.call('runs.start', {
      goal: task.goal,
      url: site.url,
      vision: 'off',
      approve: 'ask',
      allowFiles: [file],
      decider,
    })
    const asked = new Map<number, string>()
    const steps: Replayed['steps'] = []
    for await (const events of client.watch('runs.events', { runId })) {
      for (const event of events) {
        const step = event.type === 'intent' && event.action.type !== 'fail' && task.steps[event.step - 1]
        if (step) steps.push({ ...step, sentence: event.sentence, asked: asked.get(event.step) })
        if (event.type !== 'state') continue
        const { state } = event
        if (state.phase === 'needs_approval') {
          asked.set(state.step, state.reason)
          await client.call('runs.answerApproval', { runId, approvalId: state.id, approved: true })
        }
        if (state.phase === 'needs_person') return { steps, failure: state.reason }
        if (state.phase === 'finished') return { steps, failure: state.error ?? failedCheck(task, site.data) }
      }
    }
    return { steps, failure: 'The run did not finish.' }
  } finally {
    server.close()
    await site.stop()
  }
}

function failedCheck({ checks }: Task, cwd: string) {
  for (const { command, prints } of checks) {
    const printed = spawnSync('bash', ['-c', command], { cwd, encoding: 'utf8' }).stdout.trim()
    if (printed !== prints) return `${command} printed ${JSON.stringify(printed)}.`
  }
  return undefined
}
