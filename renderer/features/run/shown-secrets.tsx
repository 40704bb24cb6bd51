import { Check, Copy, KeyRound } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { callWithVault } from '#renderer/features/accounts/vault/unlocking.ts'
import { Button } from '#renderer/ui/controls/button.tsx'
import { attempt } from '#renderer/ui/feedback/errors.ts'
import { Card, CardButtons } from '#renderer/ui/layout/card.tsx'
import type { Run } from './state/fold.ts'

const MOST_BUTTONS = 3

/** The secrets that pages have shown to a run, which the site may never show again. */
export function ShownSecrets({ runId, run }: { runId: string; run: Run }): ReactNode {
  const [copied, setCopied] = useState<number | null>(null)
  const indexes = run.entries.flatMap((entry) => (entry.kind === 'notice' ? (entry.shownSecret ?? []) : []))
  const copy = (index: number): void =>
    attempt(callWithVault('runs.copySecret', { runId, index }).then(() => setCopied(index)))
  const buttons = indexes.slice(-MOST_BUTTONS).map((index) => (
    <Button key={index} icon={copied === index ? Check : Copy} onClick={() => copy(index)}>
      {indexes.length > 1 ? `Copy secret ${index + 1}` : 'Copy the secret'}
    </Button>
  ))
  // The tour's password is printed on its page.
  if (run.spec.decider.kind === 'tour') return null
  return (
    indexes.length > 0 && (
      <Card tone="plain" icon={KeyRound} title="The site showed a secret" footer={<CardButtons>{buttons}</CardButtons>}>
        It is kept with this run, encrypted, and goes when the run is deleted. A copy stays on the clipboard for a
        minute.
      </Card>
    )
  )
}
