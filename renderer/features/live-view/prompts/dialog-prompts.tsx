import { FileUp } from 'lucide-react'
import { type ReactNode, useEffect, useRef, useState } from 'react'
import { useOnlyWatches } from '#renderer/engine/connection.ts'
import { Button } from '#renderer/ui/controls/button.tsx'
import { FilePicker } from '#renderer/ui/controls/file-picker.tsx'
import styles from '#renderer/ui/dialogs/dialog.module.css'
import { attempt } from '#renderer/ui/feedback/errors.ts'
import { base64Of } from '#renderer/ui/files.ts'
import { formatSite } from '#renderer/ui/format.ts'
import { MAX_UPLOAD_BYTES, type Prompt, type PromptAnswer, type ViewState } from '#shared/model/view'
import own from './dialog-prompts.module.css'

interface PromptProps<Kind extends Prompt['kind']> {
  prompt: Extract<Prompt, { kind: Kind }>
  /** Null while the agent drives. */
  onAnswer: ((answer: PromptAnswer) => void) | null
}

interface PromptDialogProps extends Pick<PromptProps<'dialog'>, 'onAnswer'> {
  title: string
  message: string
  confirm: string
  onConfirm: () => void
  mayCancel?: boolean
  children?: ReactNode
}

/** It covers the page alone, so that Hand back and Stop stay in reach. */
function PromptDialog({
  title,
  message,
  confirm,
  onConfirm,
  mayCancel = true,
  onAnswer,
  children,
}: PromptDialogProps): ReactNode {
  const form = useRef<HTMLFormElement>(null)
  const onlyWatches = useOnlyWatches()
  const answerable = onAnswer !== null
  const cancel = (): void => onAnswer?.({ kind: 'cancel' })

  useEffect(() => {
    if (answerable) form.current?.querySelector<HTMLElement>('input:not([hidden]), [type=submit]')?.focus()
  }, [answerable])

  return (
    <div className={styles.backdrop} role="presentation" onKeyDown={(event) => event.key === 'Escape' && cancel()}>
      <form
        ref={form}
        className={styles.dialog}
        role="alertdialog"
        aria-label={title}
        onSubmit={(event) => {
          event.preventDefault()
          onConfirm()
        }}
      >
        <h2>{title}</h2>
        {message && <p>{message}</p>}
        {answerable ? (
          <>
            {children}
            <div className={styles.buttons}>
              {mayCancel && <Button onClick={cancel}>Cancel</Button>}
              <Button type="submit" look="primary">
                {confirm}
              </Button>
            </div>
          </>
        ) : (
          !onlyWatches && <small>You can answer this once you are driving.</small>
        )}
      </form>
    </div>
  )
}

export function DialogPrompt({ prompt: { type, message, defaultText }, onAnswer }: PromptProps<'dialog'>): ReactNode {
  const [text, setText] = useState(defaultText)
  const words =
    type === 'beforeunload'
      ? { title: 'Leave this page?', message: 'Changes that you made may not be saved.', confirm: 'Leave' }
      : { title: type === 'alert' ? 'The page says' : 'The page asks', message, confirm: 'OK' }
  return (
    <PromptDialog
      {...words}
      mayCancel={type !== 'alert'}
      onAnswer={onAnswer}
      onConfirm={() => onAnswer?.({ kind: 'dialog', text: type === 'prompt' ? text : undefined })}
    >
      {type === 'prompt' && (
        <input
          aria-label="Your answer"
          value={text}
          onChange={(event) => setText(event.target.value)}
          onFocus={(event) => event.target.select()}
        />
      )}
    </PromptDialog>
  )
}

export function AuthPrompt({ prompt: { origin, realm }, onAnswer }: PromptProps<'auth'>): ReactNode {
  const [username, setUsername] = useState('')
  const [password, setPassword] = useState('')
  return (
    <PromptDialog
      title={`Sign in to ${origin}`}
      message={realm && `The site says: ${realm}`}
      confirm="Sign in"
      onAnswer={onAnswer}
      onConfirm={() => onAnswer?.({ kind: 'auth', username, password })}
    >
      <label>
        Username
        <input autoComplete="off" value={username} onChange={(event) => setUsername(event.target.value)} />
      </label>
      <label>
        Password
        <input
          type="password"
          autoComplete="off"
          value={password}
          onChange={(event) => setPassword(event.target.value)}
        />
      </label>
    </PromptDialog>
  )
}

export function CertificatePrompt({
  prompt: { origin },
  onAnswer,
  onUseRealWindow,
}: PromptProps<'certificate'> & { onUseRealWindow?: () => void }): ReactNode {
  const stopLoading = (): void => onAnswer?.({ kind: 'cancel' })
  return (
    <PromptDialog
      title={`${formatSite(origin)} seems to ask for a certificate`}
      message="That is how it checks who you are. A certificate can be chosen only in a real browser window."
      confirm={onUseRealWindow ? 'Use a real window' : 'Stop loading'}
      mayCancel={onUseRealWindow !== undefined}
      onAnswer={onAnswer}
      onConfirm={onUseRealWindow ?? stopLoading}
    />
  )
}

async function encode(file: File): Promise<{ name: string; mimeType: string; base64: string }> {
  return { name: file.name, mimeType: file.type || 'application/octet-stream', base64: await base64Of(file) }
}

export function FilesPrompt({
  prompt: { multiple, accept },
  downloads = [],
  onAnswer,
}: PromptProps<'files'> & Pick<ViewState, 'downloads'>): ReactNode {
  const names = new Set(downloads.flatMap(({ name, isWhole }) => (isWhole ? name : [])).reverse())
  const picker = useRef<HTMLInputElement>(null)
  const limit = `${MAX_UPLOAD_BYTES / 2 ** 20} MB`

  async function give(files: File[]): Promise<void> {
    const bytes = files.reduce((sum, file) => sum + file.size, 0)
    if (bytes > MAX_UPLOAD_BYTES) throw new Error(`That is more than ${limit}. Use a real window to upload it.`)
    onAnswer?.({ kind: 'files', files: await Promise.all(files.map(encode)) })
  }

  return (
    <PromptDialog
      title={multiple ? 'The page asks for files' : 'The page asks for a file'}
      message={`It gets only what you choose, up to ${limit}.`}
      confirm={multiple ? 'Choose files…' : 'Choose a file…'}
      onAnswer={onAnswer}
      onConfirm={() => picker.current?.click()}
    >
      {names.size > 0 && (
        <div className={own.downloads}>
          <small>Attach a file that was downloaded in this run:</small>
          {Array.from(names, (name) => (
            <Button
              key={name}
              icon={FileUp}
              aria-label={`Attach the download ${name}`}
              onClick={() => onAnswer?.({ kind: 'download', name })}
            >
              {name}
            </Button>
          ))}
        </div>
      )}
      <FilePicker ref={picker} multiple={multiple} accept={accept} onChoose={(...files) => attempt(give(files))} />
    </PromptDialog>
  )
}
