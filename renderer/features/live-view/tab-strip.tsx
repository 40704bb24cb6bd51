import { Globe, Plus, X } from 'lucide-react'
import { type ReactNode, useId } from 'react'
import { IconButton } from '#renderer/ui/controls/button.tsx'
import { formatSite } from '#renderer/ui/format.ts'
import type { PersonInput, Tab } from '#shared/model/view'
import type { PageInput } from './input/use-page-input.ts'
import styles from './tab-strip.module.css'

const nameOf = ({ title, url }: Tab): string => (url === 'about:blank' ? 'Empty tab' : title || formatSite(url))

interface TabStripProps {
  tabs: Tab[]
  pageInput: PageInput | null
  /** Gives the focus back to the page. */
  onDone: () => void
  onFocusAddress: () => void
  /** Stands at the far end. */
  children: ReactNode
}

export function TabStrip({ tabs, pageInput, onDone, onFocusAddress, children }: TabStripProps): ReactNode {
  const id = useId()

  function send(input: PersonInput): void {
    pageInput?.send(input)
    onDone()
  }

  return (
    <div className={styles.strip}>
      <div className={styles.tabs}>
        {/* A tablist may hold nothing but tabs, so it owns them from beside their buttons for closing. */}
        {tabs.length > 0 && (
          <div role="tablist" aria-label="Tabs" aria-owns={tabs.map((_, index) => id + index).join(' ')} />
        )}
        {tabs.map((tab, index) => (
          <div key={index} className={styles.tab} data-current={tab.current} title={tab.url}>
            <button
              type="button"
              id={id + index}
              role="tab"
              aria-selected={tab.current}
              disabled={!pageInput}
              onClick={() => send({ kind: 'tab', index, close: false })}
            >
              <Globe />
              <span>{nameOf(tab)}</span>
            </button>
            {pageInput && tabs.length > 1 && (
              <IconButton
                label={`Close tab ${index + 1}`}
                icon={X}
                onClick={() => send({ kind: 'tab', index, close: true })}
              />
            )}
          </div>
        ))}
      </div>
      {pageInput && (
        <IconButton
          label="New tab"
          icon={Plus}
          onClick={() => {
            pageInput.send({ kind: 'new_tab' })
            onFocusAddress()
          }}
        />
      )}
      <div className={styles.end}>{children}</div>
    </div>
  )
}
