import { type ReactNode, useRef, useState } from 'react'
import { Button } from '#renderer/ui/controls/button.tsx'
import { FilePicker } from '#renderer/ui/controls/file-picker.tsx'
import { attempt } from '#renderer/ui/feedback/errors.ts'
import { Field, FieldGroup } from '#renderer/ui/forms/field.tsx'
import { Section } from '#renderer/ui/layout/page.tsx'
import { ENCRYPTED_START } from '#shared/model/upkeep'
import { BackupDialog, type ChosenBackup, RestoreDialog } from './backup-dialogs.tsx'
import { DoctorField } from './doctor.tsx'

function BackupField(): ReactNode {
  const picker = useRef<HTMLInputElement>(null)
  const [chosen, setChosen] = useState<ChosenBackup>()
  const [isBackingUp, setBackingUp] = useState(false)
  const [news, setNews] = useState<string>()

  async function choose(file: File): Promise<void> {
    setChosen({ file, isEncrypted: (await file.slice(0, ENCRYPTED_START.length).text()) === ENCRYPTED_START })
  }

  return (
    <Field
      label="Backup"
      hint={<output>{news ?? 'Everything in one file, which you can take to a new computer.'}</output>}
    >
      {() => (
        <>
          <Button onClick={() => picker.current?.click()}>Restore…</Button>
          <Button command="backUp" onClick={() => setBackingUp(true)}>
            Back up…
          </Button>
          <FilePicker ref={picker} accept=".age,.gz,.tar" onChoose={(file) => attempt(choose(file))} />
          {isBackingUp && <BackupDialog onSaved={setNews} onClose={() => setBackingUp(false)} />}
          {chosen && <RestoreDialog {...chosen} onClose={() => setChosen(undefined)} />}
        </>
      )}
    </Field>
  )
}

export function UpkeepSettings(): ReactNode {
  return (
    <Section title="Backup and checks">
      <FieldGroup>
        <DoctorField />
        <BackupField />
      </FieldGroup>
    </Section>
  )
}
