import type { Destination, ShownSettings } from '#shared/model/alerts'
import { ntfyDisclosure } from '#shared/model/alerts/ntfy'
import { formatFor } from '#shared/model/alerts/webhook'
import { amount } from '#shared/text/format'
import { callEngine, withEngine } from '../engine/with-engine.ts'
import { oneLine, printJson, printNote, printText } from '../terminal/terminal.ts'
import { type DestinationFlags, settingsOf } from './settings.ts'

const UNPROTECTED =
  'This computer has no keychain, so its address is kept unencrypted, in a file that only you can read. To encrypt it, set WHEELHOUSE_VAULT_KEY and add it again.'

function placeOf(settings: ShownSettings): string {
  switch (settings.kind) {
    case 'email':
      return `e-mail to ${settings.to.join(', ')}${settings.attachesResults ? ', with the results' : ''}`
    case 'webhook':
      return `a webhook at ${settings.host} (${settings.format ?? formatFor(settings.host)})`
    case 'ntfy':
      return `ntfy at ${settings.server}${settings.takesAnswers ? ', with Approve and Reject' : ''}`
  }
}

const timeOf = (at: string): string => new Date(at).toLocaleString()

function describe({ name, settings, isUnprotected, waiting, lastSentAt, problem }: Destination): string {
  const lines = [
    `${name}: ${placeOf(settings)}`,
    lastSentAt ? `Last sent ${timeOf(lastSentAt)}.` : 'Nothing has been sent yet.',
    problem && `Failing since ${timeOf(problem.since)}. ${problem.text}`,
    waiting > 0 && `${amount(waiting, 'alert')} still to be sent.`,
    isUnprotected && UNPROTECTED,
  ]
  return lines.flatMap((line) => (line ? oneLine(line) : [])).join('\n  ')
}

export async function add(name: string, flags: DestinationFlags): Promise<void> {
  const settings = await settingsOf(flags)
  const added = await withEngine((client) => client.call('alerts.add', { name, settings }))
  const topic = settings.kind === 'ntfy' ? settings.topic : undefined
  if (flags.json) printJson({ ...added, topic })
  else
    printText(`Added "${added.name}": ${placeOf(added.settings)}. Try it with: wheelhouse alert test "${added.name}"`)
  if (added.isUnprotected) printNote(UNPROTECTED)
  if (settings.kind === 'ntfy')
    printNote(`In the ntfy app, subscribe to the topic ${topic}\n${ntfyDisclosure(settings.takesAnswers)}`)
}

export async function list({ json }: { json?: true }): Promise<void> {
  const destinations = await callEngine('alerts.list', {})
  if (json) return printJson(destinations)
  printText(
    destinations.map(describe).join('\n') ||
      'Alerts go only to the desktop. Add a destination with: wheelhouse alert add',
  )
}

export async function test(name: string): Promise<void> {
  await withEngine((client) => client.call('alerts.test', { name }))
  printText(`Sent a test alert to "${name}".`)
}

export async function remove(name: string): Promise<void> {
  await callEngine('alerts.remove', { name })
  printText(`Removed "${name}".`)
}
