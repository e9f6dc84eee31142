// Times, dates and numbers, as the page writes them.

export const DAY_S = 86400;

export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

export const withCommas = (number) => number.toLocaleString("en-GB");

const twoDigits = (number) => String(Math.floor(number)).padStart(2, "0");

/** A second of the run as its time of day, such as 06:30. */
export const timeOfDay = (seconds) =>
  `${twoDigits((seconds % DAY_S) / 3600)}:${twoDigits((seconds / 60) % 60)}`;

/** The same with its seconds, such as 06:30:15. */
export const exactTimeOfDay = (seconds) => `${timeOfDay(seconds)}:${twoDigits(seconds % 60)}`;

export const LONG_DATE = { weekday: "long", day: "numeric", month: "long", year: "numeric" };
export const DAY_AND_MONTH = { day: "numeric", month: "short" };
export const SHORT_DATE = { weekday: "short", day: "numeric" };

/** A date such as 1832-04-22, in words. */
export function dateInWords(isoDate, parts) {
  return new Date(`${isoDate}T12:00Z`)
    .toLocaleDateString("en-GB", { ...parts, timeZone: "UTC" })
    .replace(",", "");
}

/** The text in lower case, with no accents. */
export const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
