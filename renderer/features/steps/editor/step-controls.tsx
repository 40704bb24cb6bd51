import {
  ArrowDown,
  ArrowUp,
  BetweenHorizontalEnd,
  BetweenHorizontalStart,
  Braces,
  Ellipsis,
  Pencil,
  Repeat,
  Trash2,
} from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { IconButton } from '#renderer/ui/controls/button.tsx'
import { Menu } from '#renderer/ui/controls/menu.tsx'
import type { Step } from '#shared/model/steps'
import type { Place } from '../step-list.tsx'
import type { Editing } from './editing.ts'
import { added, moved, removed, replaced, valuesOf } from './edits.ts'
import { NewParameterDialog } from './parameter-dialogs.tsx'
import { RepeatDialog } from './repeat-dialog.tsx'
import { StepDialog } from './step-dialog.tsx'

type Opened =
  { dialog: 'edit' | 'repeat' } | { dialog: 'add'; side: 'before' | 'after' } | { dialog: 'value'; value: string }

export function StepControls({ step, place, ...editing }: Editing & { step: Step; place: Place }): ReactNode {
  const { procedure, onChange } = editing
  const { number, siblings, parent } = place
  const [opened, open] = useState<Opened | null>(null)
  const dialog = { ...editing, onClose: () => open(null) }
  const setSteps = (steps: Step[]): void => onChange({ ...procedure, steps })
  const mayAdd = parent?.kind !== 'sign_in'
  const mayRepeat = !parent && 'target' in step && Boolean(step.target?.row)

  // At the end of its list the button is not disabled outright, which would drop the keyboard's focus.
  const mover = (by: -1 | 1): ReactNode => {
    const canMove = siblings[siblings.indexOf(step) + by] !== undefined
    return (
      <IconButton
        label={`Move step ${number} ${by < 0 ? 'up' : 'down'}`}
        icon={by < 0 ? ArrowUp : ArrowDown}
        aria-disabled={!canMove}
        onClick={() => canMove && setSteps(moved(procedure.steps, step, by))}
      />
    )
  }

  return (
    <>
      {mover(-1)}
      {mover(1)}
      <IconButton label={`Edit step ${number}`} icon={Pencil} onClick={() => open({ dialog: 'edit' })} />
      <Menu
        items={[
          ...valuesOf(step).map((value) => ({
            label: `Make an input of “${value}”`,
            icon: Braces,
            onChoose: () => open({ dialog: 'value', value }),
          })),
          mayRepeat && { label: 'Repeat for every row…', icon: Repeat, onChoose: () => open({ dialog: 'repeat' }) },
          mayAdd && {
            label: 'Add a step before…',
            icon: BetweenHorizontalStart,
            onChoose: () => open({ dialog: 'add', side: 'before' }),
          },
          mayAdd && {
            label: 'Add a step after…',
            icon: BetweenHorizontalEnd,
            onChoose: () => open({ dialog: 'add', side: 'after' }),
          },
          { label: 'Delete step', icon: Trash2, onChoose: () => setSteps(removed(procedure.steps, step)) },
        ]}
      >
        <IconButton label={`More for step ${number}`} icon={Ellipsis} />
      </Menu>
      {opened?.dialog === 'edit' && (
        <StepDialog
          {...dialog}
          title={`Edit step ${number}`}
          step={step}
          onDone={(edited) => setSteps(replaced(procedure.steps, edited))}
        />
      )}
      {opened?.dialog === 'add' && (
        <StepDialog
          {...dialog}
          title={`Add a step ${opened.side} step ${number}`}
          onDone={(fresh) => setSteps(added(procedure.steps, fresh, opened.side, step))}
        />
      )}
      {opened?.dialog === 'value' && <NewParameterDialog {...dialog} value={opened.value} />}
      {opened?.dialog === 'repeat' && <RepeatDialog {...dialog} first={step} />}
    </>
  )
}
