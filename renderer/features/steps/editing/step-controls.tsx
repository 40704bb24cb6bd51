import {
  ArrowDown,
  ArrowUp,
  BetweenHorizontalEnd,
  BetweenHorizontalStart,
  Tag,
  CircleDot,
  Ellipsis,
  FileSearch,
  FolderInput,
  IndentDecrease,
  IndentIncrease,
  Move,
  Pencil,
  Plus,
  Repeat,
  SearchX,
  Trash2,
} from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { Button, IconButton } from '#renderer/ui/controls/button.tsx'
import { Menu, type MenuItem } from '#renderer/ui/controls/menu.tsx'
import { rowNeededBy } from '#shared/model/missing-rows'
import { endOf, type ListAddress, slotOf } from '#shared/model/slots'
import { childrenOf, type Step } from '#shared/model/steps'
import { hasPlaceholder } from '#shared/text/templates'
import type { NewStep } from '../editors/editor.ts'
import { editorOf, NEW_STEPS } from '../editors/registry.ts'
import type { StepPosition } from '../step-list.tsx'
import { MoveDialog, RepeatDialog } from './arrange-dialogs.tsx'
import { type Editing, moved, removed, unwrapped } from './edits.ts'
import { NewInputDialog } from './input-dialogs.tsx'
import { MissingRowDialog, ShowDialog } from './show-dialogs.tsx'
import { AddStepDialog, EditStepDialog, WrapDialog } from './step-dialog.tsx'

type Opened =
  | { dialog: 'edit' | 'keeper' | 'move' | 'repeat' | 'show' | 'missingRow' }
  | { dialog: 'add'; side: 'before' | 'after' }
  | { dialog: 'file'; kind: 'read_pdf' | 'keep_file'; title: string }
  | { dialog: 'wrap'; newStep: NewStep<Step> }
  | { dialog: 'input'; text: string }

const FILE_STEPS = [
  { kind: 'read_pdf', title: 'Read a value in the PDF', icon: FileSearch },
  { kind: 'keep_file', title: 'Name and keep the file', icon: FolderInput },
] as const

/** The texts of a step that could become inputs. */
function fixedTextsOf(step: Step): string[] {
  const texts = new Set(editorOf(step).texts?.(step))
  return [...texts].filter((text): text is string => typeof text === 'string' && text !== '' && !hasPlaceholder(text))
}

interface StepControlsProps extends Editing {
  step: Step
  position: StepPosition
  /** Names the step that gets the focus after the next change, should that change take it away. */
  keepFocusOn: (step: Step | undefined) => void
}

