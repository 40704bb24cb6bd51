/** What the engine can call in a document. It runs in an isolated world, which the page's scripts cannot see. */

import { watchLateChanges } from './act/late-changes.ts'
import { watchPerson } from './act/person.ts'
import { watchPointing } from './act/pointing.ts'
import { watchPresses } from './act/press-guard.ts'
import { watchStrayKeys } from './act/stray-keys.ts'
import { keepListening } from './dom/keep-listening.ts'
import { tidy } from './dom/names.ts'
import { needsProbing } from './dom/probing.ts'
import { watchScene } from './network/scene.ts'
import { watchSending } from './network/sending.ts'
import { type Obstacle, obstacle } from './observe/obstacles.ts'
import { watchPrinting } from './observe/printout.ts'
import { watchDownloads } from './observe/quiet.ts'
import { walkScreen } from './observe/walker.ts'
import { standByToRecord } from './record/events.ts'
import { watchSecrets } from './secrets/reports.ts'

export { aim, aimThroughFrame } from './act/aim.ts'
export { wouldHear } from './act/hearing.ts'
export { dialogShuttingOut } from './act/obstruction.ts'
export { endGuard, guardPress } from './act/press-guard.ts'
export { pageBox, screenMetrics } from './dom/boxes.ts'
export { describeFrame, descriptionOf, isPartOf } from './match/description.ts'
export { drawnText } from './observe/drawn-text.ts'
export {
  fieldReading,
  fieldState,
  fileInputFor,
  fileInputInside,
  focus,
  makeRoom,
  moveCaretToEnd,
  selectAll,
  setValue,
} from './act/fields.ts'
export { editableText, selectRange } from './act/text-ranges.ts'
export { elementOf } from './dom/ids.ts'
export { landmarks } from './observe/landmarks.ts'
export { endValueGuard, spoiltField, takeLateChange, watchValue } from './act/late-changes.ts'
export { guardValue, valueOnLeaving } from './act/leaving.ts'
export { markdown } from './observe/markdown.ts'
export { cellsHolding, hasRowFor } from './match/row-search.ts'
export { rowsWith, sightings } from './match/sightings.ts'
export { complaints, looksBusy, messages } from './observe/messages.ts'
export { obstacle, openingWords } from './observe/obstacles.ts'
export {
  chooseOption,
  isListOpen,
  optionsOf,
  scrollOptions,
  searchBoxOfList,
  selectFor,
  showsChoice,
  widgetFor,
} from './act/options.ts'
export { offerPaste, openPopup } from './act/person.ts'
export { pointedOut, secretValues } from './act/pointing.ts'
export { learn, noteAllForProbing, takeProbes } from './dom/probing.ts'
export { beginAction, hasPendingWork, hasPostponedWork, isLoading, nextFrame, untilQuiet } from './observe/quiet.ts'
export {
  chooseAsPerson,
  copyAsPerson,
  lookAround,
  pasteAsPerson,
  setAsPerson,
  startRecording,
  stopRecording,
} from './record/record.ts'
export { awaitFiles } from './record/choices.ts'
export { sceneAt, sceneOf } from './network/scene.ts'
export { releaseMessage } from './network/sending.ts'
export { scroll, tallestScroller } from './act/scrolling.ts'
export { asksToSignIn, concealFocused, insertInto, signInFields, wasRedirected } from './secrets/sign-in.ts'
export { isDatabaseCopyable } from './secrets/databases.ts'
export { reportSecrets } from './secrets/reports.ts'
export { webStorage } from './secrets/web-storage.ts'
export { quotedIn } from './observe/quoted.ts'
export { search } from './observe/search.ts'
export { guardKeys } from './act/stray-keys.ts'
export * from './read/calls.ts'
export { at, describe, focused, interiorOf, select, shownFrames } from './act/targets.ts'
export { calendarView, dateShownBy, expectCalendar } from './widgets/calendars.ts'
export { keyMeant, understandMove } from './widgets/meanings.ts'
export { suggestionsFor, surfaceOf } from './widgets/suggestions.ts'
export { wall } from './observe/walls.ts'
export { countShown, mediaFor, mediaState, sendButtonFor, startMedia, toggleState } from './act/widgets.ts'

export function walk(): ReturnType<typeof walkScreen> & { needsProbing: boolean; obstacle: Obstacle | null } {
  return { ...walkScreen(), needsProbing: needsProbing(), obstacle: obstacle() }
}

export const glance = (): { title: string; obstacle: Obstacle | null } => ({
  title: tidy(document.title),
  obstacle: obstacle(),
})

export function install(): void {
  keepListening(() => {
    watchSecrets(document)
    watchPresses()
    watchPerson()
    watchStrayKeys()
    watchPointing()
    watchLateChanges()
    watchScene()
    watchSending()
    watchPrinting()
    standByToRecord()
  })
  watchDownloads()
}
