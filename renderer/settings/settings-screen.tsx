import type { ReactNode } from 'react'
import { updateSettings, useEngine } from '../engine/connection.ts'
import { FleetProblem, FleetSettings } from '../fleet/fleet-settings.tsx'
import { StorageSettings } from '../history/storage-settings.tsx'
import { ScheduleSettings } from '../schedules/schedule-settings.tsx'
import { attempt } from '../ui/errors.ts'
import { Choice, Field, FieldGroup } from '../ui/field.tsx'
import { Page, Section } from '../ui/page.tsx'
import { UpkeepNotices } from '../upkeep/notices.tsx'
import { UpkeepSettings } from '../upkeep/upkeep-settings.tsx'
import { CodingAgents } from './coding-agents.tsx'
import { DownloadFolderField } from './download-folder-field.tsx'
import { LimitFields } from './limit-fields.tsx'
import { ModelForm } from './model-form.tsx'
import styles from './settings.module.css'

export function SettingsScreen(): ReactNode {
  const settings = useEngine((engine) => engine.settings)
  const version = useEngine((engine) => engine.info?.version)
  if (!settings)
    return (
      <Page title="Settings">
        <UpkeepNotices />
        <UpkeepSettings />
      </Page>
    )
  return (
    <Page title="Settings">
      <UpkeepNotices />
      <FleetProblem />
      <Section title="Model">
        <ModelForm saved={settings.model} />
      </Section>
      <Section title="General">
        <FieldGroup>
          <Field label="Theme">
            {(control) => (
              <Choice
                {...control}
                value={settings.theme}
                labels={{ system: 'System', light: 'Light', dark: 'Dark' }}
                onChange={(theme) => attempt(updateSettings({ theme }))}
              />
            )}
          </Field>
          <DownloadFolderField folder={settings.downloadFolder} />
        </FieldGroup>
      </Section>
      <StorageSettings keepRunsDays={settings.keepRunsDays} />
      <ScheduleSettings whenClosed={settings.whenClosed} />
      <Section title="Limits">
        <LimitFields settings={settings} />
      </Section>
      <CodingAgents />
      <FleetSettings />
      <UpkeepSettings />
      <p className={styles.version}>Wheelhouse {version}</p>
    </Page>
  )
}
