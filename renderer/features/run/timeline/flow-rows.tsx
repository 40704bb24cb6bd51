import {
  Bell,
  CornerDownRight,
  Equal,
  FileSpreadsheet,
  FolderInput,
  ListFilter,
  type LucideIcon,
  OctagonX,
  Repeat,
  SkipForward,
  Split,
  Workflow,
} from 'lucide-react'
import type { ReactNode } from 'react'
import { Templated } from '#renderer/features/steps/templated.tsx'
import type { Tone } from '#renderer/ui/feedback/tone.ts'
import { formatAmount, formatNumber } from '#renderer/ui/format.ts'
import { filedInWords, pickedInWords } from '#shared/model/runs/filing'
import { labelOfValue, partsOf, textOf, type Value } from '#shared/model/values'
import { stoppedAs } from '#shared/model/steps/stop'
import { quote } from '#shared/text/quote'
import type { ItemReached } from '../state/blocks.ts'
import type { FlowEvent } from '../state/fold.ts'
import styles from './timeline.module.css'

const MOST_NAMED = 8

interface Words {
  icon: LucideIcon
  tone?: Tone
  sentence: ReactNode
  aside?: ReactNode
}

const listed = (labels: string[]): string =>
  [...labels.slice(0, MOST_NAMED), ...(labels.length > MOST_NAMED ? ['…'] : [])].join(', ')

interface FlowRowProps {
  event: FlowEvent
  /** Whether the next row is inside this step. */
  leadsIn: boolean
}

function InFolder({ path }: { path: string }): ReactNode {
  return <span title={path}>In the folder {quote(path.split(/[\\/]/).at(-2) ?? '')}</span>
}

function wordsForValue(name: string, value: Value): Omit<Words, 'icon'> {
  const text = textOf(value)
  if (text !== undefined) return { sentence: `Set ${quote(name)} to ${quote(text)}` }
  const parts = partsOf(value)
  const whole = Array.isArray(value) ? `a list of ${formatAmount(parts.length, 'item')}` : 'a row'
  return { sentence: `Set ${quote(name)} to ${whole}`, aside: listed(parts.map(labelOfValue)) }
}

function wordsFor({ event, leadsIn }: FlowRowProps): Words {
  switch (event.type) {
    case 'rows':
      return {
        icon: Repeat,
        sentence: `${formatAmount(event.rows.length, 'item')} to go through`,
        aside: listed(event.rows),
      }
    case 'branch':
      return {
        icon: Split,
        tone: event.holds ? 'agent' : 'plain',
        sentence: <Templated>{`If ${event.sentence}`}</Templated>,
        aside: event.holds ? 'Yes' : leadsIn ? 'No, so it takes the steps under Otherwise' : 'No',
      }
    case 'value':
      return { icon: Equal, ...wordsForValue(event.name, event.value) }
    case 'kept':
      return {
        icon: FolderInput,
        sentence: `${event.wasThere ? 'The folder already has' : 'Kept'} ${listed(event.files.map(({ name }) => quote(name)))}`,
        aside: event.files[0] && <InFolder path={event.files[0].path} />,
      }
    case 'called': {
      const inputs = Object.entries(event.inputs).map(([name, value]) => `${name}: ${value}`)
      const aside = [`Version ${event.routine.version}`, ...inputs].join(' · ')
      return { icon: Workflow, tone: 'agent', sentence: `Run the routine ${quote(event.routine.name)}`, aside }
    }
    case 'picked':
      return {
        icon: ListFilter,
        tone: event.matched === 0 ? 'waiting' : 'plain',
        sentence: <Templated>{pickedInWords(event)}</Templated>,
      }
    case 'filed': {
      const tone = (event.waitsIn ?? event.hasHidden) ? 'waiting' : 'plain'
      return {
        icon: FileSpreadsheet,
        tone,
        sentence: filedInWords(event),
        aside: event.outcome === 'held' ? undefined : <InFolder path={event.path} />,
      }
    }
    case 'told':
      return { icon: Bell, tone: 'agent', sentence: event.text }
    case 'skipped':
      return { icon: SkipForward, sentence: `Skipped ${quote(event.item)}`, aside: event.reason }
    case 'stopped': {
      const hasFailed = event.outcome === 'failed'
      return {
        icon: OctagonX,
        tone: hasFailed ? 'bad' : 'plain',
        sentence: `Stopped as ${stoppedAs(event.outcome)}`,
        aside: event.message,
      }
    }
  }
}

function Row({ icon: Icon, tone = 'plain', sentence, aside }: Words): ReactNode {
  return (
    <li className={styles.row} data-tone={tone}>
      <Icon />
      <p className={styles.sentence}>{sentence}</p>
      {aside && <p className={styles.aside}>{aside}</p>}
    </li>
  )
}

/** What a routine decided, set or called. */
export const FlowRow = (props: FlowRowProps): ReactNode => <Row {...wordsFor(props)} />

export function ItemRow({ number, count, label }: ItemReached): ReactNode {
  const which = `Item ${formatNumber(number)} of ${formatNumber(count)}`
  return <Row icon={CornerDownRight} sentence={label ? `${which}: ${label}` : which} />
}
