/** A count with its noun, such as "1 step" or "3 steps". */
export const amount = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`
