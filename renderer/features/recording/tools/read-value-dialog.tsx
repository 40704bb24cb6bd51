import { type ReactNode, useState } from 'react'
import { PartFields } from '#renderer/features/steps/fields/part-fields.tsx'
import { ValueNameField } from '#renderer/features/steps/fields/template-field.tsx'
import { FormDialog } from '#renderer/ui/dialogs/form-dialog.tsx'
import { checked } from '#renderer/ui/forms/form.tsx'
import { SelectField } from '#renderer/ui/forms/select-field.tsx'
import { labelOf } from '#shared/model/descriptions'
import type { Part, PointedValue } from '#shared/model/readings'
import { ExtractStep } from '#shared/model/steps/extract'
import { clip } from '#shared/text/format'
import { partOf, partsOfAddress } from '#shared/text/parts'
import { assertNameIsFree, nameFor, type ReadProps } from './reading.ts'
import styles from './tools.module.css'

const LONGEST_OPTION = 70
const MOST_NUMBERS = 6

/** Each number in a text, by the word before it and the sign after it. */
function numbersWithin(text: string): { part: Part; text: string }[] {
  return Array.from(text.matchAll(/([^\s\d]*\s*)(-?\d(?:[\d.,/-]*\d)?)(\D?)/g))
    .map(([, after = '', number = '', before = '']) => ({
      part: { of: 'text' as const, after: after.trim() || undefined, before: before || undefined, hasDigits: true },
      text: number,
    }))
    .filter((each) => each.text !== text && partOf(text, each.part) === each.text)
    .slice(0, MOST_NUMBERS)
}

function choicesFor(value: PointedValue | undefined, address: string): { label: string; part?: Part }[] {
  const ofAddress = (url: string, of: 'link' | 'address', words: string): { label: string; part: Part }[] =>
    partsOfAddress(url, of).map(({ part, text }, index) => ({
      label: `${index === 0 ? 'All' : 'Part'} of ${words}: ${text}`,
      part,
    }))
  if (!value) return ofAddress(address, 'address', 'the address')
  return [
    { label: `Its text: ${value.text}` },
    ...numbersWithin(value.text).map(({ part, text }) => ({ label: `A number in it: ${text}`, part })),
    ...(value.link ? ofAddress(value.link, 'link', 'its link') : []),
  ]
}

/** Without a value, it reads the page's address. */
export function ReadValueDialog({
  value,
  address,
  ...props
}: ReadProps & { value?: PointedValue; address: string }): ReactNode {
  const { scope, earlier, onMark, onClose } = props
  const choices = choicesFor(value, address)
  const [chosen, setChosen] = useState(
    value
      ? 0
      : Math.max(
          0,
          choices.findLastIndex(({ part }) => part?.hasDigits),
        ),
  )
  const [part, setPart] = useState(choices[chosen]?.part)
  const [name, setName] = useState(earlier?.as ?? nameFor(scope, value?.label, value ? 'value' : 'number'))
  const whole = { text: value?.text, link: value?.link, address }[part?.of ?? 'text'] ?? ''
  const text = part ? partOf(whole, part) : whole

  function add(): Promise<unknown> {
    if (text === undefined) throw new Error('The text does not have those words.')
    assertNameIsFree(name, props)
    const step = {
      id: crypto.randomUUID(),
      kind: 'extract',
      as: name,
      format: 'text',
      target: value?.target,
      part,
    } as const
    return onMark({ kind: 'step', step: checked(ExtractStep, step), gave: text })
  }

  function choose(index: string): void {
    setChosen(Number(index))
    setPart(choices[Number(index)]?.part)
  }

  return (
    <FormDialog
      title={value ? 'Read this value' : 'Read the page’s address'}
      description={
        value &&
        `Each run reads ${labelOf(value.target)} afresh. If you type or choose it later, the routine uses what it has read.`
      }
      action="Add step"
      failure="The step is not complete"
      onSubmit={add}
      onClose={onClose}
    >
      <output className={styles.value} aria-label="What is read">
        {text || <i>{text === undefined ? 'The text does not have those words.' : 'It is empty now.'}</i>}
      </output>
      <ValueNameField label="Name" value={name} onChange={setName} />
      {choices.length > 1 && (
        <SelectField
          label="Keep"
          options={choices.map(({ label }, index) => ({ value: String(index), label: clip(label, LONGEST_OPTION) }))}
          value={String(chosen)}
          onChange={choose}
        />
      )}
      <PartFields part={part} onChange={setPart} />
    </FormDialog>
  )
}
