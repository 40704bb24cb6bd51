import { Ellipsis, FileCode, FileDown, FlaskConical, Pencil, Play, Trash2 } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { call } from '#renderer/engine/connection.ts'
import { useQuery } from '#renderer/engine/use-query.ts'
import { ConfirmRemoval, DependentList } from '#renderer/features/dependents/dependents.tsx'
import { Button, IconButton } from '#renderer/ui/controls/button.tsx'
import { Menu } from '#renderer/ui/controls/menu.tsx'
import { FormDialog } from '#renderer/ui/dialogs/form-dialog.tsx'
import { attempt } from '#renderer/ui/feedback/errors.ts'
import { saveFile } from '#renderer/ui/files.ts'
import { checked } from '#renderer/ui/forms/form.tsx'
import { TextField } from '#renderer/ui/forms/text-field.tsx'
import { show } from '#renderer/ui/navigation.ts'
import type { InputOf } from '#shared/commands'
import { RoutineName, type RoutineSummary } from '#shared/model/routines'
import { setDraft } from './drafts.ts'
import { RunDialog } from './run-dialog.tsx'

function exportAs(routine: string, format: InputOf<'routines.export'>['format']): void {
  attempt(call('routines.export', { routine, format }).then(({ fileName, text }) => saveFile(fileName, text)))
}

async function remove(routine: string): Promise<void> {
  await call('routines.delete', { routine })
  setDraft(routine, undefined)
  show({ screen: 'routines' })
}

function RenameDialog({ routine, onClose }: { routine: RoutineSummary; onClose: () => void }): ReactNode {
  const [name, setName] = useState(routine.name)
  const { data: newName } = RoutineName.safeParse(name)
  const dependents = useQuery(
    'routines.dependents',
    newName && newName !== routine.name ? { routine: routine.id, name: newName } : null,
  ).data
  return (
    <FormDialog
      title="Rename the routine"
      action="Rename"
      failure="It was not renamed"
      onSubmit={() => call('routines.rename', { routine: routine.id, name: checked(RoutineName, name) })}
      onClose={onClose}
    >
      <TextField label="Name" value={name} onChange={setName} />
      <DependentList dependents={dependents ?? []} />
    </FormDialog>
  )
}

function DeleteDialog({ routine, onClose }: { routine: RoutineSummary; onClose: () => void }): ReactNode {
  return (
    <ConfirmRemoval
      title={`Delete “${routine.name}”?`}
      action="Delete routine"
      dependents={useQuery('routines.dependents', { routine: routine.id })}
      onConfirm={() => remove(routine.id)}
      onClose={onClose}
    >
      Its versions are deleted for good. Its past runs stay.
    </ConfirmRemoval>
  )
}

export function RoutineActions({ routine }: { routine: RoutineSummary }): ReactNode {
  const [opened, open] = useState<'run' | 'rehearse' | 'rename' | 'delete' | null>(null)
  const close = (): void => open(null)
  return (
    <>
      <Menu
        items={[
          { label: 'Rename…', icon: Pencil, onChoose: () => open('rename') },
          { label: 'Export as a routine file…', icon: FileDown, onChoose: () => exportAs(routine.id, 'routine') },
          {
            label: 'Export as a Playwright script…',
            icon: FileCode,
            onChoose: () => exportAs(routine.id, 'playwright'),
          },
          { label: 'Delete…', icon: Trash2, onChoose: () => open('delete') },
        ]}
      >
        <IconButton label="Rename, export or delete" icon={Ellipsis} />
      </Menu>
      <Button command="rehearseRoutine" icon={FlaskConical} onClick={() => open('rehearse')}>
        Rehearse…
      </Button>
      <Button command="runRoutine" look="primary" icon={Play} onClick={() => open('run')}>
        Run…
      </Button>
      {opened === 'run' && <RunDialog routine={routine} onClose={close} />}
      {opened === 'rehearse' && <RunDialog routine={routine} isRehearsal onClose={close} />}
      {opened === 'rename' && <RenameDialog routine={routine} onClose={close} />}
      {opened === 'delete' && <DeleteDialog routine={routine} onClose={close} />}
    </>
  )
}
