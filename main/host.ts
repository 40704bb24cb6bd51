export interface ScriptListener {
  onMessage: (message: unknown) => void
  onExit: (code: number | null) => void
}

export interface ScriptProcess {
  send(message: string): void
  kill(): void
}

/** What differs between Electron and plain Node. `app/` supplies it, so that the engine runs unchanged in both. */
export interface Host {
  readonly version: string
  readonly dataFolder: string
  /** The project's `resources/`. */
  readonly resourcesFolder: string
  /** The built renderer, which the engine serves to browsers. */
  readonly rendererFolder: string
  /** The program and arguments that stand for `wheelhouse`, where this installation has a command line. */
  readonly commandLine?: string[]
  /** Where the latest release is described, if the app's builder has said. Otherwise nothing is ever asked. */
  readonly releases?: { source: string; openPage(url: string): Promise<void> }
  /** Raises a system notification about a run, a routine, or else the settings. Only `Alerts` calls it. */
  notify(notification: { title: string; body: string; runId?: string; routineId?: string }): void
  /** Keeps the machine from sleeping until the returned function is called. */
  keepAwake(): () => void
  /** Starts `app/script-process.ts`, with no environment. */
  startScriptProcess(listener: ScriptListener): ScriptProcess
  /** Starts `app/pdf-process.ts`, with no environment. */
  startPdfProcess(listener: ScriptListener): ScriptProcess
  /** Starts `app/model-process.ts`, with `modelEnvironment`. */
  startModelProcess(listener: ScriptListener): ScriptProcess
  /** Puts it on the clipboard for a short while, where there is one. */
  copySecret?: (secret: string) => Promise<void>
  /** Opens a file with its usual program, or shows it in its folder. */
  openFile(path: string, options: { reveal: boolean }): Promise<void>
}
