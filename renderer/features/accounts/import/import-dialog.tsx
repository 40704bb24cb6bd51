import { SearchX } from 'lucide-react'
import { type ReactNode, useMemo, useState } from 'react'
import { call } from '#renderer/engine/connection.ts'
import { refreshQueries } from '#renderer/engine/use-query.ts'
import { Button } from '#renderer/ui/controls/button.tsx'
import { Pager, usePage } from '#renderer/ui/controls/pager.tsx'
import { matches, SearchBox } from '#renderer/ui/controls/search-box.tsx'
import dialog from '#renderer/ui/dialogs/dialog.module.css'
import { Modal, ModalCancel, ModalProblem } from '#renderer/ui/dialogs/modal.tsx'
import { Empty } from '#renderer/ui/feedback/empty.tsx'
import { formatAmount, formatNumber } from '#renderer/ui/format.ts'
import { Checkbox } from '#renderer/ui/forms/checkbox.tsx'
import { useTask } from '#renderer/ui/hooks/use-task.ts'
import { messageOf } from '#shared/errors'
import type { ImportRow } from '#shared/model/accounts'
import { leftOutOf } from '#shared/text/left-out'
import { problemOfName } from '../account-draft.ts'
import { type NamesByRow, ImportTable } from './import-table.tsx'
import styles from './import.module.css'

export interface Preview {
  fileName: string
  base64: string
  rows: ImportRow[]
}

export interface Imported {
  fileName: string
  count: number
  leftOut: string[]
}

interface ImportDialogProps {
  preview: Preview
  onImported: (imported: Imported) => void
  onClose: () => void
}

/** Nothing is chosen at first: a password manager holds far more than an agent should. */
export function ImportDialog({
  preview: { fileName, base64, rows },
  onImported,
  onClose,
}: ImportDialogProps): ReactNode {
  const [search, setSearch] = useState('')
  const [onlyProblems, setOnlyProblems] = useState(false)
  const [chosen, setChosen] = useState<NamesByRow>(new Map())
  const [failure, setFailure] = useState<string | null>(null)
  const [importing, start] = useTask((error) => setFailure(messageOf(error)))
  const problems = useMemo(() => rows.filter((row) => row.problem), [rows])
  const found = useMemo(
    () => (onlyProblems ? problems : rows).filter((row) => matches(search, [row.name, row.username, ...row.origins])),
    [onlyProblems, problems, rows, search],
  )
  const [shown, paging] = usePage(found, search)

  async function importChosen(): Promise<void> {
    setFailure(null)
    const named = [...chosen].map(([row, name]) => ({ row, name }))
    const misnamed = named.find(({ name }) => problemOfName(name))
    if (misnamed) return setFailure(`The name in row ${misnamed.row}: ${problemOfName(misnamed.name)}`)
    // One that fails halfway has changed the list too.
    const { imported } = await call('credentials.import', { base64, rows: named }).finally(refreshQueries)
    onImported({ fileName, count: imported, leftOut: leftOutOf(rows, new Set(chosen.keys())) })
    onClose()
  }

  return (
    <Modal
      size="large"
      title="Choose what to import"
      description={`${fileName} has ${formatAmount(rows.length, 'row')}. Take only the accounts that the agent should use.`}
      onClose={() => importing || onClose()}
    >
      <div className={styles.tools}>
        <SearchBox label="Search by name, site or username" value={search} onChange={setSearch} />
        {problems.length > 0 && (
          <Checkbox
            label={`Only the ${formatNumber(problems.length)} that cannot be imported`}
            checked={onlyProblems}
            onChange={setOnlyProblems}
          />
        )}
      </div>
      <div key={`${paging.from} ${search}`} className={styles.rows}>
        {found.length > 0 ? (
          <ImportTable found={found} shown={shown} chosen={chosen} onChange={setChosen} />
        ) : (
          <Empty icon={<SearchX />} title={rows.length > 0 ? 'Nothing matches' : 'The file has no passwords'}>
            {rows.length > 0 ? 'Try a part of the site’s address.' : 'Export them again, and choose the new file.'}
          </Empty>
        )}
      </div>
      <ModalProblem title="The import did not go through" problem={failure} />
      <div className={styles.foot}>
        <Pager {...paging} />
        <div className={dialog.buttons}>
          <ModalCancel disabled={importing} />
          <Button look="primary" busy={importing} disabled={chosen.size === 0} onClick={() => start(importChosen)}>
            {chosen.size === 0 ? 'Import' : `Import ${formatAmount(chosen.size, 'account')}`}
          </Button>
        </div>
      </div>
    </Modal>
  )
}
