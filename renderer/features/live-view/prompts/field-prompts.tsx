import { Popover } from 'radix-ui'
import { type ReactNode, useState } from 'react'
import { Button } from '#renderer/ui/controls/button.tsx'
import type { Box, Size } from '#shared/model/geometry'
import type { Prompt, PromptAnswer } from '#shared/model/view'
import { placeOver } from '../mapping.ts'
import styles from './field-prompts.module.css'

const MOST_ROWS = 10

interface PromptProps<Kind extends Prompt['kind']> {
  prompt: Extract<Prompt, { kind: Kind }>
  frame: Size
  onAnswer: (answer: PromptAnswer) => void
}

interface AtFieldProps extends Omit<PromptProps<'select'>, 'prompt'> {
  box: Box
  children: ReactNode
}

/** Opens beside the page's field. As in a browser, a click elsewhere closes it and does nothing more. */
function AtField({ box, frame, onAnswer, children }: AtFieldProps): ReactNode {
  return (
    <Popover.Root open onOpenChange={() => onAnswer({ kind: 'cancel' })}>
      <div className={styles.shield}>
        <Popover.Anchor className={styles.anchor} style={placeOver(box, frame)} />
      </div>
      <Popover.Portal>
        <Popover.Content
          className={styles.popover}
          align="start"
          sideOffset={3}
          collisionPadding={8}
          onFocusOutside={(event) => event.preventDefault()}
        >
          {children}
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  )
}

export function SelectPrompt({ prompt: { box, options }, frame, onAnswer }: PromptProps<'select'>): ReactNode {
  const groups: { label: string; members: ReactNode[] }[] = []
  for (const [index, { label, group, disabled }] of options.entries()) {
    if (groups.at(-1)?.label !== group) groups.push({ label: group, members: [] })
    groups.at(-1)?.members.push(
      <option key={index} value={index} disabled={disabled}>
        {label}
      </option>,
    )
  }
  const rows = options.length + groups.filter((group) => group.label).length
  const choose = (index: number): void => onAnswer(index < 0 ? { kind: 'cancel' } : { kind: 'select', index })

  // A native list box brings the arrow keys and type-ahead with it. With one row it would be a drop-down again.
  return (
    <AtField box={box} frame={frame} onAnswer={onAnswer}>
      <select
        className={styles.list}
        aria-label="Options"
        size={Math.max(2, Math.min(rows, MOST_ROWS))}
        defaultValue={options.findIndex((option) => option.selected)}
        onClick={({ target }) => target instanceof HTMLOptionElement && !target.disabled && choose(target.index)}
        onKeyDown={(event) => {
          if (event.key !== 'Enter' && event.key !== 'Tab') return
          event.preventDefault()
          choose(event.currentTarget.selectedIndex)
        }}
      >
        {groups.map(({ label, members }, index) =>
          label ? (
            <optgroup key={index} label={label}>
              {members}
            </optgroup>
          ) : (
            members
          ),
        )}
      </select>
    </AtField>
  )
}

export function PickerPrompt({ prompt, frame, onAnswer }: PromptProps<'picker'>): ReactNode {
  const { box, type, min, max, step } = prompt
  const [value, setValue] = useState(prompt.value)
  return (
    <AtField box={box} frame={frame} onAnswer={onAnswer}>
      <form
        className={styles.picker}
        onAnimationEnd={({ currentTarget }) => {
          // The person has already clicked for the calendar once. It can open when the field has found its place.
          if (navigator.userActivation.isActive) currentTarget.querySelector('input')?.showPicker()
        }}
        onSubmit={(event) => {
          event.preventDefault()
          onAnswer({ kind: 'picker', value })
        }}
      >
        <input
          aria-label="Value for the field"
          type={type}
          min={min}
          max={max}
          step={step}
          value={value}
          onChange={(event) => setValue(event.target.value)}
        />
        <Button type="submit" look="primary">
          Set
        </Button>
      </form>
    </AtField>
  )
}
