import type { ReactNode } from 'react'
import { desktop } from '../engine/channel.ts'
import { FieldGroup } from '../ui/field.tsx'
import { Section } from '../ui/page.tsx'
import { BackupField } from './backup.tsx'
import { DoctorField } from './doctor.tsx'

export function UpkeepSettings(): ReactNode {
  return (
    <Section title="Upkeep">
      <FieldGroup>
        <DoctorField />
        {/* A browser cannot name a file on the engine's machine. */}
        {desktop && <BackupField desktop={desktop} />}
      </FieldGroup>
    </Section>
  )
}
