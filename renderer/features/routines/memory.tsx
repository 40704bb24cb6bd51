import { Brain, Check, CircleDashed, Eye } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { call } from '#renderer/engine/connection.ts'
import { refreshQueries, useQuery } from '#renderer/engine/use-query.ts'
import { Templated } from '#renderer/features/steps/templated.tsx'
import { Button } from '#renderer/ui/controls/button.tsx'
import { SearchBox } from '#renderer/ui/controls/search-box.tsx'
import { Confirm } from '#renderer/ui/dialogs/confirm.tsx'
import { FormDialog } from '#renderer/ui/dialogs/form-dialog.tsx'
import { formatAmount, formatNumber } from '#renderer/ui/format.ts'
import { Item, ItemList, NoItems } from '#renderer/ui/layout/item-list.tsx'
import { Unreadable } from '#renderer/ui/layout/tabs.tsx'
import { Remark, Toolbar } from '#renderer/ui/layout/toolbar.tsx'
import { type Remembered, topicInWords, type Undone } from '#shared/model/memory'
import { clip } from '#shared/text/format'
import styles from './memory.module.css'

const MOST_SHOWN = 50
const MOST_UNDONE_SHOWN = 10
const LONGEST_IN_TITLE = 60

interface Forgetting {
  topic: Remembered
  /** Without it, the whole topic. */
  entry?: Remembered['entries'][number]
}

function ForgetDialog({
  routineId,
  topic,
  entry,
  onClose,
}: Forgetting & { routineId: string; onClose: () => void }): ReactNode {
  const forget = (): Promise<void> =>
    call('memory.forget', { routine: routineId, topic: topic.id, entry: entry?.id }).then(refreshQueries)
  const what = entry
    ? `“${clip(entry.label || entry.value || '(empty)', LONGEST_IN_TITLE)}”`
    : formatAmount(topic.count, topic.kind === 'items' ? 'item' : 'value')
  return (
    <Confirm title={`Forget ${what}?`} action="Forget" onConfirm={forget} onClose={onClose}>
      {topic.kind === 'items'
        ? 'What is forgotten is new to the next run, which takes its steps for it again.'
        : 'The next run then has nothing to compare with.'}
    </Confirm>
  )
}

interface TopicProps {
  topic: Remembered
  /** Only some of its entries are among those found. */
  isSearched: boolean
  onForget: (forgetting: Forgetting) => void
}

function TopicList({ topic, isSearched, onForget }: TopicProps): ReactNode {
  const { kind, count, entries } = topic
  const title = topicInWords(topic)
  return (
    <section className={styles.topic}>
      <header>
        <h2>
          <Templated>{title}</Templated>
        </h2>
        {!isSearched && count > 1 && (
          <Button onClick={() => onForget({ topic })}>Forget all {formatNumber(count)}</Button>
        )}
      </header>
      <ItemList label={title}>
        {entries.map((entry) => (
          <Item
            key={entry.id}
            icon={kind === 'items' ? Check : Eye}
            name={kind === 'items' ? entry.label : entry.value || '(empty)'}
            detail={kind === 'values' && entry.label}
            at={entry.at}
            event={kind === 'items' ? 'Done' : 'Since'}
          >
            <Button
              look="quiet"
              aria-label={`Forget ${entry.label || entry.value}`}
              onClick={() => onForget({ topic, entry })}
            >
              Forget
            </Button>
          </Item>
        ))}
      </ItemList>
      {count > entries.length && <Remark>These are the latest {entries.length}. Search to find an older one.</Remark>}
    </section>
  )
}

function UndoneList({ routineId, topic }: { routineId: string; topic: Undone }): ReactNode {
  const { id, environment, count, entries } = topic
  const [marking, setMarking] = useState<Undone['entries'][number] | null>(null)
  const title = environment === null ? 'Items that are not done yet' : `Items that are not done yet, in ${environment}`
  const mark = (entry: string): Promise<void> =>
    call('memory.markDone', { routine: routineId, topic: id, entry }).then(refreshQueries)
  return (
    <section className={styles.topic}>
      <header>
        <h2>{title}</h2>
      </header>
      <ItemList label={title}>
        {entries.map((entry) => (
          <Item key={entry.id} icon={CircleDashed} name={entry.label} detail={false}>
            <Button look="quiet" aria-label={`Mark ${entry.label} as done`} onClick={() => setMarking(entry)}>
              Mark as done
            </Button>
          </Item>
        ))}
      </ItemList>
      {count > entries.length && <Remark>These are the first {entries.length}. Search to find a later one.</Remark>}
      {marking && (
        <FormDialog
          title={`Mark “${clip(marking.label, LONGEST_IN_TITLE)}” as done?`}
          action="Mark as done"
          failure="It was not marked"
          onSubmit={() => mark(marking.id)}
          onClose={() => setMarking(null)}
        >
          <p>Runs then leave it out. Whatever its steps have not done or filed yet is left to you.</p>
        </FormDialog>
      )}
    </section>
  )
}

/** What a routine remembers from its earlier runs. */
export function Memory({ routineId }: { routineId: string }): ReactNode {
  const [search, setSearch] = useState('')
  const [forgetting, setForgetting] = useState<Forgetting | null>(null)
  const { data: topics, error, isStale } = useQuery('memory.list', { routine: routineId, search, limit: MOST_SHOWN })
  const { data: undone = [] } = useQuery('memory.listUndone', { routine: routineId, search, limit: MOST_UNDONE_SHOWN })
  if (error) return <Unreadable error={error} />
  if (!topics) return null
  const isEmpty = topics.length + undone.length === 0
  if (isEmpty && !search && !isStale)
    return (
      <NoItems icon={Brain} title="It remembers nothing yet">
        <p>Tick “Only new ones” in a step that takes a list, or choose “has changed since last time” in an If.</p>
      </NoItems>
    )
  return (
    <>
      <Toolbar>
        <SearchBox label="Search what it remembers" value={search} onChange={setSearch} />
      </Toolbar>
      {isEmpty && <Remark>It remembers nothing like that.</Remark>}
      {undone.map((topic) => (
        <UndoneList key={topic.id} routineId={routineId} topic={topic} />
      ))}
      {topics.map((topic) => (
        <TopicList key={topic.id} topic={topic} isSearched={search !== ''} onForget={setForgetting} />
      ))}
      {forgetting && <ForgetDialog routineId={routineId} {...forgetting} onClose={() => setForgetting(null)} />}
    </>
  )
}
