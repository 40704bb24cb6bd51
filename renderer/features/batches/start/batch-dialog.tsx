import { Check, CheckCheck, CircleAlert, CircleDashed, CircleHelp } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { call } from '#renderer/engine/connection.ts'
import { useQuery } from '#renderer/engine/use-query.ts'
import { useWarmBrowser } from '#renderer/engine/use-warm-browser.ts'
import { launch } from '#renderer/features/accounts/vault/unlocking.ts'
import { ReplayOptions, useReplayOptions } from '#renderer/features/routines/replay-options.tsx'
import { RestoreCaution } from '#renderer/features/upkeep/restore-caution.tsx'
import { Button } from '#renderer/ui/controls/button.tsx'
import { Pager, usePage } from '#renderer/ui/controls/pager.tsx'
import dialog from '#renderer/ui/dialogs/dialog.module.css'
import { Modal, ModalCancel, ModalProblem } from '#renderer/ui/dialogs/modal.tsx'
import { formatAmount, formatDay, formatNumber } from '#renderer/ui/format.ts'
import { Checkbox } from '#renderer/ui/forms/checkbox.tsx'
import { SelectField } from '#renderer/ui/forms/select-field.tsx'
import { useTask } from '#renderer/ui/hooks/use-task.ts'
import { show } from '#renderer/ui/navigation.ts'
import { messageOf } from '#shared/errors'
import {
  type BatchPreview,
  earlierInWords,
  type EarlierRow,
  isSettled,
  MOST_ROWS_AT_ONCE,
  type PlannedRow,
} from '#shared/model/batches'
import type { RoutineSummary } from '#shared/model/routines'
import { valuesInBrief } from '#shared/text/change-words'
import styles from '../batch.module.css'
import type { Look } from '../looks.ts'
import { type RowStatus, RowsTable } from '../rows-table.tsx'
import { FileNotes, StartProblem } from './file-notes.tsx'
import { AS_DETECTED, SourceFields } from './source-fields.tsx'
import { useRowSelection } from './use-row-selection.ts'

export interface ChosenFile {
  fileName: string
  base64: string
  /** The file as it was read before the person chose any option. */
  found: BatchPreview
}

const ROWS_AT_ONCE = [1, 2, 4, MOST_ROWS_AT_ONCE].map((count) => ({
  value: String(count),
  label: count === 1 ? 'One after another' : String(count),
}))

const UNCHECKED: RowStatus = { icon: CircleDashed, tone: 'plain', label: '' }

const EARLIER_LOOKS: Record<EarlierRow['state'], Look> = {
  done: { icon: CheckCheck, tone: 'plain', label: '' },
  unknown: { icon: CircleHelp, tone: 'waiting', label: '' },
  running: { icon: CircleDashed, tone: 'agent', label: '' },
  tried: { icon: Check, tone: 'good', label: '' },
}

const hasProblem = ({ problems, earlier }: PlannedRow): boolean => problems.length > 0 && earlier?.state !== 'done'

function checkOf(row: PlannedRow): RowStatus {
  const { problems, earlier, earlierWrites } = row
  if (hasProblem(row)) return { icon: CircleAlert, tone: 'bad', label: '', detail: problems.join(' ') }
  const sent = earlierWrites.map(({ values }) => valuesInBrief(values) || 'a change').join('; ')
  if (sent)
    return {
      ...EARLIER_LOOKS.unknown,
      detail: `It may have sent this already, and asks before it does so again: ${sent}`,
    }
  if (!earlier) return { icon: Check, tone: 'good', label: '' }
  const isDone = earlier.state === 'done'
  const day = `${earlier.isCorrected ? 'Corrected and done' : 'Done'} ${formatDay(Date.parse(earlier.at))}`
  return { ...EARLIER_LOOKS[earlier.state], detail: isDone ? day : earlierInWords(earlier) }
}

interface BatchDialogProps {
  routine: RoutineSummary
  file: ChosenFile
  onClose: () => void
}

