import { refuse, WheelhouseError } from '#shared/errors'
import { type Remembered, topicInWords } from '#shared/model/memory'
import { amount } from '#shared/text/format'
import { foldName } from '#shared/text/names'
import { callEngine, withoutSecrets } from '../engine/with-engine.ts'
import { agrees, canAsk } from '../terminal/ask.ts'
import { columns, oneLine, printJson, printText } from '../terminal/terminal.ts'

export interface ItemFlags {
  item?: string
  environment?: string
}

export interface ForgetFlags extends ItemFlags {
  yes?: true
}

const isMeant = (wanted: string | undefined, text: string | null): boolean =>
  wanted === undefined || foldName(wanted) === foldName(text ?? '')

function linesOf(topic: Remembered): string {
  const rows = topic.entries.map(({ label, value, at }) => [
    new Date(at).toLocaleString(),
    ...(label ? [label] : []),
    ...(value === undefined ? [] : [value]),
  ])
  return `${oneLine(topicInWords(topic))}:\n${columns(rows).replace(/^/gm, '  ')}`
}

export async function show(routine: string, { json }: { json?: true }): Promise<void> {
  const topics = await callEngine('memory.list', { routine })
  if (json) printJson(topics)
  else printText(topics.map(linesOf).join('\n\n') || `"${routine}" remembers nothing.`)
}

export function markDone(routine: string, { item, environment }: ItemFlags): Promise<void> {
  return withoutSecrets(async (client) => {
    const undone = (await client.call('memory.listUndone', { routine }))
      .filter((topic) => isMeant(environment, topic.environment))
      .flatMap((topic) => topic.entries.map(({ id, label }) => ({ topic, id, label })))
    if (item === undefined) {
      const rows = undone.map(({ label, topic }) => [label, topic.environment ?? ''])
      return printText(rows.length > 0 ? columns(rows) : `"${routine}" has left no item undone.`)
    }
    const meant = undone.filter(({ label }) => isMeant(item, label))
    if (meant.length === 0)
      refuse(`"${routine}" has left no such item undone. To see those that it has, leave out --item.`)
    if (new Set(meant.map(({ topic }) => topic.environment)).size > 1)
      refuse('That item is undone in several environments. Name one with --environment, or "" for none.')
    for (const { topic, id } of meant) await client.call('memory.markDone', { routine, topic: topic.id, entry: id })
    printText(`Runs of "${routine}" now leave out "${item}".`)
  })
}

export function forget(routine: string, { item, environment, yes }: ForgetFlags): Promise<void> {
  return withoutSecrets(async (client) => {
    const topics = (await client.call('memory.list', { routine })).filter((each) =>
      isMeant(environment, each.environment),
    )
    const entries = topics.flatMap(({ id: topic, entries: all }) =>
      all.filter(({ label }) => isMeant(item, label)).map(({ id: entry }) => ({ topic, entry })),
    )
    if (entries.length === 0 && (item ?? environment) !== undefined)
      throw new WheelhouseError('usage', `"${routine}" remembers no such thing. See: wheelhouse routine memory`)
    const what = amount(entries.length, 'item')
    if (entries.length > 0 && !yes && canAsk() && !(await agrees(`The next run will take ${what} as new. Go ahead?`)))
      throw new WheelhouseError('failed', 'Nothing was changed.')
    for (const which of item === undefined ? topics.map(({ id }) => ({ topic: id })) : entries)
      await client.call('memory.forget', { routine, ...which })
    printText(`"${routine}" has forgotten ${what}.`)
  })
}
