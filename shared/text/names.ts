/** What two spellings of one name share. */
export const foldName = (name: string): string => name.trim().normalize('NFC').toLowerCase()

export interface Named {
  name: string
  formerNames?: string[]
}

export const namesOf = ({ name, formerNames = [] }: Named): string[] => [name, ...formerNames]

export function findNamed<Entry extends Named>(entries: Entry[], name: string): Entry | undefined {
  const folded = foldName(name)
  return entries.find((entry) => namesOf(entry).some((each) => foldName(each) === folded))
}
