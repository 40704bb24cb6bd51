/** With the day and the zone, since an alert may be read tomorrow, or in another country. */
export const deadlineInWords = (time: number | string): string =>
  new Date(time).toLocaleString('en-GB', { weekday: 'long', hour: '2-digit', minute: '2-digit', timeZoneName: 'short' })
