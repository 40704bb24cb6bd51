import { type ReactNode, useState } from 'react'
import { useEngine } from '#renderer/engine/connection.ts'
import { refreshQueries, useQuery } from '#renderer/engine/use-query.ts'
import { Button, LinkButton } from '#renderer/ui/controls/button.tsx'
import { Field } from '#renderer/ui/forms/field.tsx'
import { type LocalModelStatus, sizeInWords } from '#shared/model/local-model'
import { fragmentOf } from '#shared/model/route'
import { downloadAndUse, useDownload } from './local-model-download.ts'
import styles from './local-model-fields.module.css'

function Progress({ status, stop }: { status: LocalModelStatus; stop: AbortController }): ReactNode {
  const { title, bytes, receivedBytes } = status
  const amount = receivedBytes < bytes ? `${sizeInWords(receivedBytes)} of ${sizeInWords(bytes)}` : 'checking it'
  return (
    <Field label="Downloading" hint={`${title}: ${amount}`}>
      {(control) => (
        <>
          <progress {...control} className={styles.progress} max={bytes} value={receivedBytes} />
          <Button onClick={() => stop.abort()}>Pause</Button>
        </>
      )}
    </Field>
  )
}

function ModelFile({ name }: { name: string }): ReactNode {
  const { data: status, error } = useQuery('localModel.status', { name })
  const failure = useDownload((download) => download.error)
  const isInUse = useEngine(({ settings }) => settings?.model?.provider === 'local' && settings.model.name === name)
  if (error || !status) {
    return (
      <Field label="Model file" hint="Looking it up…" error={error}>
        {() => error && <Button onClick={refreshQueries}>Try again</Button>}
      </Field>
    )
  }
  const { title, path, bytes, receivedBytes, isReady } = status
  if (isReady) {
    return (
      <Field label="Model file" hint={`${title} is ready (${sizeInWords(bytes)}), at ${path}`}>
        {() => isInUse && <LinkButton href={fragmentOf({ screen: 'new-run' })}>Start a goal</LinkButton>}
      </Field>
    )
  }
  return (
    <Field label="Model file" hint={`${title} is downloaded once, from Hugging Face.`} error={failure}>
      {() => (
        <Button look="primary" onClick={() => void downloadAndUse(name, status)}>
          Download {receivedBytes > 0 && 'the last '}
          {sizeInWords(bytes - receivedBytes)} and use it
        </Button>
      )}
    </Field>
  )
}

interface Props {
  name: string
  error: string | undefined
  onChange: (name: string) => void
}

export function LocalModelFields({ name, error, onChange }: Props): ReactNode {
  const underway = useDownload((download) => download.underway)
  // A name is looked up once it is whole, and not at each key.
  const [isTyping, setIsTyping] = useState(false)
  const whole = name.trim()
  return (
    <>
      <Field
        label="Model name"
        hint="Leave it as “default”, unless you have another: OWNER/NAME on Hugging Face, or a GGUF file."
        error={error}
      >
        {(control) => (
          <input
            {...control}
            value={name}
            onChange={(event) => {
              setIsTyping(true)
              onChange(event.target.value)
            }}
            onBlur={() => setIsTyping(false)}
            onKeyDown={({ key }) => key === 'Enter' && setIsTyping(false)}
          />
        )}
      </Field>
      {underway ? (
        <Progress {...underway} />
      ) : isTyping || !whole ? (
        <Field label="Model file" hint="It is looked up when you leave the name.">
          {() => null}
        </Field>
      ) : (
        <ModelFile key={whole} name={whole} />
      )}
    </>
  )
}
