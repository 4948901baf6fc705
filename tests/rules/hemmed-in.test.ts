import { describe, expect, it } from 'vitest';
import { Watchdog } from '../../workers/queries/watchdog.ts';
import { apart, at, Scene, seconds } from '../support/scene.ts';

const ring = (count, radius, entry) =>
  Array.from({ length: count }, (_, place) => {
    const angle = (2 * Math.PI * place) / count + 0.2;
    return { ...entry, still: true, at: [1000 + radius * Math.cos(angle), 1000 + radius * Math.sin(angle)] };
  });

describe('a creature that is hemmed in', () => {
  it('shoulders out from between friends that it overlaps', async () => {
    const mammoth = { species: 'mammoth', role: 'pet', owner: 'ana' };
    const scene = await Scene.of({
      creatures: [
        { name: 'ana', species: 'human', role: 'member', band: 'red', at: [1000, 1050] },
        { ...mammoth, name: 'it', at: [1000, 1000] },
        ...ring(4, 11.5, mammoth),
      ],
    });
    scene.order({ to: ['it'], do: 'goto', at: [1080, 1000] });
    expect(scene.run(seconds(5)).get('it').x).toBeGreaterThan(1020);
    expect(apart(scene.run(seconds(20)).get('it'), at([1080, 1000]))).toBeLessThan(2);
  });

  it('is eased out of one body past a bystander, and not through it', async () => {
    const scene = await Scene.of({
      creatures: [
        { name: 'it', species: 'mammoth', role: 'subdued', at: [1000, 1000] },
        { name: 'under', species: 'mammoth', still: true, at: [999.5, 1000] },
        { name: 'bystander', species: 'human', still: true, at: [1007.2, 1000] },
      ],
    });
    const bystander = scene.run(seconds(4)).get('bystander');
    // Their radii come to 7 ft.
    expect(Math.min(...scene.trace('it').map((line) => apart(line, bystander)))).toBeGreaterThan(3.5);
    expect(apart(scene.get('it'), scene.get('under'))).toBeGreaterThan(11);
  });

  it('waits, if it is grazing, instead of bumping again and again', async () => {
    const scene = await Scene.of({
      creatures: [{ name: 'it', species: 'bison', at: [1000, 1000] }, ...ring(6, 6.05, { species: 'bison' })],
    });
    const watchdog = new Watchdog(scene.world);
    for (let tick = 0; tick < seconds(300); tick++) {
      scene.run(1);
      watchdog.observe();
    }
    expect(scene.story('it')).toContain('recover');
    expect(watchdog.alarms).toEqual([]);
  });
});
