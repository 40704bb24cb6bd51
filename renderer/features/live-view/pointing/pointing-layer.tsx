import { Crosshair } from 'lucide-react'
import { type KeyboardEvent, type MouseEvent, type ReactNode, useEffect, useRef, useState } from 'react'
import { Button } from '#renderer/ui/controls/button.tsx'
import { Explained } from '#renderer/ui/feedback/explained.tsx'
import { useTask } from '#renderer/ui/hooks/use-task.ts'
import { messageOf } from '#shared/errors'
import type { Box, Point, Size } from '#shared/model/geometry'
import type { PageInput } from '../input/use-page-input.ts'
import { placeOver, pointOnPage, wheelPixels } from '../mapping.ts'
import { type Pointing, stopPointing } from './pointing.ts'
import styles from './pointing.module.css'

const ARROWS: Record<string, [x: number, y: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
}
const PAGE_KEYS: Record<string, number> = { PageUp: -1, PageDown: 1 }
/** In the page's pixels. The short one is less than a line of text, so that none is jumped over. */
const STRIDE = { short: 12, long: 96 }
/** The page may scroll or change under a pointer that rests. */
const LOOK_AGAIN_MS = 400

const within = (length: number, whole: number): number => Math.min(whole - 1, Math.max(0, length))

/** Asks about one point at a time, and then about the latest. */
function useOutline({ outline }: Pointing, point: Point): Box | null {
  const [box, setBox] = useState<Box | null>(null)
  const asking = useRef<Promise<unknown>>(Promise.resolve())
  useEffect(() => {
    let isLatest = true
    let timer: number | undefined
    function look(): void {
      asking.current = asking.current.then(async () => {
        if (!isLatest) return
        setBox(await outline(point).catch(() => null))
        if (isLatest) timer = window.setTimeout(look, LOOK_AGAIN_MS)
      })
    }
    look()
    return () => {
      isLatest = false
      clearTimeout(timer)
    }
  }, [outline, point])
  return box
}

interface PointingLayerProps {
  pointing: Pointing
  size: Size
  pageInput: PageInput
}

/** Lies over the page, so that nothing but scrolling reaches it. */
export function PointingLayer({ pointing, size, pageInput }: PointingLayerProps): ReactNode {
  const layer = useRef<HTMLButtonElement>(null)
  const [point, setPoint] = useState<Point>({ x: size.width / 2, y: size.height / 2 })
  const [usesKeys, setUsesKeys] = useState(false)
  const [problem, setProblem] = useState<string | null>(null)
  const [busy, start] = useTask((error) => setProblem(messageOf(error)))
  const box = useOutline(pointing, point)

  useEffect(() => layer.current?.focus(), [])

  const pointOf = ({ clientX: x, clientY: y, currentTarget }: MouseEvent): Point =>
    pointOnPage({ x, y }, currentTarget.getBoundingClientRect(), size)
  const scroll = (by: { deltaX: number; deltaY: number }): void =>
    pageInput.send({ kind: 'wheel', ...point, modifiers: [], ...by })

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Escape') return stopPointing()
    const [x = 0, y = 0] = ARROWS[event.key] ?? []
    const pages = PAGE_KEYS[event.key]
    if (!x && !y && !pages) return
    event.preventDefault()
    setUsesKeys(true)
    if (pages) return scroll({ deltaX: 0, deltaY: pages * size.height * 0.8 })
    const stride = event.shiftKey ? STRIDE.long : STRIDE.short
    setPoint({ x: within(point.x + x * stride, size.width), y: within(point.y + y * stride, size.height) })
  }

  return (
    <>
      <button
        ref={layer}
        type="button"
        className={styles.layer}
        data-tone="agent"
        aria-label={`${pointing.prompt}. The arrow keys move the pointer, Enter chooses, and Escape cancels.`}
        aria-busy={busy}
        onKeyDown={onKeyDown}
        onPointerMove={(event) => {
          setUsesKeys(false)
          setPoint(pointOf(event))
        }}
        onWheel={(event) => scroll(wheelPixels(event, size))}
        // A click that a key has made has no position.
        onClick={(event) => !busy && start(() => pointing.pick(event.detail === 0 ? point : pointOf(event)))}
      >
        {box && <span className={styles.outline} data-outline style={placeOver(box, size)} />}
        {usesKeys && (
          <Crosshair className={styles.pointer} style={placeOver({ ...point, width: 0, height: 0 }, size)} />
        )}
      </button>
      <div className={styles.banner} data-tone={problem ? 'waiting' : 'agent'}>
        <Crosshair />
        <output>{problem ? <Explained>{problem}</Explained> : pointing.prompt}</output>
        <Button look="quiet" onClick={stopPointing}>
          Cancel
        </Button>
      </div>
    </>
  )
}
