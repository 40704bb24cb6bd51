import { Command } from 'cmdk'
import { Search } from 'lucide-react'
import { type ReactNode, useRef, useState } from 'react'
import { useEngine } from '#renderer/engine/connection.ts'
import { useQuery } from '#renderer/engine/use-query.ts'
import { NO_FILTERS, setFilters } from '#renderer/features/history/filters.ts'
import { matches } from '#renderer/ui/controls/search-box.tsx'
import { Modal } from '#renderer/ui/dialogs/modal.tsx'
import { formatMoment, formatSite } from '#renderer/ui/format.ts'
import { writtenKeys } from '#renderer/ui/keys.ts'
import { WINDOW_COMMAND_IDS, WINDOW_COMMANDS } from '#shared/commands/window'
import type { RoutineSummary } from '#shared/model/routines'
import type { RunSummary } from '#shared/model/runs'
import styles from './palette.module.css'
import { goTo, handlerOf, open, perform } from './perform.ts'

/** Of routines and of runs. Typing more finds the others. */
const MOST_OFFERED = 8

interface Offer {
  id: string
  label: string
  detail?: string
  keys?: string
  synonyms?: string
  act: () => void
}

function commandOffers(ofThisScreen: boolean): Offer[] {
  return WINDOW_COMMAND_IDS.filter(
    (id) => id !== 'palette' && (WINDOW_COMMANDS[id].menu === 'Run') === ofThisScreen && handlerOf(id),
  ).map((id) => {
    const { menu, label, keys, synonyms = '' } = WINDOW_COMMANDS[id]
    return { id, label, keys, synonyms: menu === 'Help' ? `${synonyms} help` : synonyms, act: () => perform(id) }
  })
}

function routineOffers(routine: RoutineSummary): Offer[] {
  const { id, name, url } = routine
  const detail = formatSite(url)
  return [
    { id: `open ${id}`, label: name, detail, act: () => goTo({ screen: 'routine', routineId: id }) },
    { id: `run ${id}`, label: `Run “${name}”…`, detail, act: () => open({ toRun: routine }) },
  ]
}

function runOffer({ id, goal, createdAt }: RunSummary): Offer {
  return { id, label: goal, detail: formatMoment(Date.parse(createdAt)), act: () => goTo({ screen: 'run', runId: id }) }
}

/** The window knows only the newest runs. */
function historyOffer(words: string): Offer {
  function act(): void {
    setFilters({ ...NO_FILTERS, words })
    goTo({ screen: 'history' })
  }
  return { id: 'search', label: `Search History for “${words}”`, detail: 'All runs and downloads', act }
}

export function Palette({ onClose }: { onClose: () => void }): ReactNode {
  const [search, setSearch] = useState('')
  // As they were on opening, so that no row moves under a finger that is about to press Enter.
  const [fixed] = useState(() => ({
    here: commandOffers(true),
    anywhere: commandOffers(false),
    runs: (useEngine.getState().runs ?? []).map(runOffer),
  }))
  const isAlone = useEngine((engine) => engine.info?.onlyRunId !== null)
  const routines = useQuery('routines.list', isAlone ? null : {}).data ?? []
  const chosen = useRef<Offer>(null)

  const words = search.trim()
  const found = (offers: Offer[]): Offer[] =>
    offers.filter(({ label, detail = '', synonyms = '' }) => matches(search, [label, detail, synonyms]))
  const groups = Object.entries({
    'On this screen': found(fixed.here),
    Commands: found(fixed.anywhere),
    Routines: found(routines.flatMap(routineOffers)).slice(0, MOST_OFFERED),
    Runs: [...found(fixed.runs).slice(0, MOST_OFFERED), ...(words && !isAlone ? [historyOffer(words)] : [])],
  }).filter(([, offers]) => offers.length > 0)

  function choose(offer: Offer): void {
    chosen.current = offer
    onClose()
  }

  return (
    <Modal title="Command palette" size="palette" onClose={onClose} onClosed={() => chosen.current?.act()}>
      <Command
        className={styles.palette}
        label="Find a command, a routine or a run"
        shouldFilter={false}
        vimBindings={false}
        loop
      >
        <div className={styles.search}>
          <Search />
          <Command.Input placeholder="Find a command, a routine or a run" value={search} onValueChange={setSearch} />
        </div>
        <Command.List className={styles.list} hidden={groups.length === 0}>
          {groups.map(([heading, offers]) => (
            <Command.Group key={heading} heading={heading}>
              {offers.map((offer) => (
                <Command.Item key={offer.id} value={offer.id} onSelect={() => choose(offer)}>
                  <span>{offer.label}</span>
                  {offer.detail && <small>{offer.detail}</small>}
                  {offer.keys && <kbd>{writtenKeys(offer.keys)}</kbd>}
                </Command.Item>
              ))}
            </Command.Group>
          ))}
        </Command.List>
        <output>{groups.length === 0 && 'No command matches.'}</output>
      </Command>
    </Modal>
  )
}
