import { Compass } from 'lucide-react'
import type { ReactNode } from 'react'
import { Callout } from '#renderer/ui/feedback/callout.tsx'
import { isPracticeAddress } from '#shared/model/tour'

const HINTS = {
  run: {
    title: 'Last, run it',
    text: 'Press Run. It repeats these steps with no model, and puts the invoices into a spreadsheet.',
  },
  end: {
    title: 'That was the tour',
    text: 'Open the spreadsheet under Files. Then go to “New run”, and say or show a chore of your own.',
  },
}

/** What comes next in the tour. It shows only for what starts on the practice site. */
export function TourHint({ url, next }: { url: string; next: keyof typeof HINTS }): ReactNode {
  if (!isPracticeAddress(url)) return null
  const { title, text } = HINTS[next]
  return (
    <Callout tone="agent" icon={Compass} title={title}>
      <small>{text}</small>
    </Callout>
  )
}
