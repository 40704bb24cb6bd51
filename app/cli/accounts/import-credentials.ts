import { readFile } from 'node:fs/promises'
import { messageOf, WheelhouseError } from '#shared/errors'
import { type ImportRow, MAX_IMPORT_BYTES } from '#shared/model/accounts'
import { leftOutOf } from '#shared/text/left-out'
import { withEngine } from '../engine/with-engine.ts'
import { columns, oneLine, printJson, printNote, printText } from '../terminal/terminal.ts'

export interface ImportFlags {
  rows?: number[]
  all?: true
  json?: true
}

async function readBase64(file: string): Promise<string> {
  const bytes = await readFile(file).catch((error: unknown) => {
    throw new WheelhouseError('usage', `Could not read ${file}: ${messageOf(error)}`)
  })
  if (bytes.length > MAX_IMPORT_BYTES)
    throw new WheelhouseError('usage', `${file} is over ${MAX_IMPORT_BYTES / 2 ** 20} MB. Import it in parts.`)
  return bytes.toString('base64')
}

function choose(preview: ImportRow[], numbers: number[] | undefined): ImportRow[] {
  if (!numbers) return preview.filter(({ problem }) => problem === null)
  return numbers.map((number) => {
    const row = preview[number - 1]
    if (!row) throw new WheelhouseError('usage', `The file has no row ${number}.`)
    return row
  })
}

function describe(rows: ImportRow[]): string {
  return columns(
    rows.map(({ row, name, origins, username, hasTotp, problem, remarks = [] }) => [
      String(row),
      name,
      origins.join(' '),
      username,
      problem ? `✗ ${problem}` : [...(hasTotp ? ['TOTP'] : []), ...remarks].join(' '),
    ]),
  )
}

export async function importCredentials(file: string, { rows, all, json }: ImportFlags): Promise<void> {
  const base64 = await readBase64(file)
  const { preview, imported } = await withEngine(async (client) => {
    const found = await client.call('credentials.previewImport', { base64 })
    if (!rows && !all) return { preview: found }
    const chosen = choose(found, rows)
    await client.call('credentials.import', { base64, rows: chosen.map(({ row, name }) => ({ row, name })) })
    return { preview: found, imported: chosen }
  })
  const leftOut = imported ? leftOutOf(preview, new Set(imported.map(({ row }) => row))) : []
  const afterword = ['Left out:', ...leftOut.map(oneLine)].join('\n  ')
  if (json && leftOut.length > 0) printNote(afterword)
  if (json) return printJson(imported ?? preview)
  if (preview.length === 0) return printText('The file has no rows below its header.')
  const outcome = imported
    ? `Imported ${imported.length} of ${preview.length}. The file holds passwords in plain text, so delete it.`
    : 'Nothing is imported yet. Add --rows with the numbers that you want, or --all.'
  printText([describe(imported ?? preview), leftOut.length > 0 && afterword, outcome].filter(Boolean).join('\n\n'))
}
