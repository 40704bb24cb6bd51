import { serveDecider } from '../sites/decider.ts'
import { startSite } from '../sites/real-site.ts'
import { failedCheck, NEW_PASSWORD, type Step, type Task } from '../sites/task.ts'
import type { Wheelhouse } from '../wheelhouse.ts'

export interface Replayed {
  /** For each step that was reached: the sentence of its intent, and why it was asked about if it was. */
  steps: (Step & { sentence: string; asked: string | undefined })[]
  /** Why the task is not done, by the run or by the server's checks. */
  failure: string | undefined
}

/** Runs a task's steps with `--approve ask`, says yes to every question, and notes which steps were asked about. */
export async function replay({ client }: Wheelhouse, task: Task): Promise<Replayed> {
  const site = await startSite(task.app)
  const { server, decider } = await serveDecider(task.steps, {
    username: site.username,
    password: site.password,
    newPassword: NEW_PASSWORD,
    folder: site.data,
  })

  try {
    const { runId } = await client.call('runs.start', {
      goal: task.goal,
      url: site.url,
      vision: 'off',
      approve: 'ask',
      allowFiles: [site.upload],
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
