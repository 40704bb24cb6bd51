import type { Client } from '#shared/commands/client'
import { WheelhouseError } from '#shared/errors'
import { type LocalModelStatus, sizeInWords } from '#shared/model/local-model'
import type { DeciderChoice } from '#shared/model/runs'
import { withEngine } from '../engine/with-engine.ts'
import { agrees, canAsk } from '../terminal/ask.ts'
import { printText } from '../terminal/terminal.ts'

const offerOf = ({ title, bytes, receivedBytes }: LocalModelStatus): string =>
  `${title} is a download of ${sizeInWords(bytes - receivedBytes)}${receivedBytes > 0 ? ' more' : ''} from Hugging Face.`

const agreesTo = (status: LocalModelStatus): Promise<boolean> => agrees(`${offerOf(status)} Download it now?`)

async function fetchModel(client: Client, name: string, signal?: AbortSignal): Promise<void> {
  const { isTTY } = process.stderr
  let shown = -1
  try {
    for await (const { bytes, receivedBytes } of client.watch('localModel.download', { name }, signal)) {
      const percent = Math.floor((100 * receivedBytes) / bytes)
      // A log gets a line for each tenth.
      const mark = isTTY ? percent : Math.floor(percent / 10)
      if (mark === shown) continue
      shown = mark
      const line = `Downloaded ${percent}% of ${sizeInWords(bytes)}`
      process.stderr.write(isTTY ? `\r${line}` : `${line}\n`)
    }
  } finally {
    if (isTTY) process.stderr.write('\n')
  }
}

export function download(name: string, { yes }: { yes?: true }): Promise<void> {
  async function work(client: Client): Promise<void> {
    const status = await client.call('localModel.status', { name })
    if (!status.isReady) {
      if (!yes && !canAsk()) throw new WheelhouseError('usage', `${offerOf(status)} Add --yes to go ahead.`)
      if (!yes && !(await agreesTo(status))) throw new WheelhouseError('failed', 'Nothing was downloaded.')
      await fetchModel(client, name)
    }
    printText(`${status.title} is ready, at ${status.path}\nUse it with --model local:${name}`)
  }
  return withEngine(work, { opensVault: false })
}

/**
 * Offers to download the embedded model before a run. If that is declined or nobody can be asked, the run itself says
 * how to get it.
 */
export async function offerDownload(
  client: Client,
  decider: DeciderChoice | undefined,
  stop: AbortSignal,
): Promise<void> {
  if (!canAsk() || (decider && decider.kind !== 'model')) return
  const model = decider?.model ?? (await client.call('settings.get', {}).catch(() => null))?.model
  if (model?.provider !== 'local') return
  const status = await client.call('localModel.status', { name: model.name })
  if (!status.isReady && (await agreesTo(status))) await fetchModel(client, model.name, stop)
}
