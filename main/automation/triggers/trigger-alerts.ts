import type { Alerts, Occasion } from '#main/alerts/alerts'

/** What a trigger has to say itself. Its runs and its batches raise their own alerts. */
export class TriggerAlerts {
  readonly #alerts: Alerts
  readonly #about: () => { triggerId: string; routineId: string; routine: string }

  constructor(alerts: Alerts, about: () => { triggerId: string; routineId: string; routine: string }) {
    this.#alerts = alerts
    this.#about = about
  }

  /** It counts as a failure of the routine, which is told once, until a run succeeds. */
  failed(what: string, text: string): void {
    void this.#alerts.raise({ ...this.#occasion(what, text), event: 'failed' })
  }

  /** Each is told, once for its key, since no later run makes up for it. */
  aboutFile(what: string, text: string, key: string): void {
    const occasion = this.#occasion(what, text)
    void this.#alerts.raise({ ...occasion, event: 'failed', subject: null, key: `${occasion.triggerId} ${key}` })
  }

  /** What keeps it from starting anything, or undefined once that is over. It does not silence the failures of runs. */
  obstacle(text: string | undefined): void {
    const subject = this.#about().triggerId
    if (text) void this.#alerts.raise({ ...this.#occasion('cannot start', text), event: 'failed', subject })
    else
      this.#alerts.recover({
        ...this.#occasion('can start again', 'Nothing is in its way any more.'),
        event: 'finished',
        subject,
      })
  }

  #occasion(what: string, text: string): Omit<Occasion, 'event'> {
    const about = this.#about()
    return { ...about, title: `"${about.routine}" ${what}`, text }
  }
}
