import { z } from 'zod'
import { request } from '#main/base/network/requests'
import type { Host } from '#main/host'
import { Release } from '#shared/model/upkeep'

const DAY_MS = 86_400_000
const TIMEOUT_MS = 15_000

/** As GitHub, Gitea and Forgejo describe a repository's latest release. */
const Latest = z
  .object({ tag_name: z.string(), html_url: z.string() })
  .transform(({ tag_name, html_url }) => ({ version: tag_name.replace(/^v/, ''), url: html_url }))
  .pipe(Release)

/** A release also follows its own previews, such as 1.2.0-beta. */
function follows(version: string, ours: string): boolean {
  const [numbers = '', preview] = ours.split('-')
  const order = version.localeCompare(numbers, 'en', { numeric: true })
  return order > 0 || (order === 0 && preview !== undefined)
}

/** Asks the source that the app's builder has named, at most once a day. The request says nothing of this computer. */
export class Releases {
  readonly #host: Host
  #asked: { at: number; newer: Promise<Release | null> } | undefined

  constructor(host: Host) {
    this.#host = host
  }

  /** Null too if the source does not answer, which is nothing to trouble the operator with. */
  newer(): Promise<Release | null> {
    if (!this.#asked || Date.now() - this.#asked.at > DAY_MS)
      this.#asked = { at: Date.now(), newer: this.#ask().catch(() => null) }
    return this.#asked.newer
  }

  async openPage(): Promise<void> {
    const release = await this.newer()
    if (release) await this.#host.releases?.openPage(release.url)
  }

  async #ask(): Promise<Release | null> {
    const { releases, version } = this.#host
    if (!releases) return null
    const response = await request(releases.source, { signal: AbortSignal.timeout(TIMEOUT_MS) })
    const latest = Latest.parse(await response.json())
    return follows(latest.version, version) ? latest : null
  }
}
