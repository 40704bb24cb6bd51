import type { ReactNode } from 'react'
import { refreshQueries } from '#renderer/engine/use-query.ts'
import { Button } from '#renderer/ui/controls/button.tsx'
import { Modal, ModalCancel } from '#renderer/ui/dialogs/modal.tsx'
import type { VaultStatus } from '#shared/model/accounts'
import { UnlockForm, wordsFor } from './unlock-form.tsx'
import { useUnlocking } from './unlocking.ts'

export function UnlockDialog(): ReactNode {
  const unlocking = useUnlocking()
  if (!unlocking) return null
  const { status, need, optional, settle } = unlocking
  const { title, detail } = wordsFor(status)

  function onStatus(next: VaultStatus): void {
    refreshQueries()
    if (next.state === 'open') settle(true)
    else useUnlocking.setState({ status: next })
  }

  return (
    <Modal size="medium" title={title} description={`${need} ${detail}`} onClose={() => settle(false)}>
      <UnlockForm status={status} onStatus={onStatus}>
        <ModalCancel />
        {optional && <Button onClick={() => settle(true)}>Go on without it</Button>}
      </UnlockForm>
    </Modal>
  )
}
