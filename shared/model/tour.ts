export const PRACTICE_SITE_NAME = 'Lanternfish Billing'

/** Each address of the tour's practice site has a path that begins with this, and goes on with its token. */
export const PRACTICE_PATH = '/lanternfish/'

export const isPracticeAddress = (url: string): boolean =>
  /^http:\/\/127\.0\.0\.1:\d+(\/.*)/.exec(url)?.[1]?.startsWith(PRACTICE_PATH) ?? false