export function StepControls({ step, position, keepFocusOn, ...editing }: StepControlsProps): ReactNode {
  const { procedure, onChange } = editing
  const { steps } = procedure
  const { number, siblings, parent } = position
  const [opened, open] = useState<Opened | null>(null)
  const dialog = { ...editing, onClose: () => open(null) }
  const index = siblings.indexOf(step)
  const inside = editorOf(step).isClosed ? [] : childrenOf(step)
  const isFree = !parent || !editorOf(parent).isClosed

  function setSteps(next: Step[], focused: Step | undefined): void {
    keepFocusOn(focused)
    onChange({ ...procedure, steps: next })
  }

  function opens(next: Opened): () => void {
    return () => {
      keepFocusOn(step)
      open(next)
    }
  }

  // At the end of its list the button is not disabled outright, which would drop the keyboard's focus.
  const mover = (by: -1 | 1): ReactNode => {
    const canMove = siblings[index + by] !== undefined
    return (
      <IconButton
        label={`Move step ${number} ${by < 0 ? 'up' : 'down'}`}
        icon={by < 0 ? ArrowUp : ArrowDown}
        aria-disabled={!canMove}
        onClick={() => canMove && setSteps(moved(steps, step, { ...slotOf(steps, step), index: index + by }), step)}
      />
    )
  }

  const downloads = step.kind === 'action' && (step.expects.download ?? step.action.type === 'save_pdf')
  // A file's name may hold what was read in it, so it is filed after those steps.
  const reads = siblings.slice(index + 1).findIndex(({ kind }) => kind !== 'read_pdf')
  const afterReads = reads < 0 ? siblings.length : index + 1 + reads
  const keeper = siblings.slice(afterReads, afterReads + 1).find(({ kind }) => kind === 'keep_file')

  const arranging: (MenuItem | false)[] = [
    ...(downloads ? FILE_STEPS : []).map(({ icon, ...file }) => ({
      label: `${file.title}…`,
      icon,
      onChoose: opens(keeper && file.kind === 'keep_file' ? { dialog: 'keeper' } : { dialog: 'file', ...file }),
    })),
    !parent &&
      'target' in step &&
      Boolean(step.target?.row) && {
        label: 'Repeat for every row…',
        icon: Repeat,
        onChoose: opens({ dialog: 'repeat' }),
      },
    rowNeededBy(step) !== undefined && {
      label: 'Show what to do if the row is missing…',
      icon: SearchX,
      onChoose: opens({ dialog: 'missingRow' }),
    },
    (step.kind === 'action' || step.kind === 'extract' || step.kind === 'person') && {
      label: 'Show this step again…',
      icon: CircleDot,
      onChoose: opens({ dialog: 'show' }),
    },
    ...NEW_STEPS.flatMap((newStep) =>
      newStep.wrapLabel
        ? { label: newStep.wrapLabel, icon: IndentIncrease, onChoose: opens({ dialog: 'wrap', newStep }) }
        : [],
    ),
    { label: 'Add a step before…', icon: BetweenHorizontalStart, onChoose: opens({ dialog: 'add', side: 'before' }) },
    { label: 'Add a step after…', icon: BetweenHorizontalEnd, onChoose: opens({ dialog: 'add', side: 'after' }) },
    { label: 'Move to…', icon: Move, onChoose: opens({ dialog: 'move' }) },
  ]

  return (
    <>
      {mover(-1)}
      {mover(1)}
      <IconButton label={`Edit step ${number}`} icon={Pencil} onClick={opens({ dialog: 'edit' })} />
      <Menu
        items={[
          ...fixedTextsOf(step).map((text) => ({
            label: `Make an input of “${text}”`,
            icon: Tag,
            onChoose: opens({ dialog: 'input', text }),
          })),
          ...(isFree ? arranging : []),
          inside.length > 0 && {
            label: 'Delete, but keep the steps inside',
            icon: IndentDecrease,
            onChoose: () => setSteps(unwrapped(steps, step), inside[0]),
          },
          {
            label: inside.length > 0 ? 'Delete with the steps inside' : 'Delete step',
            icon: Trash2,
            onChoose: () => setSteps(removed(steps, step), siblings[index + 1] ?? siblings[index - 1] ?? parent),
          },
        ]}
      >
        <IconButton label={`More for step ${number}`} icon={Ellipsis} />
      </Menu>
      {opened?.dialog === 'edit' && <EditStepDialog {...dialog} step={step} />}
      {opened?.dialog === 'add' && (
        <AddStepDialog
          {...dialog}
          title={`Add a step ${opened.side} step ${number}`}
          slot={{ ...slotOf(steps, step), index: opened.side === 'before' ? index : index + 1 }}
        />
      )}
      {opened?.dialog === 'keeper' && keeper && <EditStepDialog {...dialog} step={keeper} />}
      {opened?.dialog === 'file' && (
        <AddStepDialog
          {...dialog}
          title={opened.title}
          kind={opened.kind}
          slot={{ ...slotOf(steps, step), index: afterReads }}
        />
      )}
      {opened?.dialog === 'wrap' && (
        <WrapDialog {...dialog} newStep={opened.newStep} first={step} siblings={siblings} />
      )}
      {opened?.dialog === 'show' && (
        <ShowDialog
          {...dialog}
          title={`Show step ${number} again`}
          place={() => ({ slot: slotOf(steps, step), replaces: step })}
        />
      )}
      {opened?.dialog === 'missingRow' && <MissingRowDialog {...dialog} first={step} siblings={siblings} />}
      {opened?.dialog === 'move' && <MoveDialog {...dialog} step={step} />}
      {opened?.dialog === 'input' && <NewInputDialog {...dialog} value={opened.text} />}
      {opened?.dialog === 'repeat' && <RepeatDialog {...dialog} first={step} siblings={siblings} />}
    </>
  )
}

interface AddStepButtonProps extends Editing {
  list: ListAddress
  /** As in "Add a step at the end". */
  where: string
}

/** Adds a step at the end of a list. */
export function AddStepButton({ list, where, ...editing }: AddStepButtonProps): ReactNode {
  const [isOpen, setOpen] = useState(false)
  const title = `Add a step ${where}`
  return (
    <>
      <Button look="quiet" icon={Plus} aria-label={title} onClick={() => setOpen(true)}>
        Add a step
      </Button>
      {isOpen && (
        <AddStepDialog
          {...editing}
          title={title}
          slot={endOf(editing.procedure.steps, list)}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  )
}
