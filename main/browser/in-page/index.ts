/** What the engine can call in a document. It runs in an isolated world, which the page's scripts cannot see. */

import { keepListening } from './keep-listening.ts'
import { watchLateChanges } from './late-changes.ts'
import { type Obstacle, obstacle } from './obstacles.ts'
import { watchPerson } from './person.ts'
import { watchPresses } from './press-guard.ts'
import { watchPointing } from './pointing.ts'
import { needsProbing } from './probing.ts'
import { watchDownloads } from './quiet.ts'
import { standByToRecord } from './record-events.ts'
import { watchScene } from './scene.ts'
import { watchSecrets } from './secret-reports.ts'
import { watchSending } from './sending.ts'
import { watchStrayKeys } from './stray-keys.ts'
import { walkScreen } from './walker.ts'

export { aim, aimThroughFrame } from './aim.ts'
export { endGuard, guardPress } from './press-guard.ts'
export { pageBox, screenMetrics } from './boxes.ts'
export { describeFrame, descriptionOf, isPartOf } from './description.ts'
export { drawnText } from './drawn-text.ts'
export {
  fieldFor,
  fieldState,
  fileInputFor,
  fileInputInside,
  focus,
  makeRoom,
  moveCaretToEnd,
  selectAll,
  setValue,
  textAround,
} from './fields.ts'
export { elementOf } from './ids.ts'
export { landmarks } from './landmarks.ts'
export { endValueGuard, spoiltField, takeLateChange, watchValue } from './late-changes.ts'
export { guardValue, valueOnLeaving } from './leaving.ts'
export { markdown } from './markdown.ts'
export { rowsWith, sightings } from './match-sightings.ts'
export { complaints, looksBusy, messages } from './messages.ts'
export { obstacle, openingWords } from './obstacles.ts'
export {
  chooseOption,
  isListOpen,
  optionsOf,
  scrollOptions,
  searchBoxOfList,
  selectFor,
  showsChoice,
  widgetFor,
} from './options.ts'
export { openPopup } from './person.ts'
export { pointedOut, secretValues } from './pointing.ts'
export { learn, noteAllForProbing, takeProbes } from './probing.ts'
export { beginAction, hasPostponedWork, nextFrame, untilQuiet } from './quiet.ts'
export {
  chooseAsPerson,
  copyAsPerson,
  lookAround,
  pasteAsPerson,
  setAsPerson,
  startRecording,
  stopRecording,
} from './record.ts'
export { awaitFiles } from './record-choices.ts'
export { sceneAt, sceneOf } from './scene.ts'
export { releaseMessage } from './sending.ts'
export { scroll, tallestScroller } from './scrolling.ts'
export { asksToSignIn, concealFocused, insertInto, signInFields, wasRedirected } from './sign-in.ts'
export { reportSecrets } from './secret-reports.ts'
export { search } from './search.ts'
export { guardKeys } from './stray-keys.ts'
export { tableOf } from './table.ts'
export { at, describe, focused, interiorOf, select, shownFrames } from './targets.ts'
export { wall } from './walls.ts'
export { countShown, mediaFor, mediaState, sendButtonFor, startMedia, toggleState } from './widgets.ts'

export function walk(): ReturnType<typeof walkScreen> & { needsProbing: boolean; obstacle: Obstacle | null } {
  return { ...walkScreen(), needsProbing: needsProbing(), obstacle: obstacle() }
}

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
    standByToRecord()
  })
  watchDownloads()
}
