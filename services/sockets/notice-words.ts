import type { ReceiptWords } from '../../proto/messages.ts';

const TOO_FAR = '{far} is too far from {lead}. Bring {lead} closer';

/**
 * What a viewer tells a player of each receipt. The blanks are:
 * - `who`, `lead` and `target`: those who were ordered, the band's lead, and whom the order was about;
 * - `far`, `animal` and `ally`: the first addressee who is out of range, an animal, or not a member;
 * - `farAlly` and `farBusy`: that `far` one, if it holds an order and is an ally, or holds one at all;
 * - `order`, `wants` and `price`: from the order's summary; `meat`: what the band had when the order was given;
 * - `do:NAME`: how to give that order, such as "press Z".
 */
export const RECEIPT_WORDS: ReceiptWords = {
  rejected: {
    'out-of-range': [
      `${TOO_FAR}, or {do:as-you-were} to call {farAlly} back.`,
      `${TOO_FAR}, or {do:as-you-were} to stop {farBusy}.`,
      `${TOO_FAR}.`,
      'Someone is too far from {lead}. Bring {lead} closer.',
    ],
    'unknown-creature': ['One of them is no longer with the band. Choose again from the party.'],
    'outside-world': ['That place is beyond the edge of the world. Pick one on the map.'],
    'unknown-target': ['Your band cannot see {target} now. Move closer, or pick another.', 'Pick someone in sight.'],
    'wrong-target': ['{order} does not work on {target}. Pick {wants}.', '{order} needs {wants}. Pick one.'],
    'needs-target': ['{order} needs {wants}. Pick one on the map.'],
    'needs-point': ['{order} needs a place. Pick one on the map.'],
    'no-target': ['{order} needs {wants}, and your band sees none there. Move closer to one, and pick it.'],
    self: ['{order} needs someone other than {target}. Pick another.', '{order} needs someone else. Pick another.'],
    cannot: ['{animal} is an animal, and {order} is work for people. Choose a person.'],
    'no-meat': ['{order} costs {price} meat, and the band has {meat}. Hunt, and butcher the kill for more.'],
    'no-party': ['Nobody is left to take orders. Wait for the band to start again.'],
    'cannot-wait': ['{order} cannot wait for the signal. Give it when it is needed.'],
    leash: ['{ally} will not go so far from its owner. Pick a nearer place, or send the owner too.'],
    'needs-member': ['Only one can lead, and not a pet or an ally. Select one member of the band first.'],
    'needs-one': ['Only one can be named at a time. Select one of the band first.'],
    'bad-name': ['A name has 1 to 32 characters, on one line. Choose another.'],
    'name-taken': ['Another of the band has that name. Choose another.'],
    'too-many-names': ['The world has no room for more names. Tell whoever hosts it.'],
    'no-demand': ['No thief is waiting for an answer now. Carry on.'],
    'no-tree': ['There is no tree near enough for {who}. Move toward woods first.'],
    'no-captive': ['No captive is on a rope behind {who}. Subdue an animal and capture it first.'],
    'no-sign': ['Your band has found no signs here. Move on, and look again.'],
    'unknown-sign': ['That sign has gone, or its maker is in sight. Pick another.'],
    'no-hoard': ['Your band knows of no hoard. Talk to a villager or a traveller to hear of one.'],
    'has-camp': ['Your camp is already here. Build somewhere else to move it.'],
    'no-ground': ['A camp needs firm ground. Pick a place away from water and cliffs.'],
    'disk-full': ["The server's disk is full, so the world takes no orders. Tell whoever hosts it."],
    reset: ['The world started again before the order was given. Give it again.'],
    other: ['{order} could not be given just now. Try again.'],
  },
  failed: {
    unreachable: ['{who} found no way there. Pick another place.'],
    'too-far': ['{who} could not work out so long a way. Pick a place part of the way there.'],
    blocked: ['{who} got stuck, and gave up. Try another way round.'],
    'target-gone': [
      '{who} stopped, because {target} is gone. Pick another.',
      '{who} had nobody left to go to. Pick another.',
    ],
    'target-lost': [
      '{who} lost {target}. Sneak closer before the next try.',
      '{who} lost the quarry. Sneak closer next time.',
    ],
    'no-target': ['{who} saw nobody to attack. Move closer, or pick a creature.'],
    leash: ['{who} got too far from the owner, and turned back. Keep the two closer together.'],
    danger: ['{who} stopped work because of danger. Deal with it, and then give {order} again.'],
    'no-meat': ['{who} stopped, because {order} costs {price} meat. Hunt, and butcher the kill for more.'],
    'no-room': ['The band has no room for another ally. Try again when one has left.'],
    outrun: [
      '{who} could not catch {target}. Sneak closer before the next try.',
      '{who} could not catch the quarry. Sneak closer next time.',
    ],
    'out-of-reach': [
      '{who} could not reach {target} up there. Throw something, or pick another.',
      '{who} could not reach the quarry. Throw something, or pick another.',
    ],
    'too-hurt': ['{who} gave up, too hurt to fight. Rest at a shelter first.'],
    'trail-lost': ['{who} lost the trail. Pick another sign.'],
    'hoard-empty': ['{who} found the hoard empty. It fills again slowly.'],
    'has-camp': ['{who} stopped, because the camp already stands there. Carry on.'],
    other: ['{who} could not finish {order}. Try again.'],
  },
  done: {
    attack: ['{target} is dead.', 'The quarry is dead.'],
    'stealth-attack': ['{target} is dead.', 'The quarry is dead.'],
    'run-away': ['{who} got clear.'],
    butcher: ['{who} butchered {target}.', '{who} butchered a carcass.'],
    shelter: ['{who} rested back to full health.'],
    climb: ['{who} climbed out of reach.'],
    talk: ['{who} talked with {target}.'],
    hire: ['{who} hired a warrior.'],
    recruit: ['{who} recruited a companion.'],
    subdue: ['{who} knocked the animal out. Capture it before it comes round.'],
    capture: ['{who} tied the animal up. Feed it to tame it.'],
    stake: ['{who} staked the captive.'],
    feed: ['{who} tamed the captive.'],
    track: ['{who} followed the sign, and its maker is in sight.'],
    camp: ['{who} built the camp. Come back to heal, and to store meat.'],
    loot: ['{who} looted the hoard.'],
    give: ['{who} gave the thief the meat.'],
    refuse: ['{who} refused, and the thief will fight.'],
    other: ['{who} finished {order}.'],
  },
};
