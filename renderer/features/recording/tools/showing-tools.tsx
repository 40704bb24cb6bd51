import {
  Bell,
  CornerLeftUp,
  Ellipsis,
  FileDown,
  FileText,
  FolderInput,
  Link,
  type LucideIcon,
  Plus,
  Repeat,
  Sheet,
  Split,
  Table,
  TextQuote,
  Undo2,
} from 'lucide-react'
import { type ReactNode, useEffect, useState } from 'react'
import { call } from '#renderer/engine/connection.ts'
import { useStream } from '#renderer/engine/use-stream.ts'
import { stopPointing, usePointing } from '#renderer/features/live-view/pointing/pointing.ts'
import { scopeAtSlot } from '#renderer/features/steps/fields/scope.ts'
import { Templated } from '#renderer/features/steps/templated.tsx'
import { Button, IconButton } from '#renderer/ui/controls/button.tsx'
import { Menu } from '#renderer/ui/controls/menu.tsx'
import { attempt } from '#renderer/ui/feedback/errors.ts'
import { SCROLLS } from '#renderer/ui/layout/scrolls.ts'
import type { ShowingView } from '#shared/commands/showing'
import { type Mark, sentenceOfMark } from '#shared/model/marks'
import type { PointedList, PointedValue } from '#shared/model/readings'
import { stepsIn } from '#shared/model/slots'
import { sentenceOf, type Step, stepsOfKind, valuesGivenBy } from '#shared/model/steps'
import type { ExtractStep } from '#shared/model/steps/extract'
import { fieldsOf, textOf } from '#shared/model/values'
import { pointAt } from './point-at.ts'
import { ReadListDialog } from './read-list-dialog.tsx'
import { ReadValueDialog } from './read-value-dialog.tsx'
import { itemInWords, StepToolDialog } from './step-tool-dialog.tsx'
import styles from './tools.module.css'
import { WatchDialog } from './watch-dialog.tsx'

type Opened =
  | { dialog: 'value'; value?: PointedValue; address: string }
  | { dialog: 'list'; list: PointedList; address: string }
  | { dialog: 'watch'; name: string }
  | { dialog: 'step'; title: string; kind?: string }

interface Tool {
  label: string
  icon: LucideIcon
  opens: Opened
}

const stepTool = (title: string, icon: LucideIcon, kind?: string): Tool => ({
  label: `${title}…`,
  icon,
  opens: { dialog: 'step', title, kind },
})

const FOR_EACH = stepTool('Do the next steps for each row', Repeat, 'for_each')
const ONLY_IF = stepTool('Do the next steps only if', Split, 'if')
const WRITE = stepTool('Save to a spreadsheet', Sheet, 'write')
const FILE_TOOLS = [
  stepTool('Read a value in the PDF', FileText, 'read_pdf'),
  stepTool('Name and keep the file', FolderInput, 'keep_file'),
]

/** What most often comes after a download, a list or a value. */
function offersAfter({ latest }: ShowingView): Tool[] {
  const last = latest.at(-1)?.mark
  if (last && last.kind !== 'step') return []
  const [value] = last ? valuesGivenBy(last.step) : []
  if (value?.type === 'list') return [FOR_EACH, WRITE]
  // A PDF may have several values to read.
  const isToDo = ({ opens }: Tool): boolean =>
    opens.dialog !== 'step' ||
    opens.kind === 'read_pdf' ||
    !latest.some(({ mark }) => mark && mark.step.kind === opens.kind)
  if (latest.some(({ expects }) => expects.download)) return [...FILE_TOOLS, WRITE].filter(isToDo)
  if (!value) return []
  return [WRITE, { label: 'Tell me when it changes…', icon: Bell, opens: { dialog: 'watch', name: value.name } }]
}

/** The loop or the case that the moves are part of just now. */
function OpenStep({ step, item, onEnd }: ShowingView['open'][number] & { onEnd: () => void }): ReactNode {
  const fields = Object.entries((item && fieldsOf(item)) || {})
  return (
    <section className={styles.open} data-tone="agent" aria-label="What you are showing">
      <p>
        <Templated>{sentenceOf(step)}</Templated>
      </p>
      {step.kind === 'for_each' && <small>Do it once, for {item ? 'this row' : 'any one row'}.</small>}
      {fields.length > 0 ? (
        <dl {...SCROLLS}>
          {fields.map(([column, value]) => (
            <div key={column}>
              <dt>{column}</dt>
              <dd>{textOf(value)}</dd>
            </div>
          ))}
        </dl>
      ) : (
        item && <p>{itemInWords(item)}</p>
      )}
      <Button icon={CornerLeftUp} onClick={onEnd}>
        {sentenceOfMark({ kind: 'end', step })}
      </Button>
    </section>
  )
}

