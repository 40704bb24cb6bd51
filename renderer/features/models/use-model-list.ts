import { useState } from 'react'
import { call } from '#renderer/engine/connection.ts'
import { retryUnlocked } from '#renderer/features/accounts/vault/unlocking.ts'
import { useCancellableTask } from '#renderer/ui/hooks/use-task.ts'
import type { InputOf } from '#shared/commands'
import { messageOf } from '#shared/errors'
import type { ModelList } from '#shared/model/settings'

export interface ModelListing {
  list?: ModelList
  problem?: string
  isBusy: boolean
  /** Nothing is asked unbidden, since the key may be meant for a base URL that has not been entered yet. */
  ask(request: InputOf<'settings.listModels'>, onListed: (list: ModelList) => void): void
  /** For when the list would be another server's. */
  forget(): void
}

export function useModelList(): ModelListing {
  const [found, setFound] = useState<Pick<ModelListing, 'list' | 'problem'>>({})
  const [isBusy, start, cancel] = useCancellableTask((error) => setFound({ problem: messageOf(error) }))
  return {
    ...found,
    isBusy,
    ask: (request, onListed) =>
      start(async (signal) => {
        const list = await retryUnlocked('The saved API key is kept in it.', () =>
          call('settings.listModels', request, signal),
        )
        setFound({ list })
        onListed(list)
      }),
    forget() {
      cancel()
      setFound({})
    },
  }
}
