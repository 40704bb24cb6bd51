import { BellOff, Power } from 'lucide-react'
import type { ReactNode } from 'react'
import { useStream } from '#renderer/engine/use-stream.ts'
import { Button, LinkButton } from '#renderer/ui/controls/button.tsx'
import { Callout } from '#renderer/ui/feedback/callout.tsx'
import { Explained } from '#renderer/ui/feedback/explained.tsx'
import { fragmentOf } from '#shared/model/route'
import { useStartsAtLogin } from './use-starts-at-login.ts'

const ALERTS = `${fragmentOf({ screen: 'settings' })}/alerts`

/** What keeps triggers from starting, or their alerts from arriving. */
export function Obstacles({ areRunning }: { areRunning: boolean }): ReactNode {
  const destinations = useStream('alerts.watchList', {}).data ?? []
  const action = <LinkButton href={ALERTS}>Open Settings</LinkButton>
  return (
    <>
      {!areRunning && (
        <Callout tone="waiting" icon={Power} title="Nothing starts by itself yet">
          A command in a terminal has this data folder. Triggers work once it has ended.
        </Callout>
      )}
      {destinations.map(
        ({ name, problem }) =>
          problem && (
            <Callout key={name} tone="waiting" icon={BellOff} title={`Alerts do not reach “${name}”`} action={action}>
              <Explained>{problem.text}</Explained>
            </Callout>
          ),
      )}
    </>
  )
}

/** What would let you leave the desk. */
export function Hints(): ReactNode {
  const [startsAtLogin, setStartsAtLogin] = useStartsAtLogin()
  const destinations = useStream('alerts.watchList', {}).data
  const setUp = <LinkButton href={ALERTS}>Set up alerts</LinkButton>
  const turnOn = <Button onClick={() => setStartsAtLogin(true)}>Start at login</Button>
  return (
    <>
      {destinations?.length === 0 && (
        <Callout tone="plain" icon={BellOff} title="Alerts reach only this computer" action={setUp}>
          To hear of a run that needs you while you are away, add e-mail, chat or your phone.
        </Callout>
      )}
      {startsAtLogin === false && (
        <Callout tone="plain" icon={Power} title="Triggers work only while Wheelhouse is running" action={turnOn}>
          It can start with your computer, and wait in the tray.
        </Callout>
      )}
    </>
  )
}
