import { GitCommitVertical, Undo2 } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { call } from '#renderer/engine/connection.ts'
import { useQuery } from '#renderer/engine/use-query.ts'
import { DependentList } from '#renderer/features/dependents/dependents.tsx'
import { StepList } from '#renderer/features/steps/step-list.tsx'
import { Templated } from '#renderer/features/steps/templated.tsx'
import { Button } from '#renderer/ui/controls/button.tsx'
import { Pager, usePage } from '#renderer/ui/controls/pager.tsx'
import dialog from '#renderer/ui/dialogs/dialog.module.css'
import { Modal, ModalCancel, ModalProblem } from '#renderer/ui/dialogs/modal.tsx'
import { formatMoment } from '#renderer/ui/format.ts'
import { useTask } from '#renderer/ui/hooks/use-task.ts'
import { Item, ItemList } from '#renderer/ui/layout/item-list.tsx'
import { Remark } from '#renderer/ui/layout/toolbar.tsx'
import { messageOf } from '#shared/errors'
import type { Parameter, Routine, VersionSummary } from '#shared/model/routines'
import styles from './routines.module.css'

const inWords = (parameter: Parameter): string =>
  `{{${parameter.name}}}${parameter.default && !parameter.secret ? ` (${parameter.default})` : ''}`

interface VersionDialogProps {
  routine: Routine
  version: VersionSummary
  onClose: () => void
}

function VersionDialog({ routine, version: { number, note, createdAt }, onClose }: VersionDialogProps): ReactNode {
  const which = { routine: routine.id, version: number }
  const { data, error } = useQuery('routines.get', which)
  const [failure, setFailure] = useState<string | null>(null)
  const [busy, start] = useTask((thrown) => setFailure(messageOf(thrown)))
  const isLatest = number === routine.version
  const dependents = useQuery(
    'routines.dependents',
    data && !isLatest ? { routine: routine.id, procedure: data.procedure } : null,
  )
  const parameters = data?.procedure.parameters.map(inWords).join(', ')
  return (
    <Modal
      size="wide"
      title={`Version ${number}`}
      description={`${note} · ${formatMoment(Date.parse(createdAt))}`}
      onClose={onClose}
    >
      {data && (
        <p>
          <Templated>{`Starts at ${data.procedure.url}${parameters && `\nInputs: ${parameters}`}`}</Templated>
        </p>
      )}
      <div className={styles.scroller}>
        {data && <StepList steps={data.procedure.steps} startUrl={data.procedure.url} />}
      </div>
      <DependentList dependents={dependents.data ?? []} />
      <ModalProblem title="That did not work" problem={error ?? dependents.error ?? failure} />
      <div className={dialog.buttons}>
        <ModalCancel>Close</ModalCancel>
        {!isLatest && (
          <Button
            look="primary"
            icon={Undo2}
            busy={busy}
            disabled={!dependents.data}
            onClick={() => start(() => call('routines.rollBack', which).then(onClose))}
          >
            Roll back to this version
          </Button>
        )}
      </div>
    </Modal>
  )
}

export function Versions({ routine }: { routine: Routine }): ReactNode {
  const [opened, open] = useState<VersionSummary | null>(null)
  const [shown, paging] = usePage(routine.versions, '')
  return (
    <>
      <Remark>Runs use the latest. Rolling back adds a copy of an earlier one, so none is lost.</Remark>
      <ItemList label="Versions">
        {shown.map((version) => (
          <Item
            key={version.number}
            icon={GitCommitVertical}
            name={`Version ${version.number}`}
            tag={version.number === routine.version ? 'In use' : undefined}
            detail={version.note}
            at={version.createdAt}
            event="Saved"
          >
            <Button aria-label={`View version ${version.number}`} onClick={() => open(version)}>
              View
            </Button>
          </Item>
        ))}
      </ItemList>
      <Pager {...paging} />
      {opened && <VersionDialog routine={routine} version={opened} onClose={() => open(null)} />}
    </>
  )
}
