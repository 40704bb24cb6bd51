import { DatabaseError, Pool, type PoolClient } from 'pg'
import { z } from 'zod'
import { rootCause } from '#main/base/network/unreachable'
import { WheelhouseError } from '#shared/errors'

const CONNECTIONS = 10
const PATIENCE_MS = 15_000
/** The classes of PostgreSQL's errors that are no fault of the statement: connection, login, database, resources. */
const OUTAGE = /^(08|28|3D|40|53|57|58)/

/** The pool, or one connection of it within a transaction. */
export interface Sql {
  /** Also how pg-boss is lent a transaction. */
  executeSql(text: string, values?: unknown[]): Promise<{ rows: unknown[] }>
  rows<Row>(row: z.ZodType<Row>, text: string, values?: unknown[]): Promise<Row[]>
}

export function explainOutage(error: unknown): never {
  if (error instanceof DatabaseError && !OUTAGE.test(error.code ?? '')) throw error
  throw new WheelhouseError('unavailable', `PostgreSQL cannot be used (${rootCause(error)}).`, { cause: error })
}

function sqlOn(client: Pool | PoolClient): Sql {
  const executeSql: Sql['executeSql'] = (text, values) => client.query(text, values).catch(explainOutage)
  return {
    executeSql,
    rows: async (row, text, values) => (await executeSql(text, values)).rows.map((each) => row.parse(each)),
  }
}

/** A column of JSON. It is text, since `jsonb` refuses characters that pages may hold. */
export const jsonColumn = <Value>(schema: z.ZodType<Value>): z.ZodType<Value> =>
  z.preprocess((text) => (typeof text === 'string' ? JSON.parse(text) : text), schema)

export class Database {
  readonly sql: Sql
  readonly #pool: Pool

  constructor(connectionString: string) {
    this.#pool = new Pool({
      connectionString,
      max: CONNECTIONS,
      application_name: 'wheelhouse',
      connectionTimeoutMillis: PATIENCE_MS,
      query_timeout: PATIENCE_MS,
      // A server that is cut off must not keep its locks.
      idle_in_transaction_session_timeout: PATIENCE_MS,
    })
    // A connection that breaks between two statements fails the next, and is replaced.
    this.#pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}))
    this.sql = sqlOn(this.#pool)
  }

  async transaction<Result>(work: (sql: Sql) => Promise<Result>): Promise<Result> {
    const client = await this.#pool.connect().catch(explainOutage)
    const sql = sqlOn(client)
    try {
      await sql.executeSql('BEGIN')
      const result = await work(sql)
      await sql.executeSql('COMMIT')
      client.release()
      return result
    } catch (error) {
      await client.query('ROLLBACK').then(
        () => client.release(),
        () => client.release(true),
      )
      throw error
    }
  }

  close(): Promise<void> {
    return this.#pool.end()
  }
}
