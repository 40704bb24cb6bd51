import { z } from 'zod'
import { siteOf } from '#main/accounts/sites'
import { WebAddress } from '#shared/text/address'
import type { Sql } from '../database.ts'

/** How many jobs may be at one site at once. `*` is for each site that is not named. */
export const SiteLimits = z.record(z.string(), z.int())
export type SiteLimits = z.infer<typeof SiteLimits>

export const Site = z.union([z.literal('*'), WebAddress.transform(siteOf)], 'Give a site, such as example.com, or *')

const Row = z.object({ site: z.string(), most: z.int() })

export async function readSiteLimits(sql: Sql): Promise<SiteLimits> {
  const rows = await sql.rows(Row, 'SELECT site, most FROM wheelhouse.site_limits')
  return Object.fromEntries(rows.map(({ site, most }) => [site, most]))
}

/** Null lifts the limit. */
export async function setSiteLimit(sql: Sql, site: string, most: number | null): Promise<void> {
  if (most === null) await sql.executeSql('DELETE FROM wheelhouse.site_limits WHERE site = $1', [site])
  else
    await sql.executeSql(
      'INSERT INTO wheelhouse.site_limits VALUES ($1, $2) ON CONFLICT (site) DO UPDATE SET most = $2',
      [site, most],
    )
}
