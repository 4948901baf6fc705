import { CrowdingCheck } from './checks/crowding.ts';
import { checkOneHistory } from './checks/history.ts';
import { PlaceCheck } from './checks/places.ts';
import { EndingCheck } from './checks/receipts.ts';
import { checkHerds, checkLedger, checkReferences, IdCheck } from './checks/tables.ts';
import { Chronicle } from './chronicle.ts';

/** Runs the reference, and holds the world under test to it and to every invariant. */
export class Referee {
  private readonly reference;
  private readonly chronicle;
  private readonly endings = new EndingCheck();
  private readonly watches = [new IdCheck(), new PlaceCheck(), new CrowdingCheck()];

  constructor(reference, tally) {
    this.reference = reference;
    this.chronicle = new Chronicle(tally);
  }

  play(inputs) {
    const { reference } = this;
    const result = reference.tick(inputs);
    if (inputs.some(({ type, at }) => type === 'add-wall' || type === 'settings' || (type === 'edit' && at)))
      for (const watch of this.watches) watch.startAfresh?.();
    this.endings.check(reference.world, result.events);
    this.chronicle.noteTick(reference.creatures, inputs, result);
    return result;
  }

  /** `world` is at the reference's tick. */
  judge(world) {
    for (const check of [checkLedger, checkReferences, checkHerds]) check(world);
    for (const watch of this.watches) watch.check(world);
    checkOneHistory(world, this.reference.world);
    this.chronicle.noteRows(world);
  }
}
