import { z } from 'zod'
import { traitsOf } from '#main/actions/traits'
import type { InputOf, OutputOf } from '#shared/commands'
import type { SessionReply } from '#shared/commands/sessions'
import { WheelhouseError } from '#shared/errors'
import type { Action } from '#shared/model/actions'
import { listedRequest, listedWrite } from '#shared/model/runs/listed-writes'
import { loginAndApproval, SessionChoice } from '../session-choice.ts'
import { type Call, defineTool, DONE, Done, LONGEST_WAIT_MS, PAGE_TEXT, type Tool } from '../tool.ts'
import { inTime } from '../waiting.ts'

/** Leaves the step itself some of the call's time. */
const PERSON_WAIT_MS = 30_000
const TARGET_FIELDS = ['ref', 'selector', 'coordinates']

export const Handle = z.object({ browser: z.uuid('Give the handle that open_browser returned') })
const Patient = Handle.extend({ waitMs: z.int().min(0).optional() })
const Answer = z.looseObject({ status: z.string(), report: z.string(), observation: z.string().optional() })
const Fields = z.object({
  properties: z.record(z.string(), z.object({ enum: z.array(z.unknown()).optional() }).catch({})).default({}),
  required: z.array(z.string()).default([]),
})

const patience = (waitMs = PERSON_WAIT_MS): number => Math.min(waitMs, PERSON_WAIT_MS)

function shown(answer: SessionReply | undefined): z.input<typeof Answer> {
  if (!answer) return { status: 'running', report: 'The browser is still busy. Do not send it again: call observe.' }
  const { status, report, news, page, writes, held } = answer
  const next = status === 'waiting' && { next: 'Tell your user. Then call observe, which waits for the person.' }
  return {
    ...PAGE_TEXT,
    status,
    report,
    ...next,
    ...(held.length > 0 && { held: held.map(listedRequest) }),
    ...(writes.length > 0 && { writes: writes.map(listedWrite) }),
    ...(news.length > 0 && { news }),
    ...page,
  }
}

async function open(request: Omit<InputOf<'sessions.open'>, 'client'>, call: Call): Promise<OutputOf<'sessions.open'>> {
  const { client, starter, progress } = call
  progress(`Opening ${request.url}`)
  const opening = client.call('sessions.open', { ...request, ...starter })
  const opened = await inTime(opening, call)
  if (opened) return opened
  opening.then(({ runId }) => client.call('sessions.close', { runId })).catch(() => {})
  throw new WheelhouseError('failed', `${request.url} did not open within ${LONGEST_WAIT_MS / 1000} seconds.`)
}

async function act(runId: string, action: Action, waitMs: number, call: Call): Promise<SessionReply | undefined> {
  const answer = await inTime(call.client.call('sessions.act', { runId, action, waitMs }), call)
  if (call.signal.aborted) await call.client.call('sessions.withdraw', { runId })
  return answer
}

/** `scroll(target?, direction?: up|down, amount?)` */
function signatureOf({ type, schema }: OutputOf<'actions.list'>[number]): string {
  const { properties, required } = Fields.parse(schema)
  const own = Object.entries(properties)
    .filter(([name]) => !TARGET_FIELDS.includes(name))
    .map(
      ([name, field]) => `${name}${required.includes(name) ? '' : '?'}${field.enum ? `:${field.enum.join('|')}` : ''}`,
    )
  return `${type}(${[...('ref' in properties ? ['target'] : []), ...own].join(',')})`
}

