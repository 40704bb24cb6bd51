/** How `select` names an option. The engine chooses by these rules, and the recorder writes by them. */

export interface Option {
  id: number
  value: string | null
  label: string
  /** The heading of the option's group, if any. */
  group: string
  /** The option is nested in the one before it, as a link may be in a list item. */
  isNested?: boolean
  disabled: boolean
  selected: boolean
  /** The option is highlighted, which in many lists means only that Enter would choose it. */
  isMarked?: boolean
}

const fullName = ({ group, label }: Option): string => (group ? `${group} > ${label}` : label)

/** The options that a name can mean, by value or else by label. Options that share a value count once. */
export function optionsNamed(options: Option[], wanted: string): Option[] {
  const name = wanted.replace(/\s+/g, ' ').trim()
  const valued = options.filter(({ value }) => value === wanted)
  const labelled = options.filter((option) => option.label === name || fullName(option) === name)
  const found = valued.length > 0 ? valued : labelled
  const isHeading = ({ disabled, value }: Option): boolean =>
    disabled && value === '' && found.some((each) => !each.disabled)
  return found
    .filter(
      (option) =>
        !isHeading(option) && !(option.isNested && found.includes(options[options.indexOf(option) - 1] ?? option)),
    )
    .filter(({ value }, index, all) => value === null || all.findIndex((each) => each.value === value) === index)
}

/** The plainest name that means this option and no other. A value comes last, since it may change from day to day. */
export function nameOfOption(options: Option[], option: Option): string | undefined {
  return [option.label, fullName(option), option.value ?? ''].filter(Boolean).find((name) => {
    const [only, another] = optionsNamed(options, name)
    return !another && (only === option || (option.value !== null && only?.value === option.value))
  })
}
