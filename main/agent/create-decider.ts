import type { KeySources } from '#main/models/api-keys'
import type { LocalModels } from '#main/models/local/local-models'
import { openMendableModel } from '#main/models/mendable-model'
import type { DeciderChoice } from '#shared/model/runs'
import type { Decider } from './decider.ts'
import { endpointDecider } from './endpoint-decider.ts'
import { localDecider } from './local/local-decider.ts'
import { modelDecider } from './model-decider.ts'
import { tourGuide } from './tour-guide.ts'

interface Sources extends KeySources {
  localModels: LocalModels
}

/** Rejects as `unavailable` when a model needs a key or a file, and there is none. */
export async function createDecider(choice: DeciderChoice, deps: Sources): Promise<Decider | null> {
  const seconds = deps.store.settings.data.decisionTimeoutSeconds
  switch (choice.kind) {
    case 'model':
      if (choice.model.provider === 'local')
        return localDecider(await deps.localModels.open(choice.model.name), seconds)
      return modelDecider(await openMendableModel(choice.model, deps))
    case 'endpoint':
      return endpointDecider(choice.baseUrl, seconds)
    case 'tour':
      return tourGuide()
    case 'none':
      return null
  }
}
