import type { KeySources } from '#main/models/api-keys'
import { openMendableModel } from '#main/models/mendable-model'
import type { DeciderChoice } from '#shared/runs'
import type { Decider } from './decider.ts'
import { endpointDecider } from './endpoint-decider.ts'
import { modelDecider } from './model-decider.ts'
import { tourGuide } from './tour-guide.ts'

/** Rejects as `unavailable` when a model needs a key and there is none. */
export async function createDecider(choice: DeciderChoice, deps: KeySources): Promise<Decider | null> {
  switch (choice.kind) {
    case 'model':
      return modelDecider(await openMendableModel(choice.model, deps))
    case 'endpoint':
      return endpointDecider(choice.baseUrl, deps.store.settings.data.decisionTimeoutSeconds)
    case 'tour':
      return tourGuide()
    case 'none':
      return null
  }
}
