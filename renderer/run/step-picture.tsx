import { ChevronLeft, ChevronRight, ImageOff } from 'lucide-react'
import { type ReactNode, useEffect, useState } from 'react'
import { messageOf } from '#shared/errors'
import { call } from '../engine/connection.ts'
import { IconButton } from '../ui/button.tsx'
import { Empty } from '../ui/empty.tsx'
import { lastStep, type Run } from './fold.ts'
import styles from './step-picture.module.css'

const captionOf = (step: number): string => (step === 0 ? 'The page at the start' : `The page after step ${step}`)

interface PictureBarProps {
  run: Run
  step: number
  pictured: number | null
  onChooseStep: (step: number) => void
}

export function PictureBar({ run, step, pictured, onChooseStep }: PictureBarProps): ReactNode {
  return (
    <>
      <IconButton
        label="Previous step"
        icon={ChevronLeft}
        disabled={step === 0}
        onClick={() => onChooseStep(step - 1)}
      />
      <IconButton
        label="Next step"
        icon={ChevronRight}
        disabled={step >= (lastStep(run)?.step ?? 0)}
        onClick={() => onChooseStep(step + 1)}
      />
      <p className={styles.caption}>
        {captionOf(pictured ?? step)}
        {pictured !== null && pictured !== step && <span>Step {step} has no picture of its own</span>}
      </p>
    </>
  )
}

interface StepPictureProps {
  runId: string
  /** Null when no step so far has a picture. */
  step: number | null
  /** The last live frame, for when the engine has gone along with its run. */
  standIn: string | undefined
}

export function StepPicture({ runId, step, standIn }: StepPictureProps): ReactNode {
  const [loaded, setLoaded] = useState<{ base64?: string; error?: string }>({})

  useEffect(() => {
    if (step === null) return undefined
    let wanted = true
    call('runs.picture', { runId, step }).then(
      (picture) => wanted && setLoaded(picture),
      (error: unknown) => wanted && setLoaded({ error: messageOf(error) }),
    )
    return () => {
      wanted = false
    }
  }, [runId, step])

  const base64 = (step === null ? undefined : loaded.base64) ?? standIn
  if (base64)
    return <img className={styles.picture} src={`data:image/jpeg;base64,${base64}`} alt={captionOf(step ?? 0)} />
  if (step === null)
    return (
      <Empty icon={<ImageOff />} title="No picture">
        None had been taken by this point of the run.
      </Empty>
    )
  return (
    loaded.error && (
      <Empty icon={<ImageOff />} title="The picture cannot be shown">
        {loaded.error}
      </Empty>
    )
  )
}
