import { Monitor, Pencil, Trash2 } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { call } from '#renderer/engine/connection.ts'
import { retryUnlocked } from '#renderer/features/accounts/vault/unlocking.ts'
import { Button, IconButton } from '#renderer/ui/controls/button.tsx'
import { Explained } from '#renderer/ui/feedback/explained.tsx'
import { formatMoment } from '#renderer/ui/format.ts'
import { useTask } from '#renderer/ui/hooks/use-task.ts'
import { Item } from '#renderer/ui/layout/item-list.tsx'
import { messageOf } from '#shared/errors'
import type { Destination } from '#shared/model/alerts'
import { amount } from '#shared/text/format'
import { foldName } from '#shared/text/names'
import { VAULT_NEED } from './destination-dialog.tsx'
import styles from './destination-item.module.css'
import { describe } from './services.tsx'

interface Outcome {
  tone: 'good' | 'bad'
  text: string
}

/** A Test button, and what came of pressing it. */
function useTest(
  name: string,
  send: () => Promise<unknown>,
  success: string,
): [button: ReactNode, outcome: Outcome | undefined, forget: () => void] {
  const [outcome, setOutcome] = useState<Outcome>()
  const [busy, start] = useTask((error) => setOutcome({ tone: 'bad', text: messageOf(error) }))

  async function test(): Promise<void> {
    setOutcome(undefined)
    await send()
    setOutcome({ tone: 'good', text: success })
  }

  const button = (
    <Button aria-label={`Test ${name}`} busy={busy} onClick={() => start(test)}>
      Test
    </Button>
  )
  return [button, outcome, () => setOutcome(undefined)]
}

function Detail({ lines, outcome }: { lines: (string | false)[]; outcome: Outcome | undefined }): ReactNode {
  return (
    <>
      {lines.filter(Boolean).join('\n')}
      <output className={styles.outcome} data-tone={outcome?.tone}>
        <Explained>{outcome?.text}</Explained>
      </output>
    </>
  )
}

export function DesktopItem(): ReactNode {
  const [button, outcome] = useTest(
    'this computer',
    () => call('alerts.testDesktop', {}),
    'The test was sent. If you saw nothing, allow Wheelhouse’s notifications in your computer’s settings.',
  )
  const detail = <Detail lines={['Every alert is shown as a notification.']} outcome={outcome} />
  return (
    <Item icon={Monitor} name="This computer" detail={detail}>
      {button}
    </Item>
  )
}

interface DestinationItemProps {
  destination: Destination
  onChange: () => void
  onRemove: () => void
}

export function DestinationItem({ destination, onChange, onRemove }: DestinationItemProps): ReactNode {
  const { name, settings, problem, waiting, lastSentAt, isUnprotected } = destination
  const { service, place } = describe(settings)
  const [button, tested, forgetTest] = useTest(
    name,
    () => retryUnlocked(VAULT_NEED, () => call('alerts.test', { name })),
    'The test was sent. Check that it has arrived.',
  )

  function change(): void {
    forgetTest()
    onChange()
  }

  const outcome: Outcome | undefined =
    problem && tested?.tone !== 'bad' ? { tone: 'bad', text: `The last attempt failed. ${problem.text}` } : tested
  const lines = [
    `${place} · ${lastSentAt ? `Last sent ${formatMoment(Date.parse(lastSentAt))}` : 'Nothing sent yet'}`,
    isUnprotected && 'This computer had no keychain, so its address is stored without encryption.',
    waiting > 0 && `${amount(waiting, 'alert')} still to be sent.`,
  ]
  return (
    <Item
      icon={service.icon}
      tone={problem ? 'bad' : 'plain'}
      name={name}
      tag={foldName(name) === foldName(service.label) ? undefined : service.label}
      detail={<Detail lines={lines} outcome={outcome} />}
    >
      <IconButton label={`Change ${name}`} icon={Pencil} onClick={change} />
      <IconButton label={`Remove ${name}`} icon={Trash2} onClick={onRemove} />
      {button}
    </Item>
  )
}
