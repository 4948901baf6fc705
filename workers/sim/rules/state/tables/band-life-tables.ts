import { codesOf } from '../../../engine/tables/codes.ts';
import { NEVER, NONE, state } from '../../../engine/tables/table.ts';

/** Part of a band's row. Its timers count only while it is at play, so that time away changes nothing. */
export const BAND_LIFE_COLUMNS = {
  /** 1 once it has taken an order. */
  wasOrdered: state('u8'),
  /** When it last read signs, and how many it has ever found. */
  signsReadAt: state('i32', NEVER),
  lastSign: state('i32'),
  /** Ticks out of camp until its next encounter, or 0 before they have been drawn. */
  encounterIn: state('i32'),
  hasCamp: state('u8'),
  campX: state('i32'),
  campZ: state('i32'),
  stores: state('i32'),
  sinceMeal: state('i32'),
  isHungry: state('u8'),
  /** For how long the stores have held the price of a new member. */
  plentyFor: state('i32'),
  /** How many members it had before its latest losses, and for how long it has had fewer. */
  fullSize: state('u8'),
  reducedFor: state('i32'),
};

/** A place here is stored, so new ones go at the end. */
export const SIGN_KINDS = ['tracks', 'smoke', 'birds'] as const;
export const SignKind = codesOf(SIGN_KINDS);

/** The most of each kind that a band keeps in mind. */
export const MOST_SIGNS = [8, 2, 2];
export const SIGN_SLOTS = MOST_SIGNS.reduce((sum, most) => sum + most);

/** SIGN_SLOTS rows for each band, nearest first as of when they were read. */
export const SIGN_COLUMNS = {
  /** Counted by the band alone, so that it tells nothing. 0 if the row is empty. */
  serial: state('i32'),
  kind: state('u8'),
  /** The id of a herd or a carcass, or for another band minus one more than its number. */
  maker: state('f64'),
  species: state('i16', NONE),
  /** Where the maker was, which the band is never told. */
  x: state('i32'),
  z: state('i32'),
};

/** One lies at each guards' post. */
export const HOARD_COLUMNS = {
  id: state('i32'),
  x: state('i32'),
  z: state('i32'),
  /** The species of its guards, and when it last had any. */
  guards: state('u8'),
  guardedAt: state('i32'),
  lootedAt: state('i32', NEVER),
};

export const QUEST_SLOTS = 3;

/** QUEST_SLOTS rows for each band, oldest first. */
export const QUEST_COLUMNS = {
  /** A hoard's id, or 0. */
  hoard: state('i32'),
};
