import { expect, test, vi } from 'vitest'
import { serveInference } from '#main/models/local/inference'
import type { InferenceRequest } from '#main/models/local/protocol'

test('a library that was missing is looked for again, since the operator is told to install it', async () => {
  const loadLibrary = vi.fn<() => Promise<never>>(() => Promise.reject(new Error('Cannot find package')))
  const reports: string[] = []
  const take = serveInference(loadLibrary, (report) => reports.push(report))
  const prompt = { instructions: '', examples: [], question: 'Ready?', form: { grammar: 'root ::= "OK"' } }
  for (const id of [1, 2])
    take(
      JSON.stringify({ kind: 'answer', id, path: 'model.gguf', mayUseGpu: false, prompt } satisfies InferenceRequest),
    )

  await expect.poll(() => reports).toHaveLength(2)
  expect(reports[0]).toContain('Install it beside Wheelhouse')
  expect(loadLibrary).toHaveBeenCalledTimes(2)
})
