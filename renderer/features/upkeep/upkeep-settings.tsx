import type { ReactNode } from 'react'
import { FieldGroup } from '#renderer/ui/forms/field.tsx'
import { Section } from '#renderer/ui/layout/page.tsx'
import { BackupField } from './backup.tsx'
import { DoctorField } from './doctor.tsx'

export function UpkeepSettings(): ReactNode {
  return (
    <Section title="Upkeep">
      <FieldGroup>
        <DoctorField />
        <BackupField />
      </FieldGroup>
    </Section>
  )
}
