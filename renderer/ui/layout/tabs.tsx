import { CircleAlert } from 'lucide-react'
import { Tabs as Radix } from 'radix-ui'
import type { ReactNode } from 'react'
import { type Query, refreshQueries } from '#renderer/engine/use-query.ts'
import { Button } from '../controls/button.tsx'
import { Callout } from '../feedback/callout.tsx'
import { formatNumber } from '../format.ts'
import styles from './tabs.module.css'

interface Tab {
  title: string
  count?: number
  panel: ReactNode
}

interface TabsProps {
  label: string
  tabs: Tab[]
  /** The index of the open one, for a caller that remembers it. */
  open?: number
  onOpen?: (index: number) => void
}

export function Tabs({ label, tabs, open, onOpen }: TabsProps): ReactNode {
  return (
    <Radix.Root defaultValue="0" value={open?.toString()} onValueChange={(value) => onOpen?.(Number(value))}>
      <Radix.List className={styles.tabs} aria-label={label}>
        {tabs.map(({ title, count = 0 }, index) => (
          <Radix.Trigger key={title} value={String(index)}>
            {title} {count > 0 && <span>{formatNumber(count)}</span>}
          </Radix.Trigger>
        ))}
      </Radix.List>
      {tabs.map(({ title, panel }, index) => (
        <Radix.Content key={title} value={String(index)} tabIndex={-1} className={styles.panel}>
          {panel}
        </Radix.Content>
      ))}
    </Radix.Root>
  )
}

export function Unreadable({ error }: { error: string }): ReactNode {
  const action = <Button onClick={refreshQueries}>Try again</Button>
  return (
    <Callout tone="bad" icon={CircleAlert} title="This cannot be read" action={action}>
      {error}
    </Callout>
  )
}

/** The tab of a list that the engine has been asked for. */
export function queryTab<Item>(
  title: string,
  { data, error }: Query<Item[]>,
  panelOf: (items: Item[]) => ReactNode,
): Tab {
  return { title, count: data?.length, panel: error ? <Unreadable error={error} /> : data && panelOf(data) }
}
