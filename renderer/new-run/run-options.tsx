import { type ReactNode, useState } from 'react'
import type { ApprovalMode } from '#shared/approvals'
import type { Vision } from '#shared/runs'
import code from '../ui/code.module.css'
import { Choice, Field, FieldGroup, Toggle } from '../ui/field.tsx'
import { readSchema, useDraft } from './draft.ts'

export const APPROVAL_LABELS: Record<ApprovalMode, string> = {
  ask: 'When it matters',
  step: 'Every step',
  all: 'Never',
}

export const APPROVAL_HINTS: Record<ApprovalMode, string> = {
  ask: 'Before it pays, sends, publishes, deletes or grants access.',
  step: 'Before every action that changes the page.',
  all: 'It may pay, send and delete without asking.',
}

const VISION_HINTS: Record<Vision, string> = {
  auto: 'Only when the text of the page is not enough.',
  always: 'With every step, which costs more.',
  off: 'The model gets the text of the page alone.',
}

function SchemaField(): ReactNode {
  const written = useDraft((draft) => draft.writtenSchema)
  const [isTyping, setTyping] = useState(false)
  return (
    <Field
      label="Result schema"
      hint="A JSON Schema, if the result must be JSON of a certain shape."
      error={isTyping ? null : readSchema(written).problem}
    >
      {(control) => (
        <textarea
          {...control}
          className={code.editor}
          rows={written ? 5 : 1}
          placeholder={'Such as {"type": "array"}'}
          spellCheck={false}
          value={written}
          onChange={(event) => useDraft.setState({ writtenSchema: event.target.value })}
          onFocus={() => setTyping(true)}
          onBlur={() => setTyping(false)}
        />
      )}
    </Field>
  )
}

export function RunOptions(): ReactNode {
  const { realWindow, approve, allowedSites, vision, fleet } = useDraft()
  return (
    <FieldGroup>
      <Field label="Ask for my approval" hint={APPROVAL_HINTS[approve]}>
        {(control) => (
          <Choice
            {...control}
            value={approve}
            labels={APPROVAL_LABELS}
            onChange={(value) => useDraft.setState({ approve: value })}
          />
        )}
      </Field>
      <Field
        label="Allowed sites"
        hint={
          allowedSites.trim()
            ? 'Only these, and the start address.'
            : 'Any site. Once signed in, it asks before an unrelated one.'
        }
      >
        {(control) => (
          <input
            {...control}
            placeholder="Such as docs.example.com, example.org"
            spellCheck={false}
            value={allowedSites}
            onChange={(event) => useDraft.setState({ allowedSites: event.target.value })}
          />
        )}
      </Field>
      <Field label="Show the model pictures" hint={VISION_HINTS[vision]}>
        {(control) => (
          <Choice
            {...control}
            value={vision}
            labels={{ auto: 'When needed', always: 'Always', off: 'Never' }}
            onChange={(value) => useDraft.setState({ vision: value })}
          />
        )}
      </Field>
      <SchemaField />
      {!fleet && (
        <Field label="Use a real window" hint="For passkeys, and sites that refuse a hidden browser.">
          {(control) => (
            <Toggle
              {...control}
              checked={realWindow}
              onCheckedChange={(value) => useDraft.setState({ realWindow: value })}
            />
          )}
        </Field>
      )}
    </FieldGroup>
  )
}
