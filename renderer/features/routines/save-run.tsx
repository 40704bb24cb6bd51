import { BookmarkPlus } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { call } from '#renderer/engine/connection.ts'
import { useQuery } from '#renderer/engine/use-query.ts'
import { callWithVault } from '#renderer/features/accounts/vault/unlocking.ts'
import { ChangesBox } from '#renderer/features/changes/change-list.tsx'
import { StepChanges } from '#renderer/features/changes/taught-changes.tsx'
import { asName, FormatField, TYPE_LABELS } from '#renderer/features/inputs/parameter-fields.tsx'
import { StepList } from '#renderer/features/steps/step-list.tsx'
import { Templated } from '#renderer/features/steps/templated.tsx'
import { Button } from '#renderer/ui/controls/button.tsx'
import { FormDialog } from '#renderer/ui/dialogs/form-dialog.tsx'
import { formatAmount } from '#renderer/ui/format.ts'
import { Checkbox } from '#renderer/ui/forms/checkbox.tsx'
import { checked } from '#renderer/ui/forms/form.tsx'
import { TextField } from '#renderer/ui/forms/text-field.tsx'
import { useTask } from '#renderer/ui/hooks/use-task.ts'
import { showRoutine } from '#renderer/ui/navigation.ts'
import type { RunPreview } from '#shared/commands/routines'
import { type Parameter, ParameterName, RoutineName } from '#shared/model/routines'
import { unwrittenLists } from '#shared/model/saving'
import { allSteps, sentenceOf, stepsOfKind } from '#shared/model/steps'
import { isPracticeAddress } from '#shared/model/tour'
import styles from './routines.module.css'
import { Remarks, Shortfalls } from './saving-caveats.tsx'
import { ModelSuggestion, type Suggestion } from './saving-suggestion.tsx'

type Proposal = RunPreview['proposals'][number] & { wanted: boolean }

function ProposalFields({
  proposal,
  onChange,
}: {
  proposal: Proposal
  onChange: (proposal: Proposal) => void
}): ReactNode {
  const { value, wanted, name, type = 'text' } = proposal
  return (
    <div className={styles.proposal}>
      <Checkbox
        label={`“${value}”`}
        checked={wanted}
        onChange={(ticked) => onChange({ ...proposal, wanted: ticked })}
      />
      {wanted && (
        <div>
          <input
            aria-label={`Input for “${value}”`}
            value={name}
            onChange={({ target }) => onChange({ ...proposal, name: asName(target.value) })}
          />
          <select
            aria-label={`Type of “${value}”`}
            value={type}
            onChange={({ target }) => onChange({ ...proposal, type: target.value as Parameter['type'] })}
          >
            {Object.entries(TYPE_LABELS).map(([key, label]) => (
              <option key={key} value={key}>
                {label}
              </option>
            ))}
          </select>
          {type === 'date' && (
            <>
              <TextField
                label="Default"
                hint="A date, or words such as “first day of last month”."
                value={proposal.default ?? ''}
                onChange={(typed) => onChange({ ...proposal, default: typed || null })}
              />
              <FormatField
                placeholder={`As in ${value}`}
                format={proposal.format}
                onChange={(format) => onChange({ ...proposal, format })}
              />
            </>
          )}
        </div>
      )}
    </div>
  )
}

interface RunToSave {
  runId: string
  hasAnswer: boolean
}

const proposalsOf = ({ proposals }: RunPreview): Proposal[] =>
  proposals.map((each) => ({ ...each, default: each.value, wanted: true }))

/** One that the routine has whatever is ticked. */
function inputInWords({ name, type, secret, default: preset }: Parameter): string {
  if (!secret) return `${name}: ${TYPE_LABELS[type].toLowerCase()}${preset === null ? '' : `, by default “${preset}”`}`
  return `${name}: a secret. ${preset === null ? 'It was not kept, so you give it for each run or schedule.' : 'It is stored encrypted.'}`
}

