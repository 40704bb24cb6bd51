import { FileText, Paperclip, X } from 'lucide-react'
import { type ComponentProps, type ReactNode, useRef, useState } from 'react'
import { desktop } from '#renderer/engine/channel.ts'
import { IconButton } from '#renderer/ui/controls/button.tsx'
import { FilePicker } from '#renderer/ui/controls/file-picker.tsx'
import { showError } from '#renderer/ui/feedback/errors.ts'
import { useDraft } from './draft.ts'
import styles from './goal-form.module.css'

const nameOf = (path: string): string => path.split(/[\\/]/).at(-1) ?? path

/** A run is given paths, and only the app's own window is told a file's path. */
function attach(files: File[]): void {
  const paths = files.map((file) => desktop?.pathOf(file) ?? '')
  const pathless = files[paths.indexOf('')]
  if (pathless) {
    const remedy = desktop ? 'Save it as a file first.' : 'Files are attached in the Wheelhouse app.'
    showError(new Error(`${pathless.name} cannot be attached. ${remedy}`))
  }
  useDraft.setState(({ allowFiles }) => ({ allowFiles: [...new Set([...allowFiles, ...paths.filter(Boolean)])] }))
}

/** What makes an element take the files that are dropped on it. */
export function useFileDrop(): ComponentProps<'form'> & { 'data-dropping': boolean } {
  const [isOver, setOver] = useState(false)
  return {
    'data-dropping': isOver,
    onDragOver(event) {
      if (!event.dataTransfer.types.includes('Files')) return
      event.preventDefault()
      setOver(true)
    },
    onDragLeave: () => setOver(false),
    onDrop(event) {
      const { files, items } = event.dataTransfer
      setOver(false)
      if (files.length === 0) return
      event.preventDefault()
      if (Array.from(items).some((item) => item.webkitGetAsEntry()?.isDirectory))
        showError(new Error('A folder cannot be attached. Drop the files that are in it.'))
      else attach(Array.from(files))
    },
  }
}

export function AttachButton(): ReactNode {
  const picker = useRef<HTMLInputElement>(null)
  if (!desktop) return null
  return (
    <>
      <IconButton
        label="Attach files for the agent to upload"
        icon={Paperclip}
        onClick={() => picker.current?.click()}
      />
      <FilePicker ref={picker} multiple onChoose={(...files) => attach(files)} />
    </>
  )
}

export function Attachments(): ReactNode {
  const paths = useDraft((draft) => draft.allowFiles)
  if (paths.length === 0) return null
  return (
    <ul className={styles.files} aria-label="Attached files">
      {paths.map((path) => (
        <li key={path} title={path}>
          <FileText />
          <span>{nameOf(path)}</span>
          <IconButton
            label={`Remove ${nameOf(path)}`}
            icon={X}
            onClick={() => useDraft.setState({ allowFiles: paths.filter((other) => other !== path) })}
          />
        </li>
      ))}
    </ul>
  )
}
