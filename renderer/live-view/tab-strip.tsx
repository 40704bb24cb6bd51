import { Globe, Plus, X } from 'lucide-react'
import type { ReactNode } from 'react'
import type { PersonInput, Tab } from '#shared/view'
import { IconButton } from '../ui/button.tsx'
import { formatSite } from '../ui/format.ts'
import styles from './tab-strip.module.css'
import type { Line } from './use-input-line.ts'

const nameOf = ({ title, url }: Tab): string => (url === 'about:blank' ? 'Empty tab' : title || formatSite(url))

interface TabStripProps {
  tabs: Tab[]
  line: Line | null
  /** Gives the focus back to the page. */
  onDone: () => void
  onFocusAddress: () => void
}

export function TabStrip({ tabs, line, onDone, onFocusAddress }: TabStripProps): ReactNode {
  function send(input: PersonInput): void {
    line?.send(input)
    onDone()
  }

  return (
    <div className={styles.strip}>
      {/* A tablist may hold nothing but tabs, and these have a button to close them. */}
      <ul className={styles.tabs} aria-label="Tabs">
        {tabs.map((tab, index) => (
          <li key={index} className={styles.tab} data-current={tab.current} title={tab.url}>
            <button
              type="button"
              className={styles.name}
              aria-current={tab.current}
              disabled={!line}
              onClick={() => send({ kind: 'tab', index, close: false })}
            >
              <Globe />
              <span>{nameOf(tab)}</span>
            </button>
            {line && tabs.length > 1 && (
              <IconButton
                label={`Close tab ${index + 1}`}
                icon={X}
                onClick={() => send({ kind: 'tab', index, close: true })}
              />
            )}
          </li>
        ))}
      </ul>
      {line && (
        <IconButton
          label="New tab"
          icon={Plus}
          onClick={() => {
            line.send({ kind: 'new_tab' })
            onFocusAddress()
          }}
        />
      )}
    </div>
  )
}
