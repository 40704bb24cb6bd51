import { WheelhouseError } from '#shared/errors'
import { type Remembered, topicInWords } from '#shared/model/memory'
import { amount } from '#shared/text/format'
import { foldName } from '#shared/text/names'
import { callEngine, withoutSecrets } from '../engine/with-engine.ts'
import { agrees, canAsk } from '../terminal/ask.ts'
import { columns, oneLine, printJson, printText } from '../terminal/terminal.ts'

export interface ForgetFlags {
  item?: string
  environment?: string
  yes?: true
}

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

export function forget(routine: string, { item, environment, yes }: ForgetFlags): Promise<void> {
  const isMeant = (wanted: string | undefined, text: string | null): boolean =>
    wanted === undefined || foldName(wanted) === foldName(text ?? '')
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
