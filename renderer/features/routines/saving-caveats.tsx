import { Info, TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { Callout } from '#renderer/ui/feedback/callout.tsx'
import { Checkbox } from '#renderer/ui/forms/checkbox.tsx'
import type { Caveat } from '#shared/model/saving'
import styles from './routines.module.css'

interface Props {
  caveats: Caveat[]
  acceptsShortfalls: boolean
  onAccept: (accepts: boolean) => void
}

function Sentences({ caveats }: Pick<Props, 'caveats'>): ReactNode {
  return (
    <ul className={styles.caveats}>
      {caveats.map(({ text }) => (
        <li key={text}>{text}</li>
      ))}
    </ul>
  )
}

export function Shortfalls({ caveats, acceptsShortfalls, onAccept }: Props): ReactNode {
  const shortfalls = caveats.filter(({ isShortfall }) => isShortfall)
  if (shortfalls.length === 0) return null
  return (
    <Callout tone="waiting" icon={TriangleAlert} title="What it will not do">
      <Sentences caveats={shortfalls} />
      <Checkbox
        label="End each run as Unconfirmed, with a last step that I can remove"
        checked={!acceptsShortfalls}
        onChange={(ticked) => onAccept(!ticked)}
      />
    </Callout>
  )
}

export function Remarks({ caveats }: Pick<Props, 'caveats'>): ReactNode {
  const remarks = caveats.filter(({ isShortfall }) => !isShortfall)
  if (remarks.length === 0) return null
  return (
    <Callout tone="plain" icon={Info} title="Good to know">
      <Sentences caveats={remarks} />
    </Callout>
  )
}
