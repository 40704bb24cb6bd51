import { type ReactNode, useEffect, useMemo, useRef } from 'react'
import { createStore, type StoreApi } from 'zustand'
import { useFollow } from '#renderer/engine/use-stream.ts'
import type { ViewFrame } from '#shared/model/view'

export type Frames = StoreApi<ViewFrame | null>

/** A run's newest frame. It is kept outside React's state, so that sixty frames a second render nothing. */
export function useFrames(runId: string, live: boolean): Frames {
  const frames = useMemo(() => createStore<ViewFrame | null>(() => null), [])
  useFollow('view.frames', live ? { runId } : null, (frame) => frames.setState(frame, true))
  return frames
}

function blobOf({ base64 }: ViewFrame): Blob {
  const text = atob(base64)
  const bytes = new Uint8Array(text.length)
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index)
  return new Blob([bytes])
}

/** On a canvas, because the browser would keep hundreds of megabytes of an image's past frames in its cache. */
export function FramePicture({ frames }: { frames: Frames }): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null)

  useEffect(() => {
    const context = canvas.current?.getContext('bitmaprenderer')
    let drawn: ViewFrame | null = null
    let drawing = Promise.resolve()

    async function drawNewest(): Promise<void> {
      const frame = frames.getState()
      if (!frame || frame === drawn) return
      drawn = frame
      context?.transferFromImageBitmap(await createImageBitmap(blobOf(frame)))
    }

    function draw(): void {
      drawing = drawing.then(drawNewest).catch(reportError)
    }

    draw()
    return frames.subscribe(draw)
  }, [frames])

  return <canvas ref={canvas} />
}