export function BatchDialog({ routine, file: { found, ...file }, onClose }: BatchDialogProps): ReactNode {
  const { id, name, url, version, parameters } = routine
  const [reading, setReading] = useState(AS_DETECTED)
  const [options, setOptions] = useReplayOptions(id)
  const [rowsAtOnce, setRowsAtOnce] = useState('1')
  const [onlyFaulty, setOnlyFaulty] = useState(false)
  const [failure, setFailure] = useState<string | null>(null)
  const [starting, start] = useTask((error) => setFailure(messageOf(error)))
  useWarmBrowser()
  const source = { routine: id, version, ...file, ...reading }
  const { environment } = options
  const isAsDetected = reading === AS_DETECTED && environment === null
  const {
    data: preview = found,
    error,
    isStale,
  } = useQuery('batches.preview', isAsDetected ? null : { ...source, environment })

  const { rows } = preview
  const ticks = useRowSelection(rows, preview.sheet)
  const faulty = rows.filter(hasProblem)
  const count = rows.filter(ticks.isTicked).length
  const undone = rows.filter((row) => ticks.canTick(row) && (!isSettled(row.earlier) || ticks.isTicked(row)))
  const isClear = !error && preview.problems.length + preview.dateQuestions.length === 0
  const [shown, paging] = usePage(isClear && onlyFaulty && faulty.length > 0 ? faulty : rows, String(onlyFaulty))
  const skipping = count < rows.length ? `, skip ${formatNumber(rows.length - count)}` : ''
  const isReady = !isStale && isClear && count > 0
  const tickBoxes = {
    ofAll: (
      <input
        type="checkbox"
        aria-label="Run every row that is not done"
        disabled={undone.length === 0}
        checked={count > 0 && count === undone.length}
        onChange={(event) => ticks.tick(undone, event.target.checked)}
      />
    ),
    of: (row: PlannedRow) => (
      <input
        type="checkbox"
        aria-label={`Run row ${row.number}`}
        disabled={!ticks.canTick(row)}
        checked={ticks.isTicked(row)}
        onChange={(event) => ticks.tick([row], event.target.checked)}
      />
    ),
  }

  async function run(rehearse?: true): Promise<void> {
    setFailure(null)
    const started = await launch({ url, login: options.login }, () =>
      call('batches.start', {
        ...source,
        options: { ...options, rowsAtOnce: Number(rowsAtOnce), asksBeforeLeaving: true, rehearse },
        ...ticks.choices,
      }),
    )
    if (!started) throw new Error('The vault is still locked.')
    show({ screen: 'batch', ...started })
  }

  return (
    <Modal
      size="large"
      title={`Run “${name}” for each row`}
      description={`${file.fileName} has ${formatAmount(rows.length, 'row')}. Check that the values are what you expect.`}
      onClose={onClose}
    >
      <div className={styles.plan}>
        <div className={styles.settings}>
          <SourceFields parameters={parameters} preview={preview} reading={reading} onChange={setReading} />
          {rows.some(({ hasEmptyCell }) => hasEmptyCell) && (
            <Checkbox
              label="Allow empty cells"
              hint="Their fields are left empty."
              checked={reading.allowsEmpty}
              onChange={(allowsEmpty) => setReading({ ...reading, allowsEmpty })}
            />
          )}
          <hr />
          <ReplayOptions url={url} options={options} onChange={setOptions} />
          {!options.fleet && (
            <SelectField
              label="Rows at once"
              hint="More are quicker, if no row depends on another and the site allows it."
              options={ROWS_AT_ONCE}
              value={rowsAtOnce}
              onChange={setRowsAtOnce}
            />
          )}
        </div>
        <div className={styles.preview}>
          <StartProblem
            preview={preview}
            onAnswer={(parameter, order) =>
              setReading({ ...reading, dateOrders: { ...reading.dateOrders, [parameter]: order } })
            }
            onChooseEncoding={(encoding) => setReading({ ...reading, encoding })}
          />
          <RestoreCaution about={{ routine: routine.id }} />
          {isClear && <FileNotes preview={preview} ticks={ticks} />}
          <RowsTable
            key={paging.from}
            rows={shown}
            heading="Check"
            statusOfRow={isClear ? checkOf : () => UNCHECKED}
            ticks={isClear ? tickBoxes : undefined}
          />
        </div>
      </div>
      <ModalProblem title="The batch has not started" problem={error ?? failure} />
      <div className={styles.foot}>
        {isClear && faulty.length > 0 && faulty.length < rows.length && (
          <Checkbox
            label={`Show only the ${formatNumber(faulty.length)} with a problem`}
            checked={onlyFaulty}
            onChange={setOnlyFaulty}
          />
        )}
        <Pager {...paging} />
        <div className={dialog.buttons}>
          <ModalCancel />
          <Button
            title="Take each row as far as its first change, show what would be sent, and send nothing"
            disabled={starting || !isReady}
            onClick={() => start(() => run(true))}
          >
            Rehearse
          </Button>
          <Button look="primary" busy={starting} disabled={!isReady} onClick={() => start(run)}>
            {isClear && count > 0 ? `Run ${formatAmount(count, 'row')}${skipping}` : 'Run'}
          </Button>
        </div>
      </div>
    </Modal>
  )
}
