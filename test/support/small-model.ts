import { createWriteStream, existsSync } from 'node:fs'
import { mkdir, mkdtemp, rename, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { pipeline } from 'node:stream/promises'
import envPaths from 'env-paths'
import { convertToGguf, SOURCE_FILES } from './gguf.ts'
import { needs } from './needs.ts'

const SOURCE = 'https://huggingface.co/HuggingFaceTB/SmolLM2-135M-Instruct/resolve/main'
const CACHE = envPaths('wheelhouse-tests', { suffix: '' }).cache
/** Less than it was trained for, so that filling it takes a moment. */
const CONTEXT_TOKENS = 2048
const PATIENCE_MS = 300_000

export const SMALL_MODEL = join(CACHE, `SmolLM2-135M-Instruct-${CONTEXT_TOKENS}-Q8_0.gguf`)

async function fetchAndConvert() {
  await mkdir(CACHE, { recursive: true })
  const folder = await mkdtemp(join(CACHE, 'source-'))
  try {
    for (const name of SOURCE_FILES) {
      const response = await fetch(`${SOURCE}/${name}`).catch(() => null)
      if (!response?.ok) throw new Error(`${SOURCE}/${name} could not be fetched (${response?.status ?? 'no answer'}).`)
      await pipeline(response.body!, createWriteStream(join(folder, name)))
    }
    await convertToGguf(folder, join(folder, 'model.gguf'), { contextTokens: CONTEXT_TOKENS })
    await rename(join(folder, 'model.gguf'), SMALL_MODEL)
  } finally {
    await rm(folder, { recursive: true, force: true })
  }
}

/** A real language model, of 145 MB. It is made once, and kept in the user's cache folder. */
export function needsSmallModel() {
  needs('the embedded model', async () => (existsSync(SMALL_MODEL) ? undefined : fetchAndConvert()), PATIENCE_MS)
}
