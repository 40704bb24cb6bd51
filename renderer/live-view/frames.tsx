import { type ReactNode, useMemo } from 'react'
import { createStore, type StoreApi, useStore } from 'zustand'
import type { ViewFrame } from '#shared/view'
import { useFollow } from '../engine/use-follow.ts'

export type Frames = StoreApi<ViewFrame | null>

/** A run's newest frame. It is kept outside React's state, so that sixty frames a second render only the picture. */
export function useFrames(runId: string, live: boolean): Frames {
  const frames = useMemo(() => createStore<ViewFrame | null>(() => null), [])
  useFollow('view.frames', runId, live, (frame) => frames.setState(frame, true))
  return frames
}

export function FramePicture({ frames }: { frames: Frames }): ReactNode {
  const base64 = useStore(frames, (frame) => frame?.base64)
  return <img src={`data:image/jpeg;base64,${base64}`} alt="" decoding="sync" draggable={false} />
}
