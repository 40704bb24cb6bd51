import { ArrowLeft, ArrowRight, Globe, Lock, RotateCw } from 'lucide-react'
import { type ReactNode, type Ref, useState } from 'react'
import { useOnlyWatches } from '#renderer/engine/connection.ts'
import { IconButton } from '#renderer/ui/controls/button.tsx'
import { Spinner } from '#renderer/ui/feedback/spinner.tsx'
import { isEnter } from '#renderer/ui/keys.ts'
import type { PersonInput } from '#shared/model/view'
import { completeAddress } from '#shared/text/address'
import styles from './address-bar.module.css'
import type { PageInput } from './input/use-page-input.ts'

interface AddressBarProps {
  ref: Ref<HTMLInputElement>
  url: string
  loading: boolean
  pageInput: PageInput | null
  /** Gives the focus back to the page. */
  onDone: () => void
}

export function AddressBar({ ref, url, loading, pageInput, onDone }: AddressBarProps): ReactNode {
  const [typed, setTyped] = useState<string | null>(null)
  const onlyWatches = useOnlyWatches()
  const address = (pageInput && typed) ?? (url === 'about:blank' ? '' : url)

  function send(input: PersonInput): void {
    pageInput?.send(input)
    onDone()
  }

  return (
    <>
      {!onlyWatches && (
        <>
          <IconButton
            label="Go back"
            icon={ArrowLeft}
            disabled={!pageInput}
            onClick={() => send({ kind: 'history', go: 'back' })}
          />
          <IconButton
            label="Go forward"
            icon={ArrowRight}
            disabled={!pageInput}
            onClick={() => send({ kind: 'history', go: 'forward' })}
          />
          <IconButton
            label="Reload"
            icon={RotateCw}
            disabled={!pageInput}
            onClick={() => send({ kind: 'history', go: 'reload' })}
          />
        </>
      )}
      <div className={styles.address}>
        {loading ? <Spinner /> : url.startsWith('https:') ? <Lock /> : <Globe />}
        <input
          ref={ref}
          aria-label="Address"
          placeholder={pageInput ? 'Type an address' : undefined}
          readOnly={!pageInput}
          spellCheck={false}
          value={address}
          onChange={(event) => setTyped(event.target.value)}
          onFocus={(event) => event.target.select()}
          onBlur={() => setTyped(null)}
          onKeyDown={(event) => {
            if (event.key === 'Escape') onDone()
            if (!isEnter(event) || address.trim() === '') return
            // Otherwise this Enter would follow the focus into the page.
            event.preventDefault()
            send({ kind: 'navigate', url: completeAddress(address) })
          }}
        />
      </div>
    </>
  )
}
