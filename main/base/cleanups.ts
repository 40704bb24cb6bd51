export type Cleanup = () => unknown

/** Last in, first out. One that fails does not keep the others from running. */
async function unwind(cleanups: Cleanup[]): Promise<void> {
  const cleanup = cleanups.pop()
  if (!cleanup) return
  try {
    await cleanup()
  } finally {
    await unwind(cleanups)
  }
}

/** Builds something of parts that each note how they are closed. If it fails halfway, those so far are closed. */
export async function assembled<Whole>(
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
