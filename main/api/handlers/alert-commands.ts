import type { Alerts } from '#main/alerts/alerts'
import type { alertCommands as commands, alertStreams as streams } from '#shared/commands/alerts'
import { refuse } from '#shared/errors'
import type { Handlers } from '../handlers.ts'

export function alertCommands(alerts: Alerts): Pick<Handlers['commands'], keyof typeof commands> {
  const { destinations } = alerts
  return {
    'alerts.add': ({ name, settings }) => destinations.add(name, settings).then(() => alerts.describe(name)),
    'alerts.change': ({ name, settings }) => destinations.change(name, settings).then(() => alerts.describe(name)),
    'alerts.remove': ({ name }) => destinations.remove(name),
    'alerts.test': ({ name }) => alerts.test(name),
    'alerts.testSettings': ({ name, settings }) => alerts.testSettings(name, settings),
    'alerts.topic': async ({ name }) => {
      const destination = await destinations.open(destinations.named(name).id)
      return destination.kind === 'ntfy' ? { topic: destination.topic } : refuse(`"${name}" is not an ntfy topic.`)
    },
    'alerts.testDesktop': () => alerts.testDesktop(),
    'alerts.list': () => alerts.list(),
  }
}

export function alertStreams(alerts: Alerts): Pick<Handlers['streams'], keyof typeof streams> {
  return {
    'alerts.watchList': (_, signal) => alerts.watchList(signal),
    'alerts.follow': (_, signal) => alerts.follow(signal),
  }
}
