import { CircleAlert, CircleCheck, type LucideIcon, TriangleAlert } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { call } from '#renderer/engine/connection.ts'
import { Button } from '#renderer/ui/controls/button.tsx'
import dialog from '#renderer/ui/dialogs/dialog.module.css'
import { Modal, ModalCancel } from '#renderer/ui/dialogs/modal.tsx'
import { Callout } from '#renderer/ui/feedback/callout.tsx'
import { Explained } from '#renderer/ui/feedback/explained.tsx'
import type { Tone } from '#renderer/ui/feedback/tone.ts'
import { saveFile } from '#renderer/ui/files.ts'
import { Field } from '#renderer/ui/forms/field.tsx'
import { useTask } from '#renderer/ui/hooks/use-task.ts'
import type { Examination, Finding } from '#shared/model/upkeep'

const LOOKS: Record<Finding['verdict'], { tone: Tone; icon: LucideIcon }> = {
  ok: { tone: 'good', icon: CircleCheck },
  warning: { tone: 'waiting', icon: TriangleAlert },
  problem: { tone: 'bad', icon: CircleAlert },
}

function Findings({ findings, report, onClose }: Examination & { onClose: () => void }): ReactNode {
  return (
    <Modal
      size="medium"
      title="What the check found"
      description="The report is for sending to whoever helps you. It holds no goal, page, address or secret."
      onClose={onClose}
    >
      {findings.map(({ subject, verdict, words }) => (
        <Callout key={subject} {...LOOKS[verdict]} title={verdict === 'ok' ? subject : `${subject}: ${verdict}`}>
          <small>
            <Explained>{words}</Explained>
          </small>
        </Callout>
      ))}
      <div className={dialog.buttons}>
        <ModalCancel>Close</ModalCancel>
        <Button onClick={() => saveFile('wheelhouse-report.txt', report)}>Save the report…</Button>
      </div>
    </Modal>
  )
}

export function DoctorField(): ReactNode {
  const [examination, setExamination] = useState<Examination>()
  const [busy, start] = useTask()
  return (
    <Field label="Is something not working?" hint="Tries the browser, the keychain, the model and the data folder.">
      {(control) => (
        <>
          <Button
            aria-describedby={control['aria-describedby']}
            command="doctor"
            busy={busy}
            onClick={() => start(() => call('doctor.examine', {}).then(setExamination))}
          >
            Check everything
          </Button>
          {examination && <Findings {...examination} onClose={() => setExamination(undefined)} />}
        </>
      )}
    </Field>
  )
}
