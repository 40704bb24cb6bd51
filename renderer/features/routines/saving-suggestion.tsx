import { Sparkles } from 'lucide-react'
import { type ReactNode, useEffect, useState } from 'react'
import { useEngine } from '#renderer/engine/connection.ts'
import { WorkLog } from '#renderer/features/steps/work-log.tsx'
import { Button } from '#renderer/ui/controls/button.tsx'
import type { OutputOf } from '#shared/commands'
import { messageOf } from '#shared/errors'
import type { ModelWork } from '#shared/model/drafts'
import { NO_USAGE } from '#shared/model/runs'
import styles from './routines.module.css'

export type Suggestion = NonNullable<OutputOf<'routines.suggestForRun'>['suggestion']>

const BEGUN: ModelWork = { status: 'working', request: null, notes: [], outcome: null, usage: NO_USAGE }

interface Props {
  runId: string
  model: string
  /** With nothing when the operator takes it back. */
  onSuggestion: (suggestion?: Suggestion) => void
}

/** Offers a model's help with a run that is being saved, and shows its work. */
export function ModelSuggestion({ runId, model, onSuggestion }: Props): ReactNode {
  const client = useEngine((engine) => engine.client)
  const [work, setWork] = useState<ModelWork | null>(null)
  const [asking, setAsking] = useState<AbortController>()
  useEffect(() => () => asking?.abort(), [asking])

  async function ask(): Promise<void> {
    const abort = new AbortController()
    setAsking(abort)
    setWork(BEGUN)
    try {
      for await (const news of client?.watch('routines.suggestForRun', { runId }, abort.signal) ?? []) {
        setWork(news.work)
        if (news.suggestion) onSuggestion(news.suggestion)
      }
    } catch (error) {
      setWork({ ...BEGUN, status: 'failed', outcome: messageOf(error) })
    }
  }

  function takeBack(): void {
    setAsking(undefined)
    setWork(null)
    onSuggestion()
  }

  return (
    <>
      {work && <WorkLog work={work} onCancel={takeBack} />}
      {work?.status === 'done' && (
        <div className={styles.suggestion}>
          <small>Check the steps below before you save.</small>
          <Button onClick={takeBack}>Undo</Button>
        </div>
      )}
      {(!work || work.status === 'failed') && (
        <div className={styles.suggestion}>
          <small>{model} can add the goal’s loops, conditions and results. It gets the steps and what they read.</small>
          <Button icon={Sparkles} disabled={!client} onClick={() => void ask()}>
            Suggest steps
          </Button>
        </div>
      )}
    </>
  )
}
