import { type ReactNode, useState } from 'react'
import { useQuery } from '#renderer/engine/use-query.ts'
import { BrowserField } from '#renderer/features/accounts/browser-field.tsx'
import { loginAmong } from '#renderer/features/accounts/logins.ts'
import { ApprovalField } from '#renderer/features/approvals/approval-field.tsx'
import { FleetChoice } from '#renderer/features/fleet/fleet-choice.tsx'
import { Choice, Field, FieldGroup } from '#renderer/ui/forms/field.tsx'
import code from '#renderer/ui/layout/code.module.css'
import { Folded } from '#renderer/ui/layout/details.tsx'
import type { Vision } from '#shared/model/runs'
import { WebAddress } from '#shared/text/address'
import { EMPTY_DRAFT, readSchema, useDraft } from './draft.ts'

const OPTIONS = ['approve', 'allowedSites', 'vision', 'writtenSchema', 'browser', 'fleet'] as const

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
      label="Format of the result"
      hint="Only if another program will read the result: a JSON Schema."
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
  const draft = useDraft()
  const { browser, approve, allowedSites, vision, fleet } = draft
  const { data: url } = WebAddress.safeParse(draft.url)
  const logins = useQuery('logins.list', url ? { url } : null).data ?? []
  return (
    <Folded title="Options" startsOpen={OPTIONS.some((option) => draft[option] !== EMPTY_DRAFT[option])}>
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
      <FleetChoice
        url={draft.url}
        login={loginAmong(logins, draft.login)?.name ?? null}
        fleet={fleet}
        onChange={(value) => useDraft.setState({ fleet: value })}
      />
    </Folded>
  )
}
