import { existsSync } from 'node:fs'
import { join } from 'node:path'

// The folders that a restore goes through. Each rename from one to the next is a point from which it can go on after a crash.
export const UNPACKING = 'restore.unpacking'
export const WAITING = 'restore.waiting'
export const CLEARING = 'restore.clearing'
export const MOVING = 'restore.moving'
export const CANCELLED = 'restore.cancelled'

export const isRestoreWaiting = (dataFolder: string): boolean => existsSync(join(dataFolder, WAITING))
