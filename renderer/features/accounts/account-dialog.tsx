import { type ChangeEvent, type ReactNode, useState } from 'react'
import { refreshQueries } from '#renderer/engine/use-query.ts'
import { Button } from '#renderer/ui/controls/button.tsx'
import dialog from '#renderer/ui/dialogs/dialog.module.css'
import { Modal, ModalCancel, ModalProblem } from '#renderer/ui/dialogs/modal.tsx'
import { Checkbox } from '#renderer/ui/forms/checkbox.tsx'
import { Field } from '#renderer/ui/forms/field.tsx'
import { Form } from '#renderer/ui/forms/form.tsx'
import { useTask } from '#renderer/ui/hooks/use-task.ts'
import { messageOf } from '#shared/errors'
import type { Account } from '#shared/model/accounts'
import { type AccountDraft, draftOf, problemsOf, saveDraft } from './account-draft.ts'
import styles from './accounts.module.css'

const KEPT = 'Leave empty to keep the saved one'
const RENAMING = 'If you rename it, whatever uses it keeps working.'

interface Binding {
  value: string
  onChange(event: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>): void
}

/** Adds an account, or changes the `saved` one, whose password and seed never come back to the page. */
export function AccountDialog({ saved, onClose }: { saved: Account | null; onClose: () => void }): ReactNode {
  const [draft, setDraft] = useState(() => draftOf(saved))
  const [dropsSeed, setDropsSeed] = useState(false)
  const [submitted, setSubmitted] = useState(false)
  const [failure, setFailure] = useState<string | null>(null)
  const [saving, start] = useTask((error) => setFailure(messageOf(error)))
  const problems = problemsOf(draft, saved)
  const shown = submitted ? problems : {}
  const isOtherUser = saved?.signIn && saved.password && draft.username !== saved.username

  const bind = (field: keyof AccountDraft): Binding => ({
    value: draft[field],
    onChange: (event) => setDraft({ ...draft, [field]: event.target.value }),
  })

  async function save(): Promise<void> {
    setSubmitted(true)
    setFailure(null)
    if (Object.values(problems).some(Boolean)) return
    await saveDraft(draft, saved, dropsSeed).finally(refreshQueries)
    onClose()
  }

  return (
    <Modal
      size="medium"
      title={saved ? `Change “${saved.name}”` : 'Add an account'}
      description="Its password is typed only into the sites that you name here, and is never shown again."
      onClose={onClose}
    >
      <Form className={styles.form} spellCheck={false} onSubmit={() => start(save)}>
        <Field stacked label="Name" hint={saved ? RENAMING : 'The model knows it by this name.'} error={shown.name}>
          {(control) => <input {...control} {...bind('name')} placeholder="Such as Billing" />}
        </Field>
        <Field stacked label="Sites" hint="Where its sign-in form is, one address a line." error={shown.sites}>
          {(control) => <textarea {...control} {...bind('sites')} rows={2} placeholder="Such as billing.example.com" />}
        </Field>
        <Field
          stacked
          label="Username"
          hint={isOtherUser && 'Its saved sign-in is that of the old username, and will be forgotten.'}
        >
          {(control) => <input {...control} {...bind('username')} />}
        </Field>
        <Field stacked label="Password" error={shown.password}>
          {(control) => (
            <input
              {...control}
              {...bind('password')}
              type="password"
              placeholder={saved?.password ? KEPT : saved ? 'Optional' : ''}
            />
          )}
        </Field>
        <Field stacked label="Key for one-time codes" hint="The setup key that the site shows beside its QR code.">
          {(control) => (
            <input
              {...control}
              {...bind('totp')}
              type="password"
              disabled={dropsSeed}
              placeholder={saved?.password?.hasTotp && !dropsSeed ? KEPT : 'Optional'}
            />
          )}
        </Field>
        {saved?.password?.hasTotp && (
          <Checkbox label="Remove the saved key" checked={dropsSeed} onChange={setDropsSeed} />
        )}
        <ModalProblem title="The account was not saved" problem={failure} />
        <div className={dialog.buttons}>
          <ModalCancel />
          <Button type="submit" look="primary" busy={saving}>
            Save
          </Button>
        </div>
      </Form>
    </Modal>
  )
}
