import { create } from 'zustand'
import { updateSettings, useEngine } from '#renderer/engine/connection.ts'
import { refreshQueries } from '#renderer/engine/use-query.ts'
import { messageOf } from '#shared/errors'
import type { LocalModelStatus } from '#shared/model/local-model'
import { NO_EDITS, useModelEdits } from './model-draft.ts'

interface Download {
  underway: { status: LocalModelStatus; stop: AbortController } | null
  error: string | null
}

/** A download goes on while other screens are shown. */
export const useDownload = create<Download>(() => ({ underway: null, error: null }))

/** Downloads the model and makes it the one to use, unless another was chosen in the meantime. */
export async function downloadAndUse(name: string, first: LocalModelStatus): Promise<void> {
  const { client, settings: before } = useEngine.getState()
  if (!client) return
  const stop = new AbortController()
  useDownload.setState({ underway: { status: first, stop }, error: null })
  try {
    for await (const status of client.watch('localModel.download', { name }, stop.signal)) {
      useDownload.setState({ underway: { status, stop } })
      const isOvertaken = JSON.stringify(useEngine.getState().settings?.model) !== JSON.stringify(before?.model)
      if (!status.isReady || isOvertaken) continue
      await updateSettings({ model: { provider: 'local', name } })
      if (useModelEdits.getState().edited?.provider === 'local') useModelEdits.setState(NO_EDITS)
    }
  } catch (error) {
    if (!stop.signal.aborted) useDownload.setState({ error: messageOf(error) })
  } finally {
    useDownload.setState({ underway: null })
    refreshQueries()
  }
}
