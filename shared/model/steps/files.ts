/** How a step says where a file goes. Both may hold `{{names}}`. */

import { z } from 'zod'

/** A whole path, which only the operator can give, or a folder inside the routine's own. */
export const Folder = z.string().trim().min(1).max(1024)

export const FileName = z.string().trim().min(1, 'Name the file').max(1024)

/** On any system, since a routine may have come from another. */
export const isWholePath = (folder: string): boolean => /^(?:[\\/]|[a-z]:|~(?:[\\/]|$))/i.test(folder)
