import { hostname } from 'node:os'
import { join } from 'node:path'
import { z } from 'zod'
import { newToken } from '#main/base/loopback/guard'
import { Document, type Format } from '#main/base/store/document'
import { createDataFolder } from '#main/base/store/files'
import { WheelhouseError } from '#shared/errors'
import type { Tokens } from './tokens.ts'

const SHORTEST = 24
const KEPT: Format<string | null> = { version: 1, schema: z.string().nullable(), initial: null }

/** The operator's token that a server prints: the one that it was given, or else one that its data folder keeps. */
export async function ownToken(tokens: Tokens, dataFolder: string, given: string | undefined): Promise<string> {
  async function isInForce(secret: string): Promise<boolean> {
    const { role, revoked_at } = await tokens.add(`server on ${hostname()}`, 'operator', secret)
    return role === 'operator' && revoked_at === null
  }

  if (given !== undefined) {
    if (!new RegExp(`^[!-~]{${SHORTEST},}$`).test(given))
      throw new WheelhouseError('usage', `SERVER_TOKEN must be ${SHORTEST} or more ASCII characters, with no space.`)
    if (await isInForce(given)) return given
    throw new WheelhouseError('usage', "SERVER_TOKEN has been revoked, or is not an operator's. Choose another.")
  }
  await createDataFolder(dataFolder)
  const kept = await Document.open(join(dataFolder, 'server-token.json'), KEPT)
  if (kept.data !== null && (await isInForce(kept.data))) return kept.data
  const secret = newToken()
  await kept.update(() => secret)
  await isInForce(secret)
  return secret
}
