import { createHash } from 'node:crypto'
import { z } from 'zod'
import { WheelhouseError } from '#shared/errors'
import type { Sql } from './database.ts'

/** So long may another server go on taking a token that has been revoked. */
const REMEMBERED_MS = 1000

export const Role = z.enum(['operator', 'worker', 'monitor'])
export type Role = z.infer<typeof Role>

export const Token = z.object({
  id: z.uuid(),
  name: z.string(),
  role: Role,
  created_at: z.iso.datetime(),
  revoked_at: z.iso.datetime().nullable(),
})
export type Token = z.infer<typeof Token>

const moment = z.date().transform((date) => date.toISOString())
const Row = Token.extend({ created_at: moment, revoked_at: moment.nullable() })

const digestOfToken = (secret: string): string => createHash('sha256').update(secret).digest('hex')

/** The tokens that all servers of a database take. It holds only their digests. */
export class Tokens {
  readonly #sql: Sql
  readonly #remembered = new Map<string, Promise<Token | undefined>>()
  #rememberedSince = 0

  constructor(sql: Sql) {
    this.#sql = sql
  }

  /** A secret that is known already stays as it is, revoked or not. */
  async add(name: string, role: Role, secret: string): Promise<Token> {
    const rows = await this.#sql.rows(
      Row,
      `INSERT INTO wheelhouse.tokens (name, role, digest) VALUES ($1, $2, $3)
       ON CONFLICT (digest) DO UPDATE SET digest = $3 RETURNING *`,
      [name, role, digestOfToken(secret)],
    )
    return Token.parse(rows[0])
  }

  list(): Promise<Token[]> {
    return this.#sql.rows(Row, 'SELECT * FROM wheelhouse.tokens ORDER BY created_at')
  }

  /** By its id, or all of one name. */
  async revoke(which: string): Promise<void> {
    const { rows } = await this.#sql.executeSql(
      'UPDATE wheelhouse.tokens SET revoked_at = coalesce(revoked_at, now()) WHERE id::text = lower($1) OR name = $1 RETURNING id',
      [which],
    )
    if (rows.length === 0) throw new WheelhouseError('usage', `There is no token ${which}.`)
    this.#remembered.clear()
  }

  /** Undefined unless it is known and in force. */
  find(secret: string): Promise<Token | undefined> {
    if (performance.now() - this.#rememberedSince > REMEMBERED_MS) {
      this.#remembered.clear()
      this.#rememberedSince = performance.now()
    }
    const digest = digestOfToken(secret)
    const finding =
      this.#remembered.get(digest) ??
      this.#sql
        .rows(Row, 'SELECT * FROM wheelhouse.tokens WHERE digest = $1 AND revoked_at IS NULL', [digest])
        .then(([token]) => token)
    this.#remembered.set(digest, finding)
    return finding
  }
}
