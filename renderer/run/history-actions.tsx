import { RotateCw, Trash2 } from 'lucide-react'
import { AlertDialog } from 'radix-ui'
import type { ReactNode } from 'react'
import { fragmentOf } from '#shared/route'
import { call } from '../engine/connection.ts'
import { show, showRun } from '../navigation.ts'
import { Button, LinkButton } from '../ui/button.tsx'
import dialog from '../ui/dialog.module.css'
import { attempt } from '../ui/errors.ts'
import { useTask } from '../ui/use-task.ts'
import type { Run } from './fold.ts'

export function HistoryActions({ runId, run }: { runId: string; run: Run }): ReactNode {
  const [starting, start] = useTask()
  const runAgain = async (): Promise<void> => showRun(await call('runs.again', { runId }))

  async function remove(): Promise<void> {
    await call('runs.delete', { runId })
    show({ screen: 'new-run' })
  }

  return (
    <>
      <Button look="primary" icon={RotateCw} busy={starting} onClick={() => start(runAgain)}>
        Run again
      </Button>
      <AlertDialog.Root>
        <AlertDialog.Trigger asChild>
          <Button icon={Trash2}>Delete</Button>
        </AlertDialog.Trigger>
        <AlertDialog.Portal>
          {/* Radix's own overlay injects a style sheet, which the content security policy forbids. */}
          <div className={dialog.backdrop}>
            <AlertDialog.Content className={dialog.dialog}>
              <AlertDialog.Title>Delete this run?</AlertDialog.Title>
              <AlertDialog.Description>
                Its steps and pictures are deleted for good.
                {run.downloads.length > 0 && ' So are its downloads, unless they went to a folder that you chose.'}
              </AlertDialog.Description>
              <div className={dialog.buttons}>
                <AlertDialog.Cancel asChild>
                  <Button>Cancel</Button>
                </AlertDialog.Cancel>
                <AlertDialog.Action asChild>
                  <Button look="danger" onClick={() => attempt(remove())}>
                    Delete run
                  </Button>
                </AlertDialog.Action>
              </div>
            </AlertDialog.Content>
          </div>
        </AlertDialog.Portal>
      </AlertDialog.Root>
      {run.state.phase === 'finished' && run.state.errorKind === 'unavailable' && run.spec.decider.kind === 'model' && (
        <LinkButton href={fragmentOf({ screen: 'settings' })}>Check the model</LinkButton>
      )}
    </>
  )
}
