import { CircleAlert, CircleCheck, type LucideIcon, TriangleAlert } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import type { Examination, Finding } from '#shared/model/upkeep'
import { call } from '../engine/connection.ts'
import { Button } from '../ui/button.tsx'
import { Callout } from '../ui/callout.tsx'
import dialog from '../ui/dialog.module.css'
import { Field } from '../ui/field.tsx'
import { saveFile } from '../ui/files.ts'
import { Modal, ModalCancel } from '../ui/modal.tsx'
import type { Tone } from '../ui/tone.ts'
import { useTask } from '../ui/use-task.ts'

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
      description="The report is for attaching to a bug. It holds no goal, page, address or secret."
      onClose={onClose}
    >
      {findings.map(({ subject, verdict, words }) => (
        <Callout key={subject} {...LOOKS[verdict]} title={verdict === 'ok' ? subject : `${subject}: ${verdict}`}>
          <small>{words}</small>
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
    <Field label="Doctor" hint="Tries the browser, the keychain, the model and the data folder.">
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
