import {
  type CSSProperties,
  type ReactNode,
  type RefObject,
  useEffect,
  useEffectEvent,
  useLayoutEffect,
  useRef,
} from 'react'
import { useOnlyWatches } from '#renderer/engine/connection.ts'
import { showError } from '#renderer/ui/feedback/errors.ts'
import { declinedInWords } from '#shared/model/declined-prompts'
import type { Box, Size } from '#shared/model/geometry'
import type { ViewState } from '#shared/model/view'
import { FramePicture, type Frames } from './frames.tsx'
import { type BrowserShortcut, forwardKeyboard } from './input/keyboard.ts'
import { forwardPointer } from './input/pointer.ts'
import { LEAVE_KEY } from './input/shortcuts.ts'
import type { PageInput } from './input/use-page-input.ts'
import styles from './live-view.module.css'
import { placeOver } from './mapping.ts'
import { usePointing } from './pointing/pointing.ts'
import { PointingLayer } from './pointing/pointing-layer.tsx'
import { PagePrompt } from './prompts/page-prompt.tsx'

/** What the agent acts on. It fades once the action is over. */
export interface Target {
  step: number
  box: Box
  fading: boolean
}

interface LiveViewProps {
  frames: Frames
  /** The page's viewport. */
  size: Size
  view: ViewState | null
  target: Target | null
  pageInput: PageInput | null
  /** The hidden field that holds the focus for the page. */
  keyboard: RefObject<HTMLTextAreaElement | null>
  onFocusAddress: () => void
  onLeave: () => void
  /** Missing where the run cannot have one. */
  onUseRealWindow?: () => void
}

function Hint({ driving, view }: { driving: boolean; view: ViewState | null }): ReactNode {
  const { realWindow, declined } = view ?? {}
  const isPointing = usePointing((pointing) => pointing !== null)
  if (useOnlyWatches()) return 'You are watching. Your mouse and keyboard do not reach the page.'
  if (!driving && realWindow) return 'This page is open in a real window. Using it there makes you the driver.'
  if (!driving) return 'You are watching. Your mouse and keyboard reach the page only once you are in control.'
  if (isPointing)
    return (
      <>
        Click it, or use the arrow keys and <kbd>Enter</kbd>. Nothing is pressed on the page.
      </>
    )
  if (declined) return <strong role="alert">{declinedInWords(declined)} Choose “Use a real window”.</strong>
  if (realWindow) return 'Use the page here or in its window. Leave that window open: closing it ends the run.'
  return (
    <>
      Your mouse and keyboard go to the page. <kbd>{LEAVE_KEY}</kbd> leaves it.
    </>
  )
}

export function LiveView({
  frames,
  size,
  view,
  target,
  pageInput,
  keyboard,
  onFocusAddress,
  onLeave,
  onUseRealWindow,
}: LiveViewProps): ReactNode {
  const surface = useRef<HTMLDivElement>(null)
  const { width, height } = size
  const prompt = view?.prompt ?? null
  const pointing = usePointing()
  const isCovered = prompt !== null || pointing !== null

  const onShortcut = useEffectEvent((shortcut: BrowserShortcut): void => {
    const tabs = view?.tabs ?? []
    const index = tabs.findIndex((tab) => tab.current)
    const turn = (by: number): void =>
      pageInput?.send({ kind: 'tab', index: (index + by + tabs.length) % tabs.length, close: false })
    switch (shortcut) {
      case 'leave':
        return onLeave()
      case 'address':
        return onFocusAddress()
      case 'new_tab':
        pageInput?.send({ kind: 'new_tab' })
        return onFocusAddress()
      case 'close_tab':
        return tabs.length > 1 ? pageInput?.send({ kind: 'tab', index, close: true }) : undefined
      case 'next_tab':
        return turn(1)
      case 'previous_tab':
        return turn(-1)
      default:
        return pageInput?.send({ kind: 'history', go: shortcut })
    }
  })

  const onlyWatches = useOnlyWatches()
  const lastView = useRef(view)
  useEffect(() => {
    const { copied } = view ?? {}
    // What the page had copied before this view opened would overwrite whatever the person has copied since.
    const isNew = lastView.current !== null && copied?.at !== lastView.current.copied?.at
    lastView.current = view
    if (copied && isNew && !onlyWatches) navigator.clipboard.writeText(copied.text).catch(showError)
  }, [view, onlyWatches])

  // Layout effects, so that the view takes input from the moment that it says so.
  useLayoutEffect(() => {
    const stop = new AbortController()
    if (pageInput && surface.current) forwardPointer(surface.current, size, pageInput, stop.signal)
    return () => stop.abort()
  }, [pageInput, size])

  useLayoutEffect(() => {
    const stop = new AbortController()
    const field = keyboard.current
    if (pageInput && field) {
      forwardKeyboard(field, pageInput, (shortcut) => onShortcut(shortcut), stop.signal)
      surface.current?.addEventListener('focus', () => field.focus(), { signal: stop.signal })
    }
    return () => stop.abort()
  }, [pageInput, keyboard])

  useLayoutEffect(() => {
    if (pageInput && !isCovered) keyboard.current?.focus()
  }, [pageInput, isCovered, keyboard])

  return (
    <div
      className={styles.frame}
      data-watching={pageInput === null}
      style={{ '--width': width, '--height': height } as CSSProperties}
    >
      <div
        ref={surface}
        className={styles.surface}
        role="application"
        aria-label="Live view"
        tabIndex={-1}
        style={{ cursor: pageInput ? view?.cursor : 'not-allowed' }}
      >
        <FramePicture frames={frames} />
        {target && (
          <div
            key={target.step}
            className={styles.target}
            data-fading={target.fading}
            style={placeOver(target.box, size)}
          />
        )}
        {pageInput && (
          <textarea
            ref={keyboard}
            className={styles.keyboard}
            data-pane
            aria-label={`Keyboard for the page. ${LEAVE_KEY} leaves it.`}
            autoCapitalize="off"
            autoComplete="off"
            autoCorrect="off"
            spellCheck={false}
          />
        )}
      </div>
      {pointing && pageInput && <PointingLayer pointing={pointing} size={size} pageInput={pageInput} />}
      {prompt && (
        <PagePrompt
          prompt={prompt}
          downloads={view?.downloads}
          frame={size}
          pageInput={pageInput}
          onUseRealWindow={onUseRealWindow}
        />
      )}
      <p className={styles.hint}>
        <Hint driving={pageInput !== null} view={view} />
      </p>
    </div>
  )
}
