import { expect, test } from 'vitest'
import type { Run } from '#renderer/features/run/state/fold.ts'
import { progressOf } from '#renderer/features/run/state/headline.ts'

const replayThat = (status: string, ...figures: number[]) =>
  ({
    progress: figures.at(-1),
    state: { phase: 'finished', status },
    entries: figures.map((progress) => ({ kind: 'step', progress })),
  }) as Run

test('only a run that succeeded has come all the way', () => {
  expect(progressOf(replayThat('succeeded', 50, 100))).toBe(100)
  expect(progressOf(replayThat('failed', 33, 67, 100))).toBe(67)
  expect(progressOf(replayThat('failed', 100))).toBe(0)
  expect(progressOf(replayThat('stopped', 20, 40))).toBe(40)
})
