import filenamify from 'filenamify'
import type { CustomActions } from '#main/actions/custom/custom-actions'
import type { AllRuns } from '#main/fleet/client/all-runs'
import { withoutChosenFolders } from '#main/routines/chosen-folders'
import { playwrightScript } from '#main/routines/export/playwright/script'
import { noticeOfFolders, noticeOfImport, readRoutineFile, writeRoutineFile } from '#main/routines/export/routine-file'
import { acceptFixes } from '#main/routines/fixes'
import { addParameter, readParameter } from '#main/routines/inputs/parameters'
import { withoutKeptSecrets, withSecretInputs } from '#main/routines/inputs/secret-inputs'
import { matchRoutines } from '#main/routines/matching/match'
import { repeatSteps } from '#main/routines/record/repeat-steps'
import { withoutTaughtWrites, withTaughtWritesOf } from '#main/routines/taught-writes'
import { problemsOf } from '#main/routines/validate'
import type { Redactor } from '#main/secrets/redactor'
import {
  type DependentSources,
  dependentsOfChange,
  dependentsOfEnvironment,
  dependentsOfName,
  dependentsOfRoutine,
} from '#main/upkeep/dependents'
import type { routineCommands as contracts } from '#shared/commands/routines'
import type { Handlers } from '../handlers.ts'

type RoutineCommand = Exclude<keyof typeof contracts, 'routines.run' | 'routines.previewRun' | 'routines.saveRun'>

interface Services extends DependentSources {
  allRuns: AllRuns
  customActions: CustomActions
  redactor: Redactor
}

/** The operator's own run of a routine is not held to what its author is held to. */
export function noticeOfAuthor(program: string): string {
  return `${program} wrote or changed this routine. Read its steps and scripts before you run it yourself.`
}

/** The routines' part of the command table, and the environments'. */
export function routineCommands(services: Services): Pick<Handlers['commands'], RoutineCommand> {
  const { library, environments, allRuns, redactor } = services

  return {
    'routines.list': () => library.list(),
    'routines.match': ({ goal, url }) => matchRoutines(library.list(), goal, url),
    'routines.get': ({ routine, version }) => library.get(routine, version),
    'routines.create': async ({ name, procedure, by }) =>
      by
        ? library.create(
            name,
            await library.prepared(
              { ...procedure, steps: withoutTaughtWrites(procedure.steps) },
              { isProgramsOwn: true },
            ),
            `Created by ${by}`,
            noticeOfAuthor(by),
          )
        : library.create(name, procedure, 'Created'),
    'routines.update': async ({ routine, base, procedure, by }) => {
      if (!by) return library.update(routine, base, procedure)
      const { procedure: earlier } = await library.get(routine, base)
      const edited = await library.prepared(procedure, { isProgramsOwn: true })
      return library.update(routine, base, withTaughtWritesOf(earlier, edited), `Edited by ${by}`, noticeOfAuthor(by))
    },
    'routines.rename': ({ routine, name }) => library.rename(routine, name),
    'routines.rollBack': ({ routine, version }) => library.rollBack(routine, version),
    'routines.delete': async ({ routine }) => {
      // What cannot be read cannot go with it, and would be left pointing at nothing.
      await services.triggers.list(routine)
      await library.delete(routine)
    },
    'routines.dependents': ({ routine, procedure, name }) => {
      if (procedure) return dependentsOfChange(services, routine, procedure)
      return name ? dependentsOfName(services, routine, name) : dependentsOfRoutine(services, routine)
    },
    'routines.renamesSince': ({ routine, version }) => library.renamesSince(routine, version),
    'routines.acceptFixes': async ({ runId, fixes }) => acceptFixes(library, await allRuns.eventsSoFar(runId), fixes),

    'routines.addParameter': ({ procedure, parameter }) => addParameter(procedure, parameter),
    'routines.repeatSteps': ({ procedure, first, last }) => repeatSteps(procedure, first, last),
    'routines.check': async ({ procedure, routine }) => [
      ...problemsOf(withSecretInputs(procedure), services.customActions.all),
      ...(await library.problemsOfCalls(procedure, routine && library.summary(routine).name)),
    ],
    'routines.previewValues': ({ parameters, values }) =>
      parameters.map((parameter) => ({
        name: parameter.name,
        value: null,
        problem: null,
        ...readParameter(parameter, values, { now: new Date() }),
      })),

    'routines.export': async ({ routine, version, format }) => {
      const { name, procedure } = await library.get(routine, version)
      // Hidden only in the finished text, a secret would be missed where it is escaped, or would break the syntax.
      const shareable = redactor.json({ name, procedure: withoutKeptSecrets(procedure) })
      const stem = filenamify(name, { replacement: '_' })
      return format === 'playwright'
        ? { fileName: `${stem}.mjs`, text: playwrightScript(shareable) }
        : { fileName: `${stem}.routine.yaml`, text: writeRoutineFile(shareable) }
    },
    'routines.import': ({ text, name }) => {
      const file = readRoutineFile(text)
      return library.create(
        name ?? library.freeName(file.name),
        withoutChosenFolders(file.procedure),
        'Imported',
        [noticeOfImport(file.procedure), noticeOfFolders(file.procedure)].filter(Boolean).join(' ') || undefined,
      )
    },

    'environments.list': () => environments.list(),
    'environments.save': (environment) => environments.save(environment),
    'environments.dependents': ({ name }) => dependentsOfEnvironment(services, name),
    'environments.delete': ({ name }) => environments.delete(name),
  }
}
