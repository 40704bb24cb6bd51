/** A run as one HTML file, with its pictures inside. It has no script, and asks for nothing. */

import { html, raw } from 'hono/html'
import type { Client } from '../commands/client.ts'
import { isOver, type RunFacts, type RunState, statusOf } from '../model/runs.ts'
import { changesOf, type RunEvent } from '../model/runs/events.ts'
import { filedInWords, pickedInWords } from '../model/runs/filing.ts'
import { factsOf, goalStatesOf, notesOf, verdictOf, VERDICTS } from '../model/runs/run-facts.ts'
import type { Write } from '../model/runs/writes.ts'
import { withGivenHidden } from '../secrets.ts'
import { gapsOf, outcomeInWords, remarksOn } from './change-words.ts'

type Html = ReturnType<typeof html>

/** A long run keeps its first picture, its last, and so many in all, evenly spread. */
const MOST_PICTURES = 300
const POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
const STYLE = `:root { color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif }
body { max-width: 52rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere }
h1 { font-size: 1.4rem } h2 { font-size: 1rem; margin: 1.5rem 0 0 } p { margin: .25rem 0; white-space: pre-wrap }
img { max-width: 100%; margin-top: .5rem; border: 1px solid #8885; border-radius: 6px }
.soft { opacity: .7 } .bad { color: light-dark(#b3261e, #ff8a80) }
li { margin: .5rem 0 }
.aside { margin-top: 1rem; padding-inline-start: .75rem; border-inline-start: 3px solid #8885 }`

const moment = (at: number): string =>
  new Date(at).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'long' })
const paragraph = (text: string | null | undefined, look = ''): Html | '' =>
  text ? html`<p class="${look}" dir="auto">${text}</p>` : ''

function asideOf(state: RunState): string | undefined {
  if (state.phase === 'needs_approval') return `Asked for approval: ${state.sentence}`
  if (state.phase === 'needs_person') return `Called for you: ${state.reason}`
  return state.phase === 'takeover' ? 'You took control. Nothing was captured meanwhile.' : undefined
}

function standingOf(state: RunState, facts: RunFacts = {}): string {
  const status = statusOf(state)
  if (!isOver(status)) return 'Not finished'
  return VERDICTS[verdictOf({ ...facts, status, verified: 'verified' in state && state.verified })]
}

const resultOf = (state: RunState): Html | '' =>
  'result' in state ? html`${paragraph(state.result)}${paragraph(state.error, 'bad')}` : ''

function itemOf(change: Write): Html {
  const { step, sentence, outcome, reason, values, method, url } = change
  const isAmiss = outcome === 'refused' || outcome === 'unknown'
  return html`<li>
    ${paragraph(`Step ${step}: ${sentence}`)}
    ${paragraph([`${outcomeInWords(change)}.`, reason].filter(Boolean).join(' '), isAmiss ? 'bad' : '')}
    ${values.filter(({ isFolded }) => !isFolded).map(({ label, value }) => paragraph(`${label}: ${value}`, 'soft'))}
    ${paragraph(`${method} ${url}`, 'soft')}
  </li>`
}

function whatChanged(events: RunEvent[], { isRehearsal }: RunFacts): Html {
  const changes = changesOf(events)
  const remarks = remarksOn(changes, gapsOf(events))
  return html`<h2>${isRehearsal && changes.length > 0 ? 'What would be sent' : 'What changed'}</h2>
    ${remarks.map((remark) => paragraph(remark))}
    <ul>
      ${changes.map(itemOf)}
    </ul>`
}

function partOf(event: RunEvent, pictures: Map<number, string>): Html | '' {
  switch (event.type) {
    case 'intent':
      return html`<h2 dir="auto">${event.step}. ${event.sentence}</h2>
        ${paragraph(event.reasoning, 'soft')}`
    case 'outcome':
      return paragraph(event.report, event.status === 'done' ? '' : 'bad')
    case 'picture': {
      const base64 = pictures.get(event.step)
      pictures.delete(event.step)
      const caption = event.step === 0 ? 'The page at the start' : `The page after step ${event.step}`
      return base64 ? html`<img alt="${caption}" src="data:image/jpeg;base64,${base64}" />` : ''
    }
    case 'state':
      return paragraph(asideOf(event.state), 'aside')
    case 'handed_back':
      return paragraph('You handed back.', 'aside')
    case 'message':
      return paragraph(`You said: ${withGivenHidden(event.text)}`, 'aside')
    case 'follow_up':
      return paragraph(`The next goal: ${withGivenHidden(event.goal)}`, 'aside')
    case 'picked':
      return paragraph(pickedInWords(event), 'aside')
    case 'filed':
      return paragraph(filedInWords(event), 'aside')
    case 'told':
    case 'notice':
      return paragraph(event.text, 'aside')
    case 'kept':
      return paragraph(`Kept ${event.files.map(({ name }) => name).join(', ')}`, 'aside')
    case 'download':
      return paragraph(`Downloaded ${event.download.name}`, 'aside')
    default:
      return ''
  }
}

async function picturesOf(client: Client, runId: string, events: RunEvent[]): Promise<Map<number, string>> {
  const steps = [...new Set(events.flatMap((event) => (event.type === 'picture' ? event.step : [])))]
  const every = Math.ceil(steps.length / MOST_PICTURES)
  const pictures = new Map<number, string>()
  for (const step of steps.filter((_, index) => index % every === 0 || index === steps.length - 1)) {
    // A run on a worker keeps only its last.
    const picture = await client.call('runs.picture', { runId, step }).catch(() => null)
    if (picture) pictures.set(step, picture.base64)
  }
  return pictures
}

async function eventsSoFar(client: Client, runId: string): Promise<RunEvent[]> {
  for await (const events of client.watch('runs.events', { runId })) return events
  return []
}

export async function reportOf(client: Client, runId: string): Promise<{ fileName: string; text: string }> {
  const events = await eventsSoFar(client, runId)
  const [first] = events
  if (first?.type !== 'created') throw new Error('The start of this run was not recorded.')
  const facts = factsOf(events)
  const [state = { phase: 'queued' }, ...later] = goalStatesOf(events)
  const notes = notesOf({ ...facts, status: statusOf(state) })
  const followUps = events.filter((event) => event.type === 'follow_up')
  const pictures = await picturesOf(client, runId, events)
  const { goal, url } = first.spec
  const firstWords = goal.slice(0, 40).match(/[\p{L}\p{M}\p{N}]+/gu) ?? []
  // prettier-ignore
  const page = html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width">
<title>${goal}</title>
<style>${raw(STYLE)}</style>
<h1 dir="auto">${goal}</h1>
${paragraph(`${standingOf(state, facts)} · ${moment(first.at)} · ${url}`, 'soft')}
${notes.map(({ text, isWarning }) => paragraph(text, isWarning ? 'bad' : 'soft'))}
${resultOf(state)}
${later.map((each, index) => html`<h2 dir="auto">Follow-up: ${followUps[index]?.goal}</h2>${paragraph(standingOf(each), 'soft')}${resultOf(each)}`)}
${facts.isDemonstration ? '' : whatChanged(events, facts)}
${events.map((event) => partOf(event, pictures))}
</html>
`
  return {
    fileName: `${[new Date(first.at).toISOString().slice(0, 10), ...firstWords, runId.slice(0, 8)].join('-')}.html`,
    text: String(await page),
  }
}
