import { heading, row, whole } from './measure.ts'

/** Gathers measures with their targets, for one table. One that was not taken is left out. */
export function targetTable() {
  const rows: string[][] = []

  function compare(
    measure: string,
    ours: number,
    against: number,
    limit: number,
    { unit = 'ms', atLeast = false } = {},
  ) {
    const ratio = ours / against
    if (Number.isNaN(ratio)) return
    const holds = atLeast ? ratio >= limit : ratio <= limit
    rows.push([
      measure,
      `${whole(ours)} ${unit}`,
      `${whole(against)} ${unit}`,
      `${ratio.toFixed(2)}×`,
      `${atLeast ? '≥' : '≤'} ${limit}×`,
      holds ? 'yes' : 'no',
    ])
  }

  function print() {
    if (rows.length > 0) heading('Measure', 'Wheelhouse', 'Against', 'Ratio', 'Target', 'Holds')
    for (const cells of rows) row(...cells)
  }

  return { compare, print }
}

export type Compare = ReturnType<typeof targetTable>['compare']
