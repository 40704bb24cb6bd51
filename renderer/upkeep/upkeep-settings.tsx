import type { ReactNode } from 'react'
import { FieldGroup } from '../ui/field.tsx'
import { Section } from '../ui/page.tsx'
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
