import { type ReactNode, useState } from 'react'
import { call } from '#renderer/engine/connection.ts'
import { useWarmBrowser } from '#renderer/engine/use-warm-browser.ts'
import { BrowserField, type BrowserKind } from '#renderer/features/accounts/browser-field.tsx'
import { launch } from '#renderer/features/accounts/vault/unlocking.ts'
import { checkedValues } from '#renderer/features/inputs/shown-values.ts'
import { ValueFields } from '#renderer/features/inputs/value-fields.tsx'
import { FormDialog } from '#renderer/ui/dialogs/form-dialog.tsx'
import { showRun } from '#renderer/ui/navigation.ts'
import type { ParameterValues, RoutineSummary } from '#shared/model/routines'
import { useDrafts } from './drafts.ts'
import { ImportNotice } from './import.tsx'
import { outlineOf } from './outline.ts'
import { ReplayOptions, useReplayOptions } from './replay-options.tsx'

interface RunDialogProps {
  routine: RoutineSummary
  /** What its fields hold at first. */
  given?: ParameterValues
  /** It was opened to rehearse, and offers nothing else. */
  isRehearsal?: boolean
  onClose: () => void
}

export function RunDialog({ routine, given = {}, isRehearsal, onClose }: RunDialogProps): ReactNode {
  const { id, name, url, version, parameters } = routine
  const [values, setValues] = useState(given)
  const [options, setOptions] = useReplayOptions(id)
  const [chosenBrowser, setBrowser] = useState<BrowserKind>('hidden')
  const browser = options.fleet ? 'hidden' : chosenBrowser
  const login = browser === 'attached' ? null : options.login
  const isEdited = useDrafts((drafts) => Boolean(drafts[id]))
  useWarmBrowser()

  async function run(rehearse?: true): Promise<void> {
    const started = await launch({ url, login }, () =>
      call('routines.run', {
        routine: id,
        version,
        values: checkedValues(parameters, values),
        ...options,
        rehearse,
        login,
        browser: { kind: browser },
        whenLost: 'ask',
        atLimit: 'ask',
        asksBeforeLeaving: true,
        isFromWindow: true,
      }),
    )
    if (!started) throw new Error('The vault is still locked.')
    showRun(started)
  }

  const rehearsal = { action: 'Rehearse', onSubmit: () => run(true) }
  return (
    <FormDialog
      title={`${isRehearsal ? 'Rehearse' : 'Run'} “${name}”`}
      description={outlineOf(routine) + (isEdited ? ', without your unsaved edits' : '')}
      {...(isRehearsal ? rehearsal : { action: 'Start run', onSubmit: run, other: rehearsal })}
      failure="The run has not started"
      onClose={onClose}
    >
      <ImportNotice routine={routine} />
      <ValueFields parameters={parameters} values={values} onChange={setValues} />
      <ReplayOptions url={url} options={options} onChange={setOptions} takesAccount={browser !== 'attached'} />
      {!options.fleet && <BrowserField value={browser} onChange={setBrowser} />}
      <small>Rehearse goes as far as the first change, shows what would be sent, and sends nothing.</small>
    </FormDialog>
  )
}
