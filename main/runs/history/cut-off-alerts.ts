import type { Alerts } from '#main/alerts/alerts'
import { aboutRun, batchOf, nameOf } from '../core/occasions.ts'
import { RunAlerts } from '../core/run-alerts.ts'
import type { CutOffRun } from './recovery.ts'

/** Tells of the runs that an engine has left behind when it died, and once of each batch that died with it. */
export function cutOffAlerts(alerts: Alerts | undefined): (run: CutOffRun) => void {
  const batchesTold = new Set<string>()
  return ({ runId, spec, events, ending }) => {
    const batchId = batchOf(spec)
    if (!batchId) return new RunAlerts({ alerts, runId, spec, events: () => events }).follow(ending)
    if (batchesTold.has(batchId)) return
    batchesTold.add(batchId)
    const about = aboutRun(runId, spec)
    void alerts?.raise({
      ...about,
      subject: null,
      event: 'failed',
      title: `A batch of ${nameOf(about)} has stopped`,
      text: 'Wheelhouse closed before it had ended. Resume it to do the rest.',
    })
  }
}
