import {
  Ban,
  CircleCheck,
  CircleDashed,
  CircleDot,
  CircleQuestionMark,
  CircleStop,
  CircleX,
  FlaskConical,
  Hand,
  type LucideIcon,
  Unplug,
} from 'lucide-react'
import type { Tone } from '#renderer/ui/feedback/tone.ts'
import type { Verdict } from '#shared/model/runs/run-facts'

/** Only Done is green, and only Done has a tick. */
export const VERDICT_LOOKS: Record<Verdict, { tone: Tone; icon: LucideIcon }> = {
  queued: { tone: 'plain', icon: CircleDashed },
  running: { tone: 'agent', icon: CircleDashed },
  waiting: { tone: 'waiting', icon: Hand },
  done: { tone: 'good', icon: CircleCheck },
  unconfirmed: { tone: 'waiting', icon: CircleQuestionMark },
  rehearsed: { tone: 'plain', icon: FlaskConical },
  recorded: { tone: 'plain', icon: CircleDot },
  closed: { tone: 'plain', icon: CircleStop },
  finished: { tone: 'plain', icon: CircleStop },
  failed: { tone: 'bad', icon: CircleX },
  stopped: { tone: 'plain', icon: Ban },
  interrupted: { tone: 'plain', icon: Unplug },
}