function SaveDialog({
  runId,
  hasAnswer,
  plain,
  onClose,
}: RunToSave & { plain: RunPreview; onClose: () => void }): ReactNode {
  const [suggestion, setSuggestion] = useState<Suggestion>()
  const [wantsSheet, setWantsSheet] = useState(isPracticeAddress(plain.procedure.url))
  const canWrite = !suggestion && unwrittenLists(plain.procedure.steps).length > 0
  const writesLists = canWrite && wantsSheet
  const [proposals, setProposals] = useState(proposalsOf(plain))
  const ticked = proposals.filter(({ wanted }) => wanted)
  const choices = { runId, parameters: ticked, writesLists, suggestionId: suggestion?.id }
  const unticked = suggestion?.preview ?? plain
  // An input can change which row a step means, so the steps are shown as they will be saved.
  const preview = useQuery('routines.previewRun', choices).data
  const { procedure, caveats } = preview && preview.suggestionId === suggestion?.id ? preview : unticked
  const { steps } = procedure
  const changing = stepsOfKind(steps, 'action').filter(({ writes }) => writes?.length)
  const reads = stepsOfKind(steps, 'extract').length > 0
  const [name, setName] = useState(plain.name)
  const [keepsPage, setKeepsPage] = useState(false)
  const [acceptsShortfalls, setAcceptsShortfalls] = useState(false)

  function review(next?: Suggestion): void {
    setSuggestion(next)
    setProposals(proposalsOf(next?.preview ?? plain))
  }

  async function save(): Promise<void> {
    const parameters = ticked.map((proposal) => ({ ...proposal, name: checked(ParameterName, proposal.name) }))
    const request = { ...choices, parameters, keepsPage, acceptsShortfalls, name: checked(RoutineName, name) }
    showRoutine(await callWithVault('routines.saveRun', request))
  }

  return (
    <FormDialog
      title="Save as routine"
      description="It can then be replayed with no model. Dead ends and failed steps are left out."
      size="wide"
      action="Save routine"
      failure="The routine was not saved"
      onSubmit={save}
      onClose={onClose}
    >
      <TextField label="Name" value={name} onChange={setName} />
      {canWrite && (
        <Checkbox
          label="Put the rows into a spreadsheet"
          hint="Each run writes an Excel file, named after the list and the day."
          checked={wantsSheet}
          onChange={setWantsSheet}
        />
      )}
      <Shortfalls caveats={caveats} acceptsShortfalls={acceptsShortfalls} onAccept={setAcceptsShortfalls} />
      {plain.model && (reads || plain.caveats.length > 0) && (
        <ModelSuggestion runId={runId} model={plain.model.name} onSuggestion={review} />
      )}
      <Remarks caveats={caveats} />
      {proposals.length + unticked.procedure.parameters.length > 0 && (
        <div>
          <h3>Inputs</h3>
          {proposals.length > 0 && (
            <small>Tick what changes from run to run. You are then asked for it each time.</small>
          )}
        </div>
      )}
      {unticked.procedure.parameters.map((parameter) => (
        <p key={parameter.name}>{inputInWords(parameter)}</p>
      ))}
      {proposals.map((proposal, index) => (
        <ProposalFields
          key={index}
          proposal={proposal}
          onChange={(next) => setProposals(proposals.with(index, next))}
        />
      ))}
      {hasAnswer && !reads && (
        <>
          <div>
            <h3>Result</h3>
            <small>A replay repeats the steps, but cannot word an answer as the agent did.</small>
          </div>
          <Checkbox label="End with the text of the last page" checked={keepsPage} onChange={setKeepsPage} />
        </>
      )}
      {changing.length > 0 && (
        <ChangesBox title="What it will change">
          {changing.map((step) => (
            <div key={step.id}>
              <p>
                <Templated>{sentenceOf(step)}</Templated>
              </p>
              <StepChanges step={step} writes={step.writes} />
            </div>
          ))}
          <small>To be asked each time, edit that step once the routine is saved.</small>
        </ChangesBox>
      )}
      <details className={styles.disclosure} open={reads || suggestion !== undefined}>
        <summary>{formatAmount(allSteps(steps).length, 'step')}</summary>
        <StepList steps={steps} startUrl={procedure.url} />
      </details>
    </FormDialog>
  )
}

export function SaveRunButton({ runId, hasAnswer, isPrimary }: RunToSave & { isPrimary: boolean }): ReactNode {
  const [preview, setPreview] = useState<RunPreview | null>(null)
  const [, start] = useTask()
  return (
    <>
      <Button
        look={isPrimary ? 'primary' : 'outline'}
        command="saveRun"
        icon={BookmarkPlus}
        onClick={() => start(() => call('routines.previewRun', { runId }).then(setPreview))}
      >
        Save as routine
      </Button>
      {preview && <SaveDialog runId={runId} hasAnswer={hasAnswer} plain={preview} onClose={() => setPreview(null)} />}
    </>
  )
}
