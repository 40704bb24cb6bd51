import { openEngine } from '#main/engine'
import { Client } from '#shared/commands/client'
import { nodeHost } from '../engine/node-host.ts'
import { supervise } from '../engine/supervise.ts'
import { printJson, printNote, printText } from '../terminal/terminal.ts'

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
  const status = await client
    .watch('upkeep.status', {})
    .next()
    .catch(() => null)
  client.close()
  for (const damage of status?.value?.damage ?? []) printNote(damage)
  await supervision
}
