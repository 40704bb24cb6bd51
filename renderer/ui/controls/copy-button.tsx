import { Check, Copy } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { attempt } from '../feedback/errors.ts'
import { Button } from './button.tsx'

/** `label` tells it from other such buttons, for a screen reader. */
export function CopyButton({ text, label }: { text: string; label?: string }): ReactNode {
  const [copied, setCopied] = useState<string>()
  const copy = (): void => attempt(navigator.clipboard.writeText(text).then(() => setCopied(text)))
  return (
    <Button icon={copied === text ? Check : Copy} aria-label={label} onClick={copy}>
      {copied === text ? 'Copied' : 'Copy'}
    </Button>
  )
}
