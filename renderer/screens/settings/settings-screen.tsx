import type { ReactNode } from 'react'
import { updateSettings, useEngine } from '#renderer/engine/connection.ts'
import { AlertSettings } from '#renderer/features/alerts/alert-settings.tsx'
import { FleetProblem, FleetSettings } from '#renderer/features/fleet/fleet-settings.tsx'
import { StorageSettings } from '#renderer/features/history/storage-settings.tsx'
import { ModelForm } from '#renderer/features/models/model-form.tsx'
import { BackgroundSettings } from '#renderer/features/triggers/background-settings.tsx'
import { UpkeepNotices } from '#renderer/features/upkeep/notices.tsx'
import { UpkeepSettings } from '#renderer/features/upkeep/upkeep-settings.tsx'
import { attempt } from '#renderer/ui/feedback/errors.ts'
import { Choice, Field, FieldGroup } from '#renderer/ui/forms/field.tsx'
import { Folded } from '#renderer/ui/layout/details.tsx'
import { Page, Section } from '#renderer/ui/layout/page.tsx'
import { CodingAgents } from './coding-agents.tsx'
import { DownloadFolderField } from './download-folder-field.tsx'
import { LimitFields } from './limit-fields.tsx'
import styles from './settings-screen.module.css'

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
      <AlertSettings />
      <BackgroundSettings whenClosed={settings.whenClosed} />
      <StorageSettings keepRunsDays={settings.keepRunsDays} />
      <Section title="Limits">
        <LimitFields settings={settings} />
      </Section>
      <UpkeepSettings />
      <Folded title="Coding agents and workers">
        <CodingAgents />
        <FleetSettings />
      </Folded>
      <p className={styles.version}>Wheelhouse {version}</p>
    </Page>
  )
}