interface ShowingToolsProps {
  runId: string
  /** The step that is shown again. */
  replaces?: Step
}

/** What cannot be shown by working the page: reading, repeating, deciding and filing. */
export function ShowingTools({ runId, replaces }: ShowingToolsProps): ReactNode {
  const { data: view } = useStream('showing.watch', { runId })
  const [opened, open] = useState<Opened | null>(null)
  const isPointing = usePointing((pointing) => pointing !== null)
  useEffect(() => stopPointing, [])
  if (!view) return null

  const { procedure, slot, latest } = view
  const scope = scopeAtSlot(procedure, slot)
  const mark = (added: Mark): Promise<null> => call('showing.mark', { runId, mark: added })
  // In a lesson, the steps that it may stand for follow the slot.
  const old = replaces ? [replaces] : stepsIn(procedure.steps, slot).slice(slot.index)
  const earlierOf = (format: ExtractStep['format']): ExtractStep | undefined =>
    stepsOfKind(old, 'extract').find(
      (step) => step.format === format && !scope.values.some(({ name }) => name === step.as),
    )
  const dialog = { runId, scope, onMark: mark, onClose: () => open(null) }
  const innermost = view.open.at(-1)
  const offers = offersAfter(view)
  const hasList = scope.values.some(({ type }) => type === 'list')
  const others = [
    ...(hasList ? [FOR_EACH] : []),
    ONLY_IF,
    WRITE,
    stepTool('Tell me', Bell, 'tell'),
    stepTool('Save the page as a PDF', FileDown, 'save_pdf'),
    stepTool('Add another step', Plus),
  ]

  const readValue = (): void =>
    pointAt(runId, 'value', async (point) =>
      open({ dialog: 'value', address: '', value: await call('showing.value', { runId, point }) }),
    )
  const readList = (): void =>
    pointAt(runId, 'list', async (point) =>
      open({
        dialog: 'list',
        address: await call('showing.address', { runId }),
        list: await call('showing.list', { runId, point }),
      }),
    )
  const readAddress = (): void =>
    attempt(call('showing.address', { runId }).then((address) => open({ dialog: 'value', address })))

  return (
    <fieldset className={styles.tools} aria-label="Add a step" disabled={isPointing}>
      {offers.length > 0 && (
        <fieldset className={styles.offers} aria-label="What next">
          {offers.map(({ label, icon, opens }) => (
            <Button key={label} look="quiet" icon={icon} onClick={() => open(opens)}>
              {label}
            </Button>
          ))}
        </fieldset>
      )}
      {innermost && (
        <OpenStep
          step={innermost.step}
          item={view.open.findLast(({ step }) => step.kind === 'for_each')?.item}
          onEnd={() => attempt(mark({ kind: 'end', step: innermost.step }))}
        />
      )}
      <div className={styles.buttons}>
        <Button command="readValue" icon={TextQuote} onClick={readValue}>
          Read a value
        </Button>
        <Button command="readList" icon={Table} onClick={readList}>
          Read a list
        </Button>
        <Menu
          items={[
            { label: 'Read the page’s address…', icon: Link, onChoose: readAddress },
            ...others.map(({ label, icon, opens }) => ({ label, icon, onChoose: () => open(opens) })),
            latest.at(-1)?.mark !== undefined && {
              label: 'Take back the last one',
              icon: Undo2,
              onChoose: () => attempt(call('showing.unmark', { runId })),
            },
          ]}
        >
          <IconButton label="More steps" icon={Ellipsis} />
        </Menu>
      </div>
      {opened?.dialog === 'value' && <ReadValueDialog {...dialog} {...opened} earlier={earlierOf('text')} />}
      {opened?.dialog === 'list' && <ReadListDialog {...dialog} {...opened} earlier={earlierOf('table')} />}
      {opened?.dialog === 'watch' && <WatchDialog {...dialog} name={opened.name} />}
      {opened?.dialog === 'step' && <StepToolDialog {...dialog} title={opened.title} kind={opened.kind} />}
    </fieldset>
  )
}
