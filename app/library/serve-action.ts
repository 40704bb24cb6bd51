import { type ActionNews, LONGEST_REPORT } from '#shared/commands/actions'
import type { Client } from '#shared/commands/client'
import { messageOf, WheelhouseError } from '#shared/errors'
import type { CustomAction, Page } from './api.ts'

type Call = Extract<ActionNews, { kind: 'call' }>

function jsonSchemaOf<Fields>({ name, fields }: CustomAction<Fields>): Record<string, unknown> | undefined {
  if (!fields) return undefined
  const refusal = (why: string): Error => new WheelhouseError('usage', `The fields of ${name} cannot be used. ${why}`)
  if (!fields['~standard']?.jsonSchema)
    throw refusal('Give a Standard Schema that has a JSON Schema, such as z.object() of Zod 4.2 or later.')
  try {
    return fields['~standard'].jsonSchema.input({ target: 'draft-2020-12' })
  } catch (error) {
    throw refusal(messageOf(error))
  }
}

/** The engine has checked what a JSON Schema can say. Refinements and transforms are left. */
async function validFields<Fields>({ fields: schema }: CustomAction<Fields>, given: unknown): Promise<Fields> {
  if (!schema) return given as Fields
  const result = await schema['~standard'].validate(given)
  if (result.issues) throw new Error(result.issues.map(({ message }) => message).join('; '))
  return result.value
}

async function perform<Fields>(
  client: Client,
  action: CustomAction<Fields>,
  { callId, fields, target, url }: Call,
  signal: AbortSignal,
): Promise<void> {
  const page: Page = {
    act: (step) => client.call('actions.act', { callId, action: step }),
    observe: () => client.call('actions.observe', { callId }),
  }
  const { ok, report } = await validFields(action, fields)
    .then((valid) => action.handler(valid, { page, target, url, signal }))
    .then((result) => ({ ok: true, report: typeof result === 'string' ? result : (JSON.stringify(result) ?? '') }))
    .catch((error: unknown) => ({ ok: false, report: messageOf(error) }))
  await client.call('actions.answer', { callId, ok, report: report.slice(0, LONGEST_REPORT) })
}

/** Resolves once the action is registered, to the function that takes it away. */
export async function serveAction<Fields>(client: Client, action: CustomAction<Fields>): Promise<() => void> {
  const { name, description, target, consequential } = action
  if (typeof action.handler !== 'function') throw new WheelhouseError('usage', `The action ${name} needs a handler.`)
  const offer = { name, description, target, consequential, fields: jsonSchemaOf(action) }
  const served = new AbortController()
  const stream = client.watch('actions.serve', offer, served.signal)
  const calls = new Map<string, AbortController>()

  async function answerCalls(): Promise<void> {
    for await (const news of stream) {
      if (news.kind === 'cut_short') calls.get(news.callId)?.abort()
      if (news.kind !== 'call') continue
      const cut = new AbortController()
      calls.set(news.callId, cut)
      void perform(client, action, news, cut.signal)
        .catch(() => {})
        .finally(() => calls.delete(news.callId))
    }
  }

  await stream.next()
  // From here on only a lost connection fails, which the program hears of through its runs.
  void answerCalls()
    .catch(() => {})
    .finally(() => calls.forEach((cut) => cut.abort()))
  return () => served.abort()
}