export function actTool(actions: OutputOf<'actions.list'>): Tool {
  const offered = actions.filter(({ type }) => !traitsOf({ type }).isAgentOnly)
  const custom = offered.filter(({ isCustom }) => isCustom).map(({ type, description }) => `${type}: ${description}`)
  return defineTool({
    name: 'act',
    description: [
      'Do one action in a live browser, and get the page after it. Example action: {"type":"click","ref":"e12"}.',
      `Types: ${offered
        .filter(({ type }) => type !== 'screenshot')
        .map(signatureOf)
        .join(' ')}.`,
      'A target is one of the fields ref, selector, coordinates:{x,y}. find searches the whole page; read gives it as Markdown.',
      'In text, {{secret:CREDENTIAL.username}}, .password and .totp are filled in.',
      ...custom,
    ].join('\n'),
    effect: 'changesWeb',
    input: Patient.extend({ action: z.looseObject({ type: z.string() }) }),
    output: Answer,
    async run({ browser, action, waitMs }, call) {
      if (traitsOf(action).isAgentOnly)
        throw new WheelhouseError('usage', `act does not take ${action.type}. Use ask_person or close_browser.`)
      const answer = await act(browser, action, patience(waitMs), call)
      if (action.type === 'screenshot' && answer?.page)
        call.showPicture((await call.client.call('sessions.picture', { runId: browser, format: 'jpeg' })).base64)
      return shown(answer)
    },
  })
}

export const browserTools = [
  defineTool({
    name: 'open_url',
    description: 'Read one page, as elements and text. Keeps no state. session: a saved login, from list_sessions.',
    effect: 'readsWeb',
    input: z.object({ url: z.string(), session: SessionChoice.shape.session }),
    output: z.looseObject({ title: z.string(), observation: z.string() }),
    async run({ url, session }, call) {
      const { runId, answer } = await open({ url, ...(await loginAndApproval({ session }, call.client)) }, call)
      if (!answer.page) {
        const remedy = `The browser stays open as ${runId}: call observe, and then close_browser.`
        throw new WheelhouseError('failed', `${answer.report} ${remedy}`)
      }
      await call.client.call('sessions.close', { runId })
      return { ...PAGE_TEXT, ...answer.page }
    },
  }),
  defineTool({
    name: 'open_browser',
    description:
      'Open a live browser of your own, for act and observe. It closes after 10 idle minutes. approve: the operator is asked before each "step", before a change is sent ("ask", default once signed in), or not at "all" (default until then). files: paths it may upload.',
    effect: 'opensWeb',
    input: z.object({ url: z.string(), ...SessionChoice.shape, files: z.array(z.string()).optional() }),
    output: z.looseObject({ browser: z.string(), watchEndpoint: z.string(), observation: z.string().optional() }),
    async run({ url, files, ...choice }, call) {
      const request = { url, allowFiles: files, ...(await loginAndApproval(choice, call.client)) }
      const { runId, watchEndpoint, answer } = await open(request, call)
      return { ...shown(answer), browser: runId, watchEndpoint }
    },
  }),
  defineTool({
    name: 'observe',
    description: 'Look at a live browser. While the person drives or is asked, waits up to waitMs (30000).',
    effect: 'readsWeb',
    input: Patient,
    output: Answer,
    run: async ({ browser, waitMs }, call) =>
      shown(await inTime(call.client.call('sessions.observe', { runId: browser, waitMs: patience(waitMs) }), call)),
  }),
  defineTool({
    name: 'screenshot',
    description: 'See a live browser as a picture.',
    effect: 'readsWeb',
    input: Handle,
    async run({ browser }, call) {
      const request = { runId: browser, format: 'jpeg', waitMs: PERSON_WAIT_MS } as const
      const picture = await inTime(call.client.call('sessions.picture', request), call)
      if (!picture) return shown(undefined)
      call.showPicture(picture.base64)
      return { ...PAGE_TEXT, width: picture.width, height: picture.height }
    },
  }),
  defineTool({
    name: 'ask_person',
    description: 'Ask the operator to take over a live browser, as for a CAPTCHA or a passkey. Then call observe.',
    effect: 'opensWeb',
    input: Handle.extend({ reason: z.string() }),
    output: Answer,
    async run({ browser, reason }, call) {
      const asked = await act(browser, { type: 'ask_person', reason }, 0, call)
      if (asked?.status !== 'done') return shown(asked)
      return shown({ ...asked, status: 'waiting', report: 'The operator has been asked.', page: null })
    },
  }),
  defineTool({
    name: 'close_browser',
    description: 'Close a live browser.',
    effect: 'replaces',
    input: Handle,
    output: Done,
    run: ({ browser }, { client }) => client.call('sessions.close', { runId: browser }).then(() => DONE),
  }),
]
