import type { LocalModels } from '#main/models/local/local-models'
import type { Environments } from '#main/routines/environments'
import type { Library } from '#main/routines/library'
import { WheelhouseError } from '#shared/errors'
import type { DeciderChoice, RunRequest, RunSource } from '#shared/model/runs'
import type { Run } from '../core/run.ts'
import type { RunServices, RunSetup } from '../core/run-setup.ts'

/** What a request is resolved and prepared with. */
export interface Sources extends Pick<RunServices, 'store' | 'vault' | 'redactor' | 'customActions'> {
  library: Library
  environments: Environments
  localModels: LocalModels
  engineUrl: string
}

/** A request whose kind is settled, and whose routine has been read. It can be started here, or sent to a worker. */
export type ResolvedRequest = Omit<RunRequest, 'steps'> &
  RunSource &
  Pick<RunSetup, 'procedure' | 'env' | 'notice' | 'secrets' | 'batch'> & { isResumed?: boolean }

export type StartRun = (request: ResolvedRequest) => Promise<Run>

/** `runs.start` takes a goal, or steps with a goal as their title. */
export function resolveRequest({ steps, ...request }: RunRequest): ResolvedRequest {
  if (!steps) return { ...request, kind: 'goal' }
  return { ...request, kind: 'steps', steps, procedure: { url: request.url, intent: '', parameters: [], steps } }
}

export function modelOfSettings({ store }: Sources): DeciderChoice | undefined {
  const { model } = store.settings.stored
  return model ? { kind: 'model', model } : undefined
}

export function noModel(why = ''): WheelhouseError {
  return new WheelhouseError(
    'unavailable',
    `${why}No model is set. Choose one in Settings, or pass --model or --decider (in the library, decider).`,
  )
}
