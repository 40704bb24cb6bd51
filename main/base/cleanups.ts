export type Cleanup = () => unknown

/** Runs the cleanups in reverse order. One that fails does not keep the others from running. */
async function unwind(cleanups: Cleanup[]): Promise<void> {
  const cleanup = cleanups.pop()
  if (!cleanup) return
  try {
    await cleanup()
  } finally {
    await unwind(cleanups)
  }
}

/**
 * Builds an object whose parts each register a cleanup, and gives it a `close` that runs them. If building fails
 * halfway, the cleanups registered so far are run.
 */
export async function withCleanups<Whole>(
  assemble: (cleanups: Cleanup[]) => Promise<Whole>,
): Promise<Whole & { close(): Promise<void> }> {
  const cleanups: Cleanup[] = []
  let closing: Promise<void> | undefined
  const close = (): Promise<void> => (closing ??= unwind(cleanups))
  try {
    return { ...(await assemble(cleanups)), close }
  } catch (error) {
    await close()
    throw error
  }
}
