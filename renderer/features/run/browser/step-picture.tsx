import { ChevronLeft, ChevronRight, ImageOff } from 'lucide-react'
import type { ReactNode } from 'react'
import { useQuery } from '#renderer/engine/use-query.ts'
import { IconButton } from '#renderer/ui/controls/button.tsx'
import { Empty } from '#renderer/ui/feedback/empty.tsx'
import { Explained } from '#renderer/ui/feedback/explained.tsx'
import { lastStep, pictureFor, type Run } from '../state/fold.ts'
import styles from './step-picture.module.css'

function captionOf(step: number | null): string {
  if (step === null) return 'The page as last seen'
  return step === 0 ? 'The page at the start' : `The page after step ${step}`
}

/** Without a chosen step, it is the run's last picture. */
const shownStep = (run: Run, chosenStep: number | null): number | null => pictureFor(run, chosenStep ?? Infinity)

interface PictureBarProps {
  run: Run
  chosenStep: number | null
  onChooseStep: (step: number) => void
}

export function PictureBar({ run, chosenStep, onChooseStep }: PictureBarProps): ReactNode {
  const last = lastStep(run)?.step ?? 0
  const shown = shownStep(run, chosenStep)
  const step = chosenStep ?? shown ?? last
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
        disabled={step >= last}
        onClick={() => onChooseStep(step + 1)}
      />
      <p className={styles.caption}>
        {captionOf(chosenStep === null ? null : (shown ?? step))}
        {shown !== null && shown !== step && <span>Step {step} has no picture of its own</span>}
      </p>
    </>
  )
}

interface StepPictureProps {
  runId: string
  run: Run
  chosenStep: number | null
  /** The last live frame, for when the engine has gone along with its run. */
  lastFrame: string | undefined
}

export function StepPicture({ runId, run, chosenStep, lastFrame }: StepPictureProps): ReactNode {
  const step = shownStep(run, chosenStep)
  const { data, error } = useQuery('runs.picture', step === null ? null : { runId, step })
  const base64 = data?.base64 ?? (chosenStep === null ? lastFrame : undefined)
  if (base64)
    return (
      <img
        className={styles.picture}
        src={`data:image/jpeg;base64,${base64}`}
        alt={captionOf(chosenStep === null ? null : step)}
      />
    )
  if (step === null)
    return (
      <Empty icon={<ImageOff />} title="No picture">
        {run.spec.kind === 'recording'
          ? 'A recording’s pictures are in its review.'
          : 'None had been taken by this point of the run.'}
      </Empty>
    )
  return (
    error && (
      <Empty icon={<ImageOff />} title="The picture cannot be shown">
        <Explained>{error}</Explained>
      </Empty>
    )
  )
}
