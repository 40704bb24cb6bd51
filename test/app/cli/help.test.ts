import { expect, test } from 'vitest'
import { program } from '../../../app/cli/program.ts'

test('the help of every subcommand has an example of it', () => {
  for (const group of program.commands) {
    for (const command of group.commands) {
      let help = ''
      command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp()
      expect(help).toContain(`Example:\n  wheelhouse ${group.name()} ${command.name()}`)
    }
  }
})
