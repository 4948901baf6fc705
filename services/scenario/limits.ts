export const MAX_SQUARES = 48;
export const MAX_CREATURES = 8_000_000;
export const MAX_SEED = Number.MAX_SAFE_INTEGER;
