import { FileDown, FolderOpen } from 'lucide-react'
import type { ReactNode } from 'react'
import { call, useEngine, useIsAlone } from '#renderer/engine/connection.ts'
import { Button, IconButton } from '#renderer/ui/controls/button.tsx'
import { attempt } from '#renderer/ui/feedback/errors.ts'
import { formatBytes } from '#renderer/ui/format.ts'
import type { Download } from '#shared/model/runs'
import styles from './downloads.module.css'

export function Downloads({ runId, downloads }: { runId: string; downloads: Download[] }): ReactNode {
  const connected = useEngine((engine) => engine.client !== null)
  const isAlone = useIsAlone()
  if (downloads.length === 0) return null
  const open = (path: string, reveal: boolean): void => attempt(call('runs.openDownload', { runId, path, reveal }))
  return (
    <section className={styles.downloads} aria-label="Files">
      <h2>Files</h2>
      <ul>
        {downloads.map(({ path, name, bytes }) => (
          <li key={path}>
            <FileDown />
            <p title={path}>
              <span>{name}</span>
              <small>{formatBytes(bytes)}</small>
            </p>
            {!isAlone && (
              <>
                <Button disabled={!connected} onClick={() => open(path, false)}>
                  Open
                </Button>
                <IconButton
                  label="Show in folder"
                  icon={FolderOpen}
                  disabled={!connected}
                  onClick={() => open(path, true)}
                />
              </>
            )}
          </li>
        ))}
      </ul>
      {isAlone && <small>Open them in the Wheelhouse window.</small>}
    </section>
  )
}
