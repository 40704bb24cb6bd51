import type { ReactNode } from 'react'
import { CopyButton } from '#renderer/ui/controls/copy-button.tsx'
import { Modal, ModalCancel } from '#renderer/ui/dialogs/modal.tsx'
import { Code } from '#renderer/ui/layout/code.tsx'
import { Tabs } from '#renderer/ui/layout/tabs.tsx'
import type { Parameter } from '#shared/model/routines'
import type { Trigger } from '#shared/model/triggers'
import styles from './form.module.css'

const SAMPLES: Partial<Record<Parameter['type'], string>> = { text: 'Example', number: '1', date: 'today' }

function examplesOf({ url, values }: Trigger, token: string, parameters: Parameter[]): Record<string, string> {
  const open = parameters.filter(({ name, default: preset }) => preset === null && !Object.hasOwn(values, name))
  const body = JSON.stringify(Object.fromEntries(open.map(({ name, type }) => [name, SAMPLES[type]])))
  return {
    curl: [
      `curl ${url}`,
      `-H 'Authorization: Bearer ${token}'`,
      `-H 'Content-Type: application/json'`,
      `-d '${body.replaceAll("'", String.raw`'\''`)}'`,
    ].join(' \\\n  '),
    PowerShell: [
      `Invoke-RestMethod -Method Post -Uri ${url}`,
      `-Headers @{ Authorization = 'Bearer ${token}' }`,
      `-ContentType 'application/json; charset=utf-8'`,
      // PowerShell takes curly quotes for straight ones.
      `-Body '${body.replace(/['‘-‛]/g, '$&$&')}'`,
    ].join(' `\n  '),
  }
}

export function Copyable({ name, text }: { name: string; text: string }): ReactNode {
  return (
    <section className={styles.beside} aria-label={name}>
      <Code>{text}</Code>
      <CopyButton text={text} label={`Copy the ${name.toLowerCase()}`} />
    </section>
  )
}

interface TokenDialogProps {
  trigger: Trigger
  token: string
  parameters: Parameter[]
  onClose: () => void
}

export function TokenDialog({ trigger, token, parameters, onClose }: TokenDialogProps): ReactNode {
  const tabs = Object.entries(examplesOf(trigger, token, parameters)).map(([title, text]) => ({
    title,
    panel: <Copyable name="Example" text={text} />,
  }))
  return (
    <Modal
      title={`The address that starts “${trigger.routineName}”`}
      description="Copy the token now: it is not shown again. A program that has it can start this routine, and nothing else."
      size="wide"
      onClose={onClose}
    >
      <h3 className={styles.name}>Address</h3>
      <Copyable name="Address" text={trigger.url ?? ''} />
      <h3 className={styles.name}>Token</h3>
      <Copyable name="Token" text={token} />
      <Tabs label="Examples" tabs={tabs} />
      <div className={styles.end}>
        <ModalCancel>Done</ModalCancel>
      </div>
    </Modal>
  )
}
