#!/usr/bin/env node
import { isShellCommand, runShellCommand } from './shell/dispatch.ts'

// A reader that has left, as `head` does, is no reason for a stack trace.
process.stdout.on('error', () => {})

// `session-act` must start nearly as fast as Node does, so nothing that is imported above may load a package.
const argv = process.argv.slice(2)
void (isShellCommand(argv) ? runShellCommand(argv) : import('./program.ts').then(({ runProgram }) => runProgram()))
