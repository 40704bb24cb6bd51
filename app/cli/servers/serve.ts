import { openEngine } from '#main/engine'
import { Client } from '#shared/commands/client'
import { nodeHost } from '../engine/node-host.ts'
import { supervise } from '../engine/supervise.ts'
import { printJson, printNote, printText } from '../terminal/terminal.ts'

async function printAlerts(client: Client, json?: true): Promise<void> {
  for await (const { event, id, at, runId, routine, title, text } of client.watch('alerts.follow', {}))
    if (json) printJson({ event, runId, routine, title, text: `${title}\n${text}`, id, at })
    else printText(`${new Date(at).toLocaleString()}  ${title}\n${text.replace(/^/gm, '  ')}`)
}

export async function serve({ port, json }: { port?: number; json?: true }): Promise<void> {
  const engine = await openEngine(nodeHost(), { port })
  // Whoever reads the line below may signal at once.
  const supervision = supervise(engine)
  const { url, token, viewUrl } = engine
  if (json) printJson({ event: 'listening', url, token, viewUrl })
  else
    printText(
      `Wheelhouse is running until you press Ctrl+C.\nOpen it:  ${viewUrl}\nAPI:      ${url}\nToken:    ${token}`,
    )
  // Nobody may be looking at the window, and a damaged file can mean that no schedule runs.
  const client = new Client(engine.connect())
  const statuses = client.watch('upkeep.status', {})
  const status = await statuses.next().catch(() => null)
  await statuses.return()
  for (const damage of status?.value?.damage ?? []) printNote(damage)
  // It ends when the engine closes.
  await printAlerts(client, json).catch(() => {})
  await supervision
}
