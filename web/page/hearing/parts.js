// The speech model's parts. `scripts/web --hearing` fills this in; without it the site has none.

/** Each part is named by its SHA-256 hash. @type {{ bytes: number, tokens: string[], weights: string[] }} */
export const MODEL = { bytes: 0, tokens: [], weights: [] };
