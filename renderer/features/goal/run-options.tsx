import { type ReactNode, useState } from 'react'
import { BrowserField } from '#renderer/features/accounts/browser-field.tsx'
import { ApprovalField } from '#renderer/features/approvals/approval-field.tsx'
import { Choice, Field, FieldGroup } from '#renderer/ui/forms/field.tsx'
import code from '#renderer/ui/layout/code.module.css'
import type { Vision } from '#shared/model/runs'
import { readSchema, useDraft } from './draft.ts'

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
  const { browser, approve, allowedSites, vision, fleet } = useDraft()
  return (
    <FieldGroup>
      <ApprovalField stacked={false} value={approve} onChange={(value) => useDraft.setState({ approve: value })} />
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
        <BrowserField stacked={false} value={browser} onChange={(value) => useDraft.setState({ browser: value })} />
      )}
    </FieldGroup>
  )
}
