/** Finds a model's GGUF file on Hugging Face. */

import { z } from 'zod'
import { request } from '#main/base/network/requests'
import { adviceAfter } from '#main/base/network/unreachable'
import { WheelhouseError } from '#shared/errors'

const DEFAULT_MODEL = 'unsloth/Qwen3-4B-Instruct-2507-GGUF:Q4_K_M'
const USUAL_QUANTISATION = 'Q4_K_M'
const PATIENCE_MS = 30_000
const MOST_NAMED = 12

export interface HubModel {
  /** As in `owner/name`. */
  repository: string
  /** A quantisation or a file's name. */
  variant: string | undefined
}

export interface HubFile {
  url: string
  bytes: number
  sha256: string
}

const Listing = z.array(
  z.object({ path: z.string(), lfs: z.object({ oid: z.hash('sha256'), size: z.int().positive() }).optional() }),
)

export function hubModelOf(name: string): HubModel {
  const form = /^(?:hf:)?(\w[\w.-]*\/\w[\w.-]*)(?::(\w[\w.-]*))?$/
  const [, repository, variant] = form.exec(name === 'default' ? DEFAULT_MODEL : name) ?? []
  if (repository) return { repository, variant }
  const forms = 'default, a Hugging Face model as OWNER/NAME or OWNER/NAME:Q4_K_M, or the whole path of a GGUF file'
  throw new WheelhouseError('usage', `"${name}" names no embedded model. Give ${forms}.`)
}

export const titleOf = ({ repository, variant }: HubModel): string =>
  variant ? `${repository}:${variant}` : repository

const hubUrl = (): string => (process.env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/+$/, '')

async function list(repository: string, signal: AbortSignal): Promise<z.infer<typeof Listing>> {
  // Node 20 collects a timeout that only `AbortSignal.any` refers to, and it then never fires.
  const timeUp = AbortSignal.timeout(PATIENCE_MS)
  const response = await request(`${hubUrl()}/api/models/${repository}/tree/main`, {
    signal: AbortSignal.any([signal, timeUp]),
  }).catch((error: unknown) => {
    const why = timeUp.aborted
      ? 'did not answer in time. Try again.'
      : `could not be reached. ${adviceAfter(error, hubUrl())}`
    throw new WheelhouseError('unavailable', `${hubUrl()} ${why}`)
  })
  const { data } = Listing.safeParse(await response.json().catch(() => null))
  if (response.ok && data) return data
  if (timeUp.aborted) throw new WheelhouseError('unavailable', `${hubUrl()} did not answer in time. Try again.`)
  const why = [401, 403, 404].includes(response.status)
    ? `has no public model ${repository}`
    : `gave no list of the files of ${repository}`
  throw new WheelhouseError('unavailable', `${hubUrl()} ${why} (${response.status}).`)
}

export async function findOnHub({ repository, variant }: HubModel, signal: AbortSignal): Promise<HubFile> {
  // Neither a part of a split model nor a projector for pictures can run by itself.
  const files = (await list(repository, signal)).filter(
    ({ path }) => /\.gguf$/i.test(path) && !/-\d+-of-\d+\.gguf$|mmproj/i.test(path),
  )
  const wanted = (variant ?? USUAL_QUANTISATION).toLowerCase().replace(/\.gguf$/, '')
  const isWanted = (path: string): boolean =>
    ['-', '.', '_'].some((mark) => `-${path.toLowerCase()}`.endsWith(`${mark}${wanted}.gguf`))
  const file = files.find(({ path }) => isWanted(path)) ?? (!variant && files.length === 1 ? files[0] : undefined)
  if (!file) {
    const names = files.slice(0, MOST_NAMED).map(({ path }) => path)
    const problem =
      names.length > 0
        ? `has no ${variant ?? USUAL_QUANTISATION}. Add one of these after a colon: ${names.join(', ')}`
        : 'holds no model as one GGUF file. Those that do often have a name that ends in -GGUF.'
    throw new WheelhouseError('usage', `${repository} ${problem}`)
  }
  if (!file.lfs) throw new WheelhouseError('unavailable', `${hubUrl()} gives no checksum for ${file.path}.`)
  const url = `${hubUrl()}/${repository}/resolve/main/${encodeURIComponent(file.path)}`
  return { url, bytes: file.lfs.size, sha256: file.lfs.oid }
}
