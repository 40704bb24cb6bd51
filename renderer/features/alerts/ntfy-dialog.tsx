import { Eye } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { useQuery } from '#renderer/engine/use-query.ts'
import { Callout } from '#renderer/ui/feedback/callout.tsx'
import { Checkbox } from '#renderer/ui/forms/checkbox.tsx'
import { checked } from '#renderer/ui/forms/form.tsx'
import { SelectField } from '#renderer/ui/forms/select-field.tsx'
import { TextField } from '#renderer/ui/forms/text-field.tsx'
import type { ShownSettings } from '#shared/model/alerts'
import {
  ANSWER_MINUTES,
  isGuessable,
  ntfyDisclosure,
  NtfySettings,
  PUBLIC_NTFY,
  randomTopic,
} from '#shared/model/alerts/ntfy'
import { amount } from '#shared/text/format'
import { DestinationDialog, type Editing } from './destination-dialog.tsx'
import styles from './ntfy-dialog.module.css'
import { SecretField } from './secret-field.tsx'

const MINUTES = [15, 60, 240, 720]

const choiceOf = (minutes: number): { value: string; label: string } => ({
  value: String(minutes),
  label: minutes % 60 === 0 ? amount(minutes / 60, 'hour') : amount(minutes, 'minute'),
})

export function NtfyDialog({
  saved,
  ...editing
}: Editing & { saved?: Extract<ShownSettings, { kind: 'ntfy' }> }): ReactNode {
  const { data: stored } = useQuery('alerts.topic', saved ? { name: editing.name } : null)
  const [typedTopic, setTopic] = useState(saved ? undefined : randomTopic)
  const [server, setServer] = useState(saved?.server ?? PUBLIC_NTFY)
  const [token, setToken] = useState('')
  const [takesAnswers, setTakesAnswers] = useState(saved?.takesAnswers ?? false)
  const [answerMinutes, setAnswerMinutes] = useState(saved?.answerMinutes ?? ANSWER_MINUTES)
  const topic = typedTopic ?? stored?.topic
  const isSameServer = server === saved?.server

  function read(): Record<string, unknown> {
    const typed = { kind: 'ntfy', server, topic, takesAnswers, answerMinutes, token: token || undefined } as const
    const settings = checked(NtfySettings.partial({ topic: true }), typed)
    // One server's token is never sent to another.
    return token || isSameServer ? settings : { ...settings, token: null }
  }

  return (
    <DestinationDialog
      {...editing}
      title="Send alerts to your phone"
      description="Install the free ntfy app on your phone, and subscribe there to this topic on this server."
      read={read}
    >
      <TextField
        label="Topic"
        hint={
          topic && isGuessable({ topic })
            ? 'Others could guess so short a topic, unless your server keeps them out.'
            : undefined
        }
        value={topic ?? ''}
        onChange={setTopic}
      />
      <div className={styles.server}>
        <TextField label="Server" value={server} onChange={setServer} />
        <SecretField
          label="Access token"
          hint={isSameServer ? 'A saved one stays if this is empty.' : 'Only if your server wants one.'}
          isSaved={false}
          value={token}
          onChange={setToken}
        />
      </div>
      <Checkbox
        label="Approve and reject from the phone"
        hint="An answer is for one change. A sign-in or a CAPTCHA still needs you here."
        checked={takesAnswers}
        onChange={setTakesAnswers}
      />
      {takesAnswers && (
        <SelectField
          label="The buttons work for"
          options={[...new Set([...MINUTES, answerMinutes])].map(choiceOf)}
          value={String(answerMinutes)}
          onChange={(value) => setAnswerMinutes(Number(value))}
        />
      )}
      <Callout icon={Eye} tone={takesAnswers ? 'waiting' : 'plain'} title="What others can see and do">
        {ntfyDisclosure(takesAnswers)}
      </Callout>
    </DestinationDialog>
  )
}
