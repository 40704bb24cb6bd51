import { z } from 'zod'
import { WheelhouseError } from '#shared/errors'
import type { Database } from './database.ts'

/** Each takes the schema one version on. One that has been released never changes. */
const MIGRATIONS = [
  `CREATE TABLE wheelhouse.jobs (
     id uuid PRIMARY KEY,
     number bigint GENERATED ALWAYS AS IDENTITY UNIQUE,
     idempotency_key text UNIQUE,
     request_digest text,
     job_order text NOT NULL,
     sealed_grants text,
     site text NOT NULL,
     priority integer NOT NULL,
     status text NOT NULL DEFAULT 'queued',
     waits text,
     ending text,
     attempt integer NOT NULL DEFAULT 0,
     lapses integer NOT NULL DEFAULT 0,
     runner_id text,
     holder text,
     lease_until timestamptz,
     is_committed boolean NOT NULL DEFAULT false,
     created_at timestamptz NOT NULL DEFAULT now(),
     status_since timestamptz NOT NULL DEFAULT now()
   ) WITH (fillfactor = 80);
   CREATE INDEX ON wheelhouse.jobs (status, number);

   CREATE TABLE wheelhouse.actions (
     job_id uuid REFERENCES wheelhouse.jobs ON DELETE CASCADE,
     attempt integer,
     step integer,
     phase text,
     report text NOT NULL,
     PRIMARY KEY (job_id, attempt, step, phase)
   );
   CREATE TABLE wheelhouse.journals (
     job_id uuid REFERENCES wheelhouse.jobs ON DELETE CASCADE,
     attempt integer,
     first_event bigint,
     events text NOT NULL,
     PRIMARY KEY (job_id, attempt, first_event)
   );
   CREATE TABLE wheelhouse.files (
     job_id uuid REFERENCES wheelhouse.jobs ON DELETE CASCADE,
     kind text,
     name text,
     content bytea NOT NULL,
     PRIMARY KEY (job_id, kind, name)
   );

   CREATE TABLE wheelhouse.tokens (
     id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
     name text NOT NULL,
     role text NOT NULL,
     digest text NOT NULL UNIQUE,
     created_at timestamptz NOT NULL DEFAULT now(),
     revoked_at timestamptz
   );
   CREATE TABLE wheelhouse.site_limits (site text PRIMARY KEY, most integer NOT NULL);
   CREATE TABLE wheelhouse.links (holder text PRIMARY KEY, server_url text NOT NULL);
   CREATE TABLE wheelhouse.seal (is_only boolean PRIMARY KEY DEFAULT true CHECK (is_only), protection text NOT NULL);`,
  // It keeps an older server off the database, which would take a rehearsal for a job in earnest.
  `COMMENT ON COLUMN wheelhouse.jobs.job_order IS 'May be a rehearsal, and may list the writes of earlier attempts'`,
]

/** Servers that start together take turns. */
export function migrate(database: Database): Promise<void> {
  return database.transaction(async (sql) => {
    await sql.executeSql(`
      SELECT pg_advisory_xact_lock(hashtext('wheelhouse.migrations'));
      CREATE SCHEMA IF NOT EXISTS wheelhouse;
      CREATE TABLE IF NOT EXISTS wheelhouse.migrations (version integer PRIMARY KEY)`)
    const done = await sql.rows(z.unknown(), 'SELECT FROM wheelhouse.migrations')
    if (done.length > MIGRATIONS.length)
      throw new WheelhouseError(
        'failed',
        'This database was set up by a newer Wheelhouse. Update Wheelhouse to use it.',
      )
    for (const [index, migration] of [...MIGRATIONS.entries()].slice(done.length))
      await sql.executeSql(`${migration}; INSERT INTO wheelhouse.migrations VALUES (${index + 1})`)
  })
}
