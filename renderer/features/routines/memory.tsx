import { Brain, Check, Eye } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { call } from '#renderer/engine/connection.ts'
import { refreshQueries, useQuery } from '#renderer/engine/use-query.ts'
import { Templated } from '#renderer/features/steps/templated.tsx'
import { Button } from '#renderer/ui/controls/button.tsx'
import { SearchBox } from '#renderer/ui/controls/search-box.tsx'
import { Confirm } from '#renderer/ui/dialogs/confirm.tsx'
import { formatAmount, formatNumber } from '#renderer/ui/format.ts'
import { Item, ItemList, NoItems } from '#renderer/ui/layout/item-list.tsx'
import { Unreadable } from '#renderer/ui/layout/tabs.tsx'
import { Remark, Toolbar } from '#renderer/ui/layout/toolbar.tsx'
import { type Remembered, topicInWords } from '#shared/model/memory'
import styles from './memory.module.css'

const MOST_SHOWN = 50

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
    ? `“${entry.label || entry.value}”`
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

/** What a routine remembers from its earlier runs. */
export function Memory({ routineId }: { routineId: string }): ReactNode {
  const [search, setSearch] = useState('')
  const [forgetting, setForgetting] = useState<Forgetting | null>(null)
  const { data: topics, error, isStale } = useQuery('memory.list', { routine: routineId, search, limit: MOST_SHOWN })
  if (error) return <Unreadable error={error} />
  if (!topics) return null
  if (topics.length === 0 && !search && !isStale)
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
      {topics.length === 0 && <Remark>It remembers nothing like that.</Remark>}
      {topics.map((topic) => (
        <TopicList key={topic.id} topic={topic} isSearched={search !== ''} onForget={setForgetting} />
      ))}
      {forgetting && <ForgetDialog routineId={routineId} {...forgetting} onClose={() => setForgetting(null)} />}
    </>
  )
}
