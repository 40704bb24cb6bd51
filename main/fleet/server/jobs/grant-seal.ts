import { z } from 'zod'
import { seal, Sealed, unseal } from '#main/accounts/vault/cipher'
import { Derivation, deriveKey, newDerivation, PASSPHRASE_VARIABLE } from '#main/accounts/vault/passphrase'
import { Grants } from '#main/fleet/client/jobs'
import { WheelhouseError } from '#shared/errors'
import { JobSpec } from '../../protocol.ts'
import { jsonColumn, type Sql } from '../database.ts'

const CHECK = 'Wheelhouse'
const Row = z.object({ protection: jsonColumn(z.object({ scrypt: Derivation, check: Sealed })) })
/** The order is among them if it holds a secret. */
const Secrets = Grants.extend({ order: JobSpec.optional() })
type Secrets = z.infer<typeof Secrets>
const Contents = z.object({ jobId: z.string(), grants: Secrets })

/** Encrypts the secrets of jobs, under a passphrase that the servers share and that PostgreSQL never sees. */
export class GrantSeal {
  readonly #key: Buffer | undefined

  private constructor(key: Buffer | undefined) {
    this.#key = key
  }

  /** The first server that has a passphrase settles it for all. */
  static async open(sql: Sql, passphrase: string | undefined): Promise<GrantSeal> {
    const [row] = await sql.rows(Row, 'SELECT protection FROM wheelhouse.seal')
    if (row) {
      const key = passphrase === undefined ? undefined : await deriveKey(passphrase, row.protection.scrypt)
      if (key && unseal(key, row.protection.check) === CHECK) return new GrantSeal(key)
      throw new WheelhouseError('usage', `Set ${PASSPHRASE_VARIABLE} as on the other servers of this database.`)
    }
    if (passphrase === undefined) return new GrantSeal(undefined)
    const scrypt = newDerivation()
    const key = await deriveKey(passphrase, scrypt)
    const { rows } = await sql.executeSql(
      'INSERT INTO wheelhouse.seal (protection) VALUES ($1) ON CONFLICT DO NOTHING RETURNING is_only',
      [JSON.stringify({ scrypt, check: seal(key, CHECK) })],
    )
    return rows.length > 0 ? new GrantSeal(key) : GrantSeal.open(sql, passphrase)
  }

  /** Null when there is nothing to keep. */
  close(jobId: string, grants: Secrets): string | null {
    if (grants.credentials.length === 0 && !grants.login && !grants.order) return null
    return JSON.stringify(seal(this.#requiredKey, JSON.stringify({ jobId, grants })))
  }

  /** Secrets that were moved to the row of another job stay closed. */
  open(jobId: string, sealed: string | null): Secrets {
    if (sealed === null) return { credentials: [] }
    const { data } = jsonColumn(Contents).safeParse(unseal(this.#requiredKey, jsonColumn(Sealed).parse(sealed)))
    if (data?.jobId === jobId) return data.grants
    throw new WheelhouseError('failed', `The secrets of job ${jobId} are damaged.`)
  }

  get #requiredKey(): Buffer {
    if (this.#key) return this.#key
    const remedy = `Start it with a passphrase in ${PASSPHRASE_VARIABLE}.`
    throw new WheelhouseError(
      'usage',
      `This server cannot keep an account, or a secret that is in a goal, an address or an input. ${remedy}`,
    )
  }
}
