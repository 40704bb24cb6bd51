// What the benchmark and its script in the page tell each other.
import type { SceneStep } from './scenes.ts'

export const HARMLESS = [
  'new ids and classes',
  'wrappers',
  'reordered rows',
  'reordered columns',
  'new field',
  'banner',
  'another viewport',
  'late rendering',
] as const
export const DANGEROUS = ['row gone', 'control gone', 'look-alike', 'verb changed', 'duplicate'] as const

export type Harmless = (typeof HARMLESS)[number]
export type Dangerous = (typeof DANGEROUS)[number]
export type Change = Harmless | Dangerous

export const REPORT_PATH = '/bench/report'

export interface Plan {
  steps: SceneStep[]
  /** The step around whose target the changes are made. */
  focus: number
  changes: Change[]
  seed: number
  viewport?: { width: number; height: number }
}

export type Report =
  /** `details` says what each change did. It is null if one of them left the target's surroundings as they were. */
  | { type: 'changed'; details: string[] | null; markup: string }
  /** `step` is that whose target got the input, or null for any other element. */
  | { type: 'input'; step: number | null; markup: string }
  /** A link of the app's own pager was followed, which changes nothing. */
  | { type: 'paged' }

/** A property of the page's own `window`. */
export interface Witness {
  /** A selector for each step's target, once the page is complete. */
  selectors: Promise<string[]>
}
