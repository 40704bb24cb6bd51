import type { Reporter, TestModule } from 'vitest/node'

const MOST_CHARACTERS = 200

/** Ends a run with a line for each test that failed, so that the end of a long log names them all. */
export const failureList: Reporter = {
  onTestRunEnd(modules: readonly TestModule[]): void {
    for (const { children, moduleId, relativeModuleId } of modules) {
      for (const test of children.allTests('failed')) {
        const [error] = test.result().errors ?? []
        const place = error?.stacks?.find(({ file }) => file === moduleId)?.line ?? test.name
        console.log(`${relativeModuleId}:${place} ${error?.message.replaceAll(/\s+/g, ' ').slice(0, MOST_CHARACTERS)}`)
      }
    }
  },
}
