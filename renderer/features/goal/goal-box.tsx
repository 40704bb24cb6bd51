import { Workflow } from 'lucide-react'
import { type KeyboardEvent, type ReactNode, type Ref, useId, useState } from 'react'
import { useQuery } from '#renderer/engine/use-query.ts'
import { outlineOf, searchRoutines } from '#renderer/features/routines/outline.ts'
import { isEnter } from '#renderer/ui/keys.ts'
import type { RoutineSummary } from '#shared/model/routines'
import styles from './goal-form.module.css'

const MOST_OFFERED = 8

interface GoalBoxProps {
  ref: Ref<HTMLTextAreaElement>
  goal: string
  onChange: (goal: string) => void
  onSubmit: () => void
  onChooseRoutine: (routine: RoutineSummary) => void
}

/** Takes a goal. While that begins with a slash, it is a combobox of routines. */
export function GoalBox({ ref, goal, onChange, onSubmit, onChooseRoutine }: GoalBoxProps): ReactNode {
  const listId = useId()
  const [position, setPosition] = useState(0)
  const [isDismissed, setDismissed] = useState(false)
  const isOpen = goal.startsWith('/') && !isDismissed
  const routines = useQuery('routines.list', isOpen ? {} : null).data
  const found = searchRoutines(routines ?? [], goal.slice(1))
  const offered = found.slice(0, MOST_OFFERED)
  const active = offered[position]

  function onKeyDown(event: KeyboardEvent): void {
    if (event.nativeEvent.isComposing) return
    if (active && (isEnter(event) || event.key === 'ArrowDown' || event.key === 'ArrowUp')) {
      event.preventDefault()
      if (isEnter(event)) onChooseRoutine(active)
      else setPosition((position + (event.key === 'ArrowDown' ? 1 : offered.length - 1)) % offered.length)
    } else if (event.key === 'Escape') setDismissed(true)
    else if (isEnter(event) && (event.metaKey || event.ctrlKey)) onSubmit()
  }

  const combobox = {
    role: 'combobox',
    'aria-autocomplete': 'list',
    'aria-expanded': true,
    'aria-controls': listId,
    'aria-activedescendant': active && listId + active.id,
  } as const

  return (
    <div className={styles.goal}>
      <textarea
        ref={ref}
        aria-label="Goal"
        {...(isOpen && combobox)}
        rows={4}
        placeholder={'For example: download last month’s invoices and tell me the total\nOr type / to run a routine'}
        value={goal}
        onChange={({ target }) => {
          onChange(target.value)
          setPosition(0)
          if (target.value.length <= 1) setDismissed(false)
        }}
        onKeyDown={onKeyDown}
      />
      {routines && (
        <div className={styles.offers}>
          {/* oxlint-disable jsx-a11y/prefer-tag-over-role, jsx-a11y/click-events-have-key-events, jsx-a11y/interactive-supports-focus -- the focus stays in the goal, which takes the keys */}
          <div id={listId} role="listbox" aria-label="Routines" onMouseDown={(event) => event.preventDefault()}>
            {offered.map((routine, index) => (
              <div
                key={routine.id}
                id={listId + routine.id}
                role="option"
                aria-selected={routine === active}
                onMouseMove={() => setPosition(index)}
                onClick={() => onChooseRoutine(routine)}
              >
                <Workflow />
                <span>{routine.name}</span>
                <small>{outlineOf(routine)}</small>
              </div>
            ))}
          </div>
          {/* oxlint-enable */}
          <output>
            {routines.length === 0 && 'No routines yet. When a run has finished, press “Save as routine”.'}
            {routines.length > 0 && found.length === 0 && 'No routine matches. Try a part of its name.'}
            {found.length > offered.length && `${found.length - offered.length} more. Type a part of the name.`}
          </output>
        </div>
      )}
    </div>
  )
}
