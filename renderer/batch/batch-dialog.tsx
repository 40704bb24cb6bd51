import { Check, CircleAlert, CircleDashed } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import type { BatchPreview, PlannedRow } from '#shared/batches'
import { messageOf } from '#shared/errors'
import type { RoutineSummary } from '#shared/routines'
import { call } from '../engine/connection.ts'
import { useQuery } from '../engine/use-query.ts'
import { show } from '../navigation.ts'
import { ReplayOptions, useReplayOptions } from '../routines/replay-options.tsx'
import { Button } from '../ui/button.tsx'
import { Checkbox } from '../ui/checkbox.tsx'
import dialog from '../ui/dialog.module.css'
import { formatAmount, formatNumber } from '../ui/format.ts'
import { Modal, ModalCancel, ModalProblem } from '../ui/modal.tsx'
import { Pager, usePage } from '../ui/pager.tsx'
import { useTask } from '../ui/use-task.ts'
import { launch } from '../vault/launch.ts'
import styles from './batch.module.css'
import { Obstacle } from './obstacle.tsx'
import { type Outcome, RowsTable } from './rows-table.tsx'
import { AS_FOUND, SourceFields } from './source-fields.tsx'

export interface ChosenFile {
  fileName: string
  base64: string
  /** As it reads before the person has chosen anything. */
  found: BatchPreview
}

const UNCHECKED: Outcome = { icon: CircleDashed, tone: 'plain', label: '' }

function checkOf({ problems }: PlannedRow): Outcome {
  if (problems.length === 0) return { icon: Check, tone: 'good', label: '' }
  return { icon: CircleAlert, tone: 'bad', label: '', detail: problems.join(' ') }
}

interface BatchDialogProps {
  routine: RoutineSummary
  file: ChosenFile
  onClose: () => void
}

export function BatchDialog({ routine, file: { found, ...file }, onClose }: BatchDialogProps): ReactNode {
  const { id, name, url, version, parameters } = routine
  const [reading, setReading] = useState(AS_FOUND)
  const [options, setOptions] = useReplayOptions(url)
  const [onlyFaulty, setOnlyFaulty] = useState(false)
  const [failure, setFailure] = useState<string | null>(null)
  const [starting, start] = useTask((error) => setFailure(messageOf(error)))
  const source = { routine: id, version, ...file, ...reading }
  const { data: preview = found, error, isStale } = useQuery('batches.preview', reading === AS_FOUND ? null : source)

  const { rows } = preview
  const faulty = rows.filter(({ problems }) => problems.length > 0)
  const goodCount = rows.length - faulty.length
  const isSettled = !error && preview.problems.length + preview.dateQuestions.length === 0
  const [shown, paging] = usePage(isSettled && onlyFaulty && faulty.length > 0 ? faulty : rows, String(onlyFaulty))
  const skipping = faulty.length > 0 ? `, skip ${formatNumber(faulty.length)}` : ''
  const isReady = !isStale && isSettled && goodCount > 0

  async function run(rehearse?: true): Promise<void> {
    setFailure(null)
    const started = await launch({ url, login: options.login }, () =>
      call('batches.start', {
        ...source,
        options: { ...options, asksBeforeLeaving: true, rehearse },
        skipsProblems: faulty.length > 0,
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
        </div>
        <div className={styles.preview}>
          <Obstacle
            preview={preview}
            onAnswer={(parameter, order) =>
              setReading({ ...reading, dateOrders: { ...reading.dateOrders, [parameter]: order } })
            }
          />
          <RowsTable key={paging.from} rows={shown} heading="Check" outcomeOf={isSettled ? checkOf : () => UNCHECKED} />
        </div>
      </div>
      <ModalProblem title="The batch has not started" problem={error ?? failure} />
      <div className={styles.foot}>
        {isSettled && faulty.length > 0 && goodCount > 0 && (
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
            {isSettled && goodCount > 0 ? `Run ${formatAmount(goodCount, 'row')}${skipping}` : 'Run'}
          </Button>
        </div>
      </div>
    </Modal>
  )
}
