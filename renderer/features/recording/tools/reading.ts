import { freeName, isSameName, type Scope } from '#renderer/features/steps/fields/scope.ts'
import type { Mark } from '#shared/model/marks'
import type { ExtractStep } from '#shared/model/steps/extract'
import { ValueName } from '#shared/model/values'

const MOST_WORDS_IN_A_NAME = 3

/** What each dialog of the tools gets. */
export interface ToolProps {
  runId: string
  scope: Scope
  onMark: (mark: Mark) => Promise<unknown>
  onClose: () => void
}

export interface ReadProps extends ToolProps {
  /** The step that this one is to replace, whose names the later steps use. */
  earlier: ExtractStep | undefined
}

/** A name for what the page calls `label`. */
export function nameFor(scope: Scope, label: string | undefined, fallback: string): string {
  const words = label?.toLowerCase().match(/\p{L}[\p{L}\p{M}]*/gu) ?? []
  return freeName(scope, ValueName.safeParse(words.slice(0, MOST_WORDS_IN_A_NAME).join('_')).data ?? fallback)
}

/** Reading into a name that is in use would change what the steps so far have been linked to. */
export function assertNameIsFree(name: string, { scope }: ToolProps): void {
  if (name === '') throw new Error('Give it a name.')
  if (scope.values.some((value) => isSameName(value.name, name)))
    throw new Error(`The name “${name}” is in use. Choose another.`)
}
